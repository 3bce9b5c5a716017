#pragma once

#include "engine/graph/edge_index.h"

#include <functional>
#include <map>

// Ways through an EdgeIndex that cost n + m where n wait for m. Asking `needsOf` for each of the n costs n times m.

namespace rehearse {

/// Sums up what lies behind a vertex's hubs, once for all vertices that have the same.
template <class Summary>
class HubSummaries {
public:
    /// It is given vertices, in order of their ids.
    using SumUp = std::function<Summary(std::vector<Neighbour> needs)>;

    HubSummaries(const EdgeIndex& edges, SumUp sumUp) : edges_(edges), sumUp_(std::move(sumUp)) {}

    /// It lasts until the next call. The vertex's `directNeedsOf` may name some of the same.
    const Summary& of(NodeId vertex) {
        const std::span<const Neighbour> hubs = edges_.hubsOf(vertex);
        std::vector<Neighbour> key(hubs.begin(), hubs.end());
        if (const auto known = known_.find(key); known != known_.end())
            return known->second;
        if (needsKept_ > mostKeptPerVertex * edges_.vertexCount()) {
            known_.clear();
            needsKept_ = 0;
        }
        std::vector<Neighbour> needs = edges_.needsBehind(key);
        needsKept_ += needs.size();
        return known_.emplace(std::move(key), sumUp_(std::move(needs))).first->second;
    }

private:
    static constexpr std::size_t mostKeptPerVertex = 16;

    const EdgeIndex& edges_;
    SumUp sumUp_;
    std::map<std::vector<Neighbour>, Summary> known_;
    std::size_t needsKept_ = 0;
};

/// Gives the neighbours of one vertex after another, but those behind a hub only the first time.
class HubWalk {
public:
    enum class Way { ToNeeds, ToDependents };

    HubWalk(const EdgeIndex& edges, Way way) : edges_(edges), way_(way), isOpened_(edges.order().size()) {}

    std::vector<NodeId> stepFrom(NodeId vertex);

private:
    const EdgeIndex& edges_;
    Way way_;
    std::vector<bool> isOpened_;
};

} // namespace rehearse
