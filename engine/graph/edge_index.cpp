#include "engine/graph/edge_index.h"

#include <algorithm>
#include <unordered_map>

namespace rehearse {
namespace {

/// Junctions that stand for this many entries stay, as a hub.
constexpr std::size_t hubSize = 32;

/// Sorts, and unites the kinds of entries for the same node.
void unite(std::vector<Neighbour>& entries) {
    std::ranges::sort(entries, {}, &Neighbour::node);
    std::size_t kept = 0;
    for (const Neighbour entry : entries) {
        const bool repeatsTheLast = kept > 0 && entries[kept - 1].node == entry.node;
        if (repeatsTheLast) {
            entries[kept - 1].kinds |= entry.kinds;
        } else {
            entries[kept] = entry;
            ++kept;
        }
    }
    entries.resize(kept);
}

/// From each node to the indices of the arcs that leave it.
Digraph indexArcs(NodeId nodeCount, std::span<const KindedArc> arcs) {
    std::vector<Arc> arcsOfNode;
    arcsOfNode.reserve(arcs.size());
    for (NodeId index = 0; index < arcs.size(); ++index)
        arcsOfNode.push_back({arcs[index].from, index});
    return {nodeCount, arcsOfNode};
}

/// The junctions alone, numbered from 0.
Digraph graphOfJunctions(NodeId vertexCount, NodeId nodeCount, std::span<const KindedArc> arcs) {
    std::vector<Arc> amongJunctions;
    for (const KindedArc& arc : arcs)
        if (arc.from >= vertexCount && arc.to >= vertexCount)
            amongJunctions.push_back({arc.from - vertexCount, arc.to - vertexCount});
    return {nodeCount - vertexCount, amongJunctions};
}

/// Replaces each arc to a junction by arcs to what that junction stands for.
class JunctionDissolver {
public:
    JunctionDissolver(NodeId vertexCount, NodeId nodeCount, std::span<const KindedArc> arcs)
        : vertexCount_(vertexCount), arcs_(arcs), arcsOf_(indexArcs(nodeCount, arcs)),
          components_(findComponents(graphOfJunctions(vertexCount, nodeCount, arcs))),
          standsFor_(nodeCount - vertexCount) {}

    /// What each vertex waits for, and then what each hub does.
    std::vector<std::vector<Neighbour>> findNeeds() {
        std::vector<std::vector<Neighbour>> needs(vertexCount_);
        // Dependencies come first, so one pass does.
        for (const NodeId junction : components_.order) {
            std::vector<Neighbour>& entries = standsFor_[components_.componentOf[junction]];
            gather(vertexCount_ + junction, entries);
            if (entries.size() < hubSize)
                continue;
            const NodeId hub = countOf(needs);
            needs.push_back(std::move(entries));
            entries = {{hub, EdgeKind::Implicit}};
        }
        for (NodeId vertex = 0; vertex < vertexCount_; ++vertex)
            gather(vertex, needs[vertex]);
        return needs;
    }

private:
    bool isVertex(NodeId node) const { return node < vertexCount_; }

    /// `noNode` for a vertex.
    NodeId componentOf(NodeId node) const {
        if (isVertex(node))
            return noNode;
        return components_.componentOf[node - vertexCount_];
    }

    void gather(NodeId node, std::vector<Neighbour>& entries) const {
        for (const NodeId index : arcsOf_.next(node)) {
            const KindedArc& arc = arcs_[index];
            if (isVertex(arc.to)) {
                entries.push_back({arc.to, arc.kinds});
                continue;
            }
            const NodeId component = componentOf(arc.to);
            if (component == componentOf(node))
                continue;
            for (const Neighbour beyond : standsFor_[component])
                entries.push_back({beyond.node, arc.kinds.then(beyond.kinds)});
        }
        unite(entries);
    }

    NodeId vertexCount_;
    std::span<const KindedArc> arcs_;
    Digraph arcsOf_;
    Components components_;
    /// By component of junctions.
    std::vector<std::vector<Neighbour>> standsFor_;
};

} // namespace

EdgeIndex::EdgeIndex(NodeId vertexCount, NodeId nodeCount, std::span<const KindedArc> arcs)
    : vertexCount_(vertexCount), needs_(JunctionDissolver(vertexCount, nodeCount, arcs).findNeeds()) {
    deriveFromNeeds();
}

std::span<const Neighbour> EdgeIndex::directNeedsOf(NodeId node) const {
    return {needs_[node].begin(), std::ranges::lower_bound(needs_[node], vertexCount_, {}, &Neighbour::node)};
}

void EdgeIndex::deriveFromNeeds() {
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

std::vector<Neighbour> EdgeIndex::withHubsOpened(const std::vector<Neighbour>& entries, const Lists& lists) const {
    const bool holdsAHub = !entries.empty() && isHub(entries.back().node); // Hubs sort last.
    if (!holdsAHub)
        return entries;
    std::vector<Neighbour> vertices;
    std::vector<Neighbour> todo(entries);
    std::unordered_map<NodeId, EdgeKinds> kindsByHub;
    while (!todo.empty()) {
        const Neighbour entry = todo.back();
        todo.pop_back();
        if (!isHub(entry.node)) {
            vertices.push_back(entry);
            continue;
        }
        // A hub is opened again only when it is reached by a new kind of edge.
        EdgeKinds& kinds = kindsByHub[entry.node];
        const EdgeKinds known = kinds;
        kinds |= entry.kinds;
        if (kinds == known)
            continue;
        for (const Neighbour beyond : lists[entry.node])
            todo.push_back({beyond.node, entry.kinds.then(beyond.kinds)});
    }
    unite(vertices);
    return vertices;
}

EdgeIndex EdgeIndex::merged(const std::vector<NodeId>& leaderOf, bool passesOn) const {
    const NodeId size = countOf(needs_);
    const auto isDropped = [&](NodeId node) { return !isHub(node) && leaderOf[node] == noNode; };
    const auto successorOf = [&](NodeId node) {
        if (isHub(node))
            return node;
        if (isDropped(node))
            return size + node; // A junction, after the hubs.
        return leaderOf[node];
    };
    std::vector<KindedArc> arcs;
    for (NodeId node = 0; node < size; ++node)
        for (const Neighbour need : needs_[node]) {
            const bool bothStay = !isDropped(node) && !isDropped(need.node);
            const bool isHandedOn = passesOn && need.kinds.orders();
            if (bothStay || isHandedOn)
                arcs.push_back({successorOf(node), successorOf(need.node), need.kinds});
        }
    EdgeIndex result(vertexCount_, size + vertexCount_, arcs);
    result.dropEdgesAmongFollowers(leaderOf);
    return result;
}

/// By now they lead from a leader to itself. One without followers keeps such an edge, which is a true cycle.
void EdgeIndex::dropEdgesAmongFollowers(const std::vector<NodeId>& leaderOf) {
    std::vector<bool> hasFollowers(vertexCount_);
    for (NodeId vertex = 0; vertex < vertexCount_; ++vertex) {
        const NodeId leader = leaderOf[vertex];
        if (leader != vertex && leader != noNode)
            hasFollowers[leader] = true;
    }
    for (NodeId leader = 0; leader < vertexCount_; ++leader)
        if (hasFollowers[leader])
            std::erase_if(needs_[leader], [&](Neighbour need) { return need.node == leader; });
    deriveFromNeeds();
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
    result.deriveFromNeeds();
    return result;
}

} // namespace rehearse
