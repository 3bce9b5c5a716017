#pragma once

#include "engine/operations/operations.h"

#include <map>

namespace rehearse {

/// What happens after a failure.
enum class Policy { FailFast, Halt, Continue, Rollback };
inline constexpr std::array policyNames{"fail-fast", "halt", "continue", "rollback"};

/// What goes wrong in a run, resolved to its operations.
struct Faults {
    /// The operations that fail at their end, each with the reason.
    std::map<OperationId, std::string> fails{};
    /// By operation: the quota that it counts against, or `noNode`. May be empty.
    std::vector<NodeId> quotaOf{};
    /// By quota: how many more units may stand at the start.
    std::vector<long> room{};
    Policy policy = Policy::FailFast;
    /// To continue: the edges between resources, by which a failure spreads. They belong to the input's Graph.
    const EdgeIndex* edges = nullptr;
    /// To roll back, by operation: how long undoing it takes, if that can be done.
    std::vector<std::optional<double>> undoSeconds{};
};

/// `failing` holds ids of operations or bare addresses; `quotas` the most units of each type.
Faults resolveFaults(const Model& model, const Graph& graph, const Operations& operations,
                     const std::vector<std::string>& failing, const std::map<std::string, long>& quotas,
                     Diagnostics& diagnostics);

void adoptPolicy(Policy policy, const Model& model, const Graph& graph, const Plan& plan, const Operations& operations,
                 Faults& faults);

} // namespace rehearse
