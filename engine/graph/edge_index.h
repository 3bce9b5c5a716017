#pragma once

#include "engine/base/digraph.h"
#include "engine/model/edge_kind.h"

#include <span>
#include <vector>

namespace rehearse {

struct KindedArc {
    NodeId from = 0;
    NodeId to = 0;
    EdgeKinds kinds{};
};

struct Neighbour {
    NodeId node = 0;
    EdgeKinds kinds{};
    auto operator<=>(const Neighbour&) const = default;
};

/// The edges between vertices (resources, or operations) of a graph that also has pass-through nodes.
/// Those are dissolved, except the few that stand for many vertices: they stay as *hubs*, numbered after the
/// vertices, so that 1,000 waiting for 1,000 others take 2,000 entries.
class EdgeIndex {
public:
    EdgeIndex() = default;
    EdgeIndex(NodeId vertexCount, NodeId nodeCount, std::span<const KindedArc> arcs);

    NodeId vertexCount() const { return vertexCount_; }
    /// Vertices and hubs, without the edges that only attach.
    const Digraph& order() const { return order_; }
    /// What a vertex or hub waits for, hubs left closed.
    const std::vector<Neighbour>& entriesOf(NodeId node) const { return needs_[node]; }
    /// What waits for it, in the same way.
    const std::vector<Neighbour>& entriesTo(NodeId node) const { return dependents_[node]; }

    /// The two parts of its entries.
    std::span<const Neighbour> directNeedsOf(NodeId node) const;
    std::span<const Neighbour> hubsOf(NodeId node) const {
        return std::span(needs_[node]).subspan(directNeedsOf(node).size());
    }
    std::vector<Neighbour> needsBehind(const std::vector<Neighbour>& hubs) const {
        return withHubsOpened(hubs, needs_);
    }

    /// Vertices only, in order of their ids. To ask this of many vertices, see hubs.h.
    std::vector<Neighbour> needsOf(NodeId node) const { return withHubsOpened(needs_[node], needs_); }
    std::vector<Neighbour> dependentsOf(NodeId node) const { return withHubsOpened(dependents_[node], dependents_); }

    /// The same without the entries that follow from a longer path.
    EdgeIndex reduced() const;
    /// The same with each vertex's edges moved to its leader, and none left among the followers of one.
    /// A vertex with `noNode` for a leader loses its edges, or with `passesOn` hands its order on.
    EdgeIndex merged(const std::vector<NodeId>& leaderOf, bool passesOn) const;

private:
    using Lists = std::vector<std::vector<Neighbour>>;

    bool isHub(NodeId node) const { return node >= vertexCount_; }
    /// Makes `dependents_` and `order_`.
    void deriveFromNeeds();
    void dropEdgesAmongFollowers(const std::vector<NodeId>& leaderOf);
    std::vector<Neighbour> withHubsOpened(const std::vector<Neighbour>& entries, const Lists& lists) const;

    NodeId vertexCount_ = 0;
    Lists needs_;
    Lists dependents_;
    Digraph order_;
};

} // namespace rehearse
