#pragma once

#include "engine/operations/operations.h"

#include <map>

namespace rehearse {

/// What goes wrong in a run, resolved to its operations.
struct Faults {
    /// The operations that fail at their end, each with the reason.
    std::map<OperationId, std::string> fails{};
    /// By operation: the quota that it counts against, or `noNode`. May be empty.
    std::vector<NodeId> quotaOf{};
    /// By quota: how many more units may stand at the start.
    std::vector<long> room{};
};

/// `failing` holds ids of operations or bare addresses; `quotas` the most units of each type.
Faults resolveFaults(const Model& model, const Graph& graph, const Operations& operations,
                     const std::vector<std::string>& failing, const std::map<std::string, long>& quotas,
                     Diagnostics& diagnostics);

} // namespace rehearse
