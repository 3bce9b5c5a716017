#pragma once

#include "engine/layout/layout.h"

namespace rehearse {

/// Moving from card to card by keyboard.
class Walk {
public:
    enum class Step { ToNeed, ToDependent, Up, Down };

    /// Along an edge to the nearest card at its other end, or back the way it came. Up and down go through the other
    /// ends that the last such step could have taken, or else through the column. `noNode` if there is no way.
    /// From `noNode`, any step leads to the first card.
    NodeId take(const View& view, const Layout& layout, NodeId from, Step step);

private:
    NodeId at_ = noNode;
    NodeId origin_ = noNode;
    std::vector<NodeId> choices_;
};

} // namespace rehearse
