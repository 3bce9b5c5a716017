#include "engine/base/containers.h"
#include "engine/base/digraph.h"

#include <bitset>

namespace rehearse {
namespace {

/// Reachability is kept as bits for one slice of the nodes at a time, so memory stays linear.
/// A node's position is its place in the order of components, where it follows all that it waits for.
class RedundancyFinder {
public:
    RedundancyFinder(const Digraph& graph, const Components& components)
        : graph_(graph), components_(components), positionOf_(graph.size()) {
        for (NodeId position = 0; position < graph.size(); ++position)
            positionOf_[components.order[position]] = position;
    }

    std::vector<Arc> find() {
        for (sliceStart_ = 0; sliceStart_ < graph_.size(); sliceStart_ += sliceSize)
            findArcsIntoSlice();
        sortUnique(redundant_);
        return std::move(redundant_);
    }

private:
    static constexpr NodeId sliceSize = 2048;
    using SliceNodes = std::bitset<sliceSize>;

    bool isBeforeSlice(NodeId node) const { return positionOf_[node] < sliceStart_; }
    NodeId offsetOf(NodeId node) const { return positionOf_[node] - sliceStart_; }
    bool isInSlice(NodeId node) const { return !isBeforeSlice(node) && offsetOf(node) < sliceSize; }

    void findArcsIntoSlice() {
        rows_.clear();
        rowOf_.assign(graph_.size(), noNode);
        for (NodeId position = sliceStart_; position < graph_.size(); ++position) {
            const NodeId node = components_.order[position];
            if (!components_.onCycle[node] && leadsIntoSlice(node))
                visit(node);
        }
    }

    bool leadsIntoSlice(NodeId node) const {
        const auto isOnTheWay = [&](NodeId target) { return isInSlice(target) || rowOf_[target] != noNode; };
        return std::ranges::any_of(graph_.next(node), isOnTheWay);
    }

    void visit(NodeId node) {
        const std::span<const NodeId> targets = graph_.next(node);
        SliceNodes reached;
        for (const NodeId target : targets)
            if (rowOf_[target] != noNode)
                reached |= rows_[rowOf_[target]];

        // So far it holds only what lies two or more arcs away.
        for (const NodeId target : targets)
            if (isInSlice(target) && reached[offsetOf(target)])
                redundant_.push_back({node, target});

        for (const NodeId target : targets)
            if (isInSlice(target) && !components_.onCycle[target])
                reached[offsetOf(target)] = true;
        rowOf_[node] = countOf(rows_);
        rows_.push_back(reached);
    }

    const Digraph& graph_;
    const Components& components_;
    std::vector<NodeId> positionOf_;
    NodeId sliceStart_ = 0;
    /// What a node reaches of the slice. Most reach nothing of it, and have no row.
    std::vector<SliceNodes> rows_;
    std::vector<NodeId> rowOf_;
    std::vector<Arc> redundant_;
};

} // namespace

std::vector<Arc> findRedundantArcs(const Digraph& graph, const Components& components) {
    return RedundancyFinder(graph, components).find();
}

} // namespace rehearse
