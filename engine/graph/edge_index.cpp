#include "engine/graph/edge_index.h"

#include <algorithm>
#include <unordered_map>

namespace rehearse {
namespace {

constexpr std::size_t hubSize = 32;

/// Sorts, and unites the kinds of entries for the same node.
void unite(std::vector<Neighbour>& entries) {
    std::ranges::sort(entries, {}, &Neighbour::node);
    std::size_t kept = 0;
    for (const Neighbour entry : entries) {
        if (kept > 0 && entries[kept - 1].node == entry.node)
            entries[kept - 1].kinds |= entry.kinds;
        else
            entries[kept++] = entry;
    }
    entries.resize(kept);
}

} // namespace

EdgeIndex::EdgeIndex(NodeId vertexCount, NodeId nodeCount, std::span<const KindedArc> arcs)
    : vertexCount_(vertexCount), needs_(vertexCount) {
    std::vector<Arc> arcsOfNode;
    std::vector<Arc> amongJunctions;
    for (NodeId i = 0; i < arcs.size(); ++i) {
        arcsOfNode.push_back({arcs[i].from, i});
        if (arcs[i].from >= vertexCount && arcs[i].to >= vertexCount)
            amongJunctions.push_back({arcs[i].from - vertexCount, arcs[i].to - vertexCount});
    }
    const Digraph outgoing(nodeCount, arcsOfNode);
    const Components components = findComponents({nodeCount - vertexCount, amongJunctions});

    // What each component of junctions stands for. Dependencies come first, so one pass does.
    Lists standsFor(nodeCount - vertexCount);
    const auto gather = [&](NodeId node, std::vector<Neighbour>& into, NodeId ownComponent) {
        for (const NodeId i : outgoing.next(node)) {
            const KindedArc& arc = arcs[i];
            if (arc.to < vertexCount)
                into.push_back({arc.to, arc.kinds});
            else if (const NodeId component = components.componentOf[arc.to - vertexCount]; component != ownComponent)
                for (const Neighbour beyond : standsFor[component])
                    into.push_back({beyond.node, arc.kinds.then(beyond.kinds)});
        }
        unite(into);
    };
    for (const NodeId junction : components.order) {
        const NodeId component = components.componentOf[junction];
        std::vector<Neighbour>& entries = standsFor[component];
        gather(junction + vertexCount, entries, component);
        if (entries.size() >= hubSize) {
            needs_.push_back(std::move(entries));
            entries = {{countOf(needs_) - 1, EdgeKind::Implicit}};
        }
    }
    for (NodeId vertex = 0; vertex < vertexCount; ++vertex)
        gather(vertex, needs_[vertex], noNode);
    finish();
}

void EdgeIndex::finish() {
    dependents_.assign(needs_.size(), {});
    std::vector<Arc> ordering;
    for (NodeId node = 0; node < needs_.size(); ++node)
        for (const Neighbour need : needs_[node]) {
            dependents_[need.node].push_back({node, need.kinds});
            if (need.kinds.orders())
                ordering.push_back({node, need.node});
        }
    order_ = Digraph(countOf(needs_), ordering);
}

std::vector<Neighbour> EdgeIndex::opened(const std::vector<Neighbour>& entries, const Lists& lists) const {
    if (entries.empty() || entries.back().node < vertexCount_)
        return entries;
    std::vector<Neighbour> vertices;
    std::vector<Neighbour> todo(entries);
    std::unordered_map<NodeId, EdgeKinds> seen;
    while (!todo.empty()) {
        const Neighbour entry = todo.back();
        todo.pop_back();
        if (entry.node < vertexCount_) {
            vertices.push_back(entry);
            continue;
        }
        EdgeKinds& kinds = seen[entry.node];
        const EdgeKinds known = kinds;
        if ((kinds |= entry.kinds) != known)
            for (const Neighbour beyond : lists[entry.node])
                todo.push_back({beyond.node, entry.kinds.then(beyond.kinds)});
    }
    unite(vertices);
    return vertices;
}

EdgeIndex EdgeIndex::merged(const std::vector<NodeId>& leaderOf, bool passesOn) const {
    const NodeId size = countOf(needs_);
    const auto isDropped = [&](NodeId node) { return node < vertexCount_ && leaderOf[node] == noNode; };
    const auto successorOf = [&](NodeId node) {
        return node >= vertexCount_ ? node : isDropped(node) ? size + node : leaderOf[node];
    };
    std::vector<KindedArc> arcs;
    for (NodeId node = 0; node < size; ++node)
        for (const Neighbour need : needs_[node])
            if ((!isDropped(node) && !isDropped(need.node)) || (passesOn && need.kinds.orders()))
                arcs.push_back({successorOf(node), successorOf(need.node), need.kinds});
    EdgeIndex result(vertexCount_, size + vertexCount_, arcs);
    std::vector<bool> leads(vertexCount_);
    for (NodeId node = 0; node < vertexCount_; ++node)
        if (const NodeId leader = leaderOf[node]; leader != node && leader != noNode && !leads[leader]) {
            leads[leader] = true;
            std::erase_if(result.needs_[leader], [&](Neighbour need) { return need.node == leader; });
        }
    result.finish();
    return result;
}

EdgeIndex EdgeIndex::reduced() const {
    const std::vector<Arc> redundant = findRedundantArcs(order_, findComponents(order_));
    EdgeIndex result;
    result.vertexCount_ = vertexCount_;
    result.needs_ = needs_;
    for (NodeId node = 0; node < needs_.size(); ++node)
        std::erase_if(result.needs_[node], [&](Neighbour need) {
            return std::ranges::binary_search(redundant, Arc{node, need.node});
        });
    result.finish();
    return result;
}

} // namespace rehearse
