#pragma once

#include "engine/base/ids.h"

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace rehearse {

/// In every graph of the engine, an arc goes from the dependent to what it waits for.
struct Arc {
    NodeId from = 0;
    NodeId to = 0;
    auto operator<=>(const Arc&) const = default;
};

/// An immutable directed graph. No algorithm on it recurses.
class Digraph {
public:
    Digraph() = default;
    Digraph(NodeId size, std::span<const Arc> arcs);

    NodeId size() const { return countOf(starts_) - 1; }
    std::size_t arcCount() const { return targets_.size(); }
    std::span<const NodeId> next(NodeId node) const {
        return {targets_.data() + starts_[node], targets_.data() + starts_[node + 1]};
    }
    Digraph reversed() const;

private:
    std::vector<std::uint32_t> starts_{0};
    std::vector<NodeId> targets_;
};

/// Strongly connected components, numbered so that dependencies come first.
struct Components {
    /// Every node, component by component.
    std::vector<NodeId> order;
    std::vector<NodeId> componentOf;
    /// By node: whether it lies on a cycle.
    std::vector<bool> onCycle;
};
Components findComponents(const Digraph& graph);

/// For each node, the most counted nodes on a path below it, or -1 if it is on a cycle or waits for one.
/// Nodes below `counted` count; the others only pass order on.
std::vector<int> findLevels(const Digraph& graph, const Components& components, NodeId counted);

/// A shortest cycle of each tangle that holds a counted node, with its pass-through nodes, starting from the
/// node with the smallest name. `names` has an entry for each counted node.
std::vector<std::vector<NodeId>> findCycles(const Digraph& graph, const Components& components,
                                            const std::vector<std::string_view>& names);

/// By node: whether a path of one or more arcs leads to it from a start.
std::vector<bool> reachedFrom(const Digraph& graph, std::span<const NodeId> starts);

/// For each pair: whether a path of one or more arcs leads from the one node to the other.
std::vector<bool> areConnected(const Digraph& graph, std::span<const Arc> pairs);

/// The arcs that also follow from a longer path, sorted. Arcs that touch a cycle are never among them.
std::vector<Arc> findRedundantArcs(const Digraph& graph, const Components& components);

} // namespace rehearse
