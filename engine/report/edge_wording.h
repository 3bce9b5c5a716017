#pragma once

#include "engine/view/view.h"

// Why an edge exists, for the window and the page alike.

namespace rehearse {

struct EdgeAccount {
    struct Part {
        /// "Implicit: an expression reads it"
        std::string title{};
        /// May be empty.
        std::string sentence{};
        std::vector<Origin> steps{};
    };

    /// Why it points against what is written. Empty if it does not.
    std::string turned{};
    std::vector<Part> parts{};
};

/// The two resources as the source has them: the one that names the other comes first.
Arc writtenEdgeOf(const Rehearsal& rehearsal, const View& view, ResourceId waiting, ResourceId needed);

/// Whether the line stands for a real requirement that no edge orders.
bool isUnstated(const View& view, ResourceId waiting, ResourceId needed);

EdgeAccount accountForEdge(const Rehearsal& rehearsal, const View& view, const ViewNode& waiting,
                           const ViewNode& needed);

} // namespace rehearse
