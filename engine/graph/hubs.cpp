#include "engine/graph/hubs.h"

namespace rehearse {

std::vector<NodeId> HubWalk::stepFrom(NodeId vertex) {
    std::vector<NodeId> found;
    for (std::vector<NodeId> todo{vertex}; !todo.empty();) {
        const NodeId node = todo.back();
        todo.pop_back();
        for (const Neighbour next : way_ == Way::ToNeeds ? edges_.entriesOf(node) : edges_.entriesTo(node)) {
            if (next.node < edges_.vertexCount()) {
                found.push_back(next.node);
            } else if (!isOpened_[next.node]) {
                isOpened_[next.node] = true;
                todo.push_back(next.node);
            }
        }
    }
    return found;
}

} // namespace rehearse
