#pragma once

#include "engine/rehearsal/rehearsal.h"

namespace rehearse {

enum class Grouping { ByRound, ByModule };

struct OutlineGroup {
    std::string title{};
    /// Each resource with its label.
    std::vector<std::pair<NodeId, std::string>> entries{};
};

/// The resources whose address or action holds every word of `search`, in any letter case.
/// A resource's round is the one in which its first operation runs.
std::vector<OutlineGroup> outlineOf(const Rehearsal& rehearsal, Grouping grouping, std::string_view search);

} // namespace rehearse
