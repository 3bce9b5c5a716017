#include "engine/base/digraph.h"

#include "engine/base/containers.h"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <unordered_map>

namespace rehearse {
namespace {

/// A cycle through `start` with the fewest counted nodes, by breadth-first search inside its component.
std::vector<NodeId> cycleThrough(const Digraph& graph, const Components& components, NodeId start, NodeId counted,
                                 std::size_t& work) {
    std::unordered_map<NodeId, NodeId> cameFrom;
    std::deque<NodeId> queue{start};
    while (!cameFrom.contains(start)) {
        const NodeId node = queue.front();
        queue.pop_front();
        for (const NodeId next : graph.next(node)) {
            ++work;
            if (components.componentOf[next] == components.componentOf[start] && cameFrom.emplace(next, node).second)
                next < counted ? queue.push_back(next) : queue.push_front(next);
        }
    }
    std::vector<NodeId> cycle;
    for (NodeId node = cameFrom[start]; node != start; node = cameFrom[node])
        cycle.push_back(node);
    cycle.push_back(start);
    std::ranges::reverse(cycle);
    return cycle;
}

} // namespace

Digraph::Digraph(NodeId size, std::span<const Arc> arcs) : starts_(size + 1), targets_(arcs.size()) {
    for (const Arc arc : arcs)
        ++starts_[arc.from + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<std::uint32_t> free(starts_);
    for (const Arc arc : arcs)
        targets_[free[arc.from]++] = arc.to;
}

Digraph Digraph::reversed() const {
    std::vector<Arc> arcs;
    arcs.reserve(arcCount());
    for (NodeId node = 0; node < size(); ++node)
        for (const NodeId target : next(node))
            arcs.push_back({target, node});
    return {size(), arcs};
}

// Tarjan's algorithm, with its own stack.
Components findComponents(const Digraph& graph) {
    Components found{{}, std::vector<NodeId>(graph.size(), noNode), std::vector<bool>(graph.size())};
    std::vector<NodeId> visit(graph.size(), noNode);
    std::vector<NodeId> low(graph.size());
    std::vector<NodeId> open;
    std::vector<std::pair<NodeId, std::size_t>> path;
    NodeId visits = 0;
    NodeId closed = 0;
    const auto enter = [&](NodeId node) {
        visit[node] = low[node] = visits++;
        open.push_back(node);
        path.emplace_back(node, 0);
    };
    const auto closeComponent = [&](NodeId root) {
        const bool cyclic = open.back() != root || has(graph.next(root), root);
        for (NodeId member = noNode; member != root; open.pop_back()) {
            member = open.back();
            found.componentOf[member] = closed;
            found.onCycle[member] = cyclic;
            found.order.push_back(member);
        }
        ++closed;
    };
    for (NodeId root = 0; root < graph.size(); ++root) {
        if (visit[root] == noNode)
            enter(root);
        while (!path.empty()) {
            const NodeId node = path.back().first;
            if (path.back().second < graph.next(node).size()) {
                const NodeId next = graph.next(node)[path.back().second++];
                if (visit[next] == noNode)
                    enter(next);
                else if (found.componentOf[next] == noNode)
                    low[node] = std::min(low[node], visit[next]);
                continue;
            }
            path.pop_back();
            if (!path.empty())
                low[path.back().first] = std::min(low[path.back().first], low[node]);
            if (low[node] == visit[node])
                closeComponent(node);
        }
    }
    return found;
}

std::vector<int> findLevels(const Digraph& graph, const Components& components, NodeId counted) {
    std::vector<int> levels(graph.size());
    for (const NodeId node : components.order) {
        int level = components.onCycle[node] ? -1 : 0;
        for (const NodeId next : graph.next(node))
            level = level < 0 || levels[next] < 0 ? -1 : std::max(level, levels[next] + (next < counted ? 1 : 0));
        levels[node] = level;
    }
    return levels;
}

std::vector<std::vector<NodeId>> findCycles(const Digraph& graph, const Components& components,
                                            const std::vector<std::string_view>& names) {
    const NodeId counted = countOf(names);
    std::map<NodeId, std::vector<NodeId>> tangles;
    for (NodeId node = 0; node < counted; ++node)
        if (components.onCycle[node])
            tangles[components.componentOf[node]].push_back(node);

    const auto byName = [&](NodeId a, NodeId b) { return names[a] < names[b]; };
    const auto length = [&](const std::vector<NodeId>& cycle) {
        return std::ranges::count_if(cycle, [&](NodeId node) { return node < counted; });
    };
    // Trying every start is quadratic, so a huge tangle settles for the best found within a budget.
    constexpr std::size_t budget = 2'000'000;
    std::size_t work = 0;
    std::vector<std::vector<NodeId>> cycles;
    for (auto& [component, members] : tangles) {
        std::ranges::sort(members, byName);
        std::vector<NodeId> best;
        for (const NodeId start : members) {
            if (!best.empty() && work > budget)
                break;
            std::vector<NodeId> cycle = cycleThrough(graph, components, start, counted, work);
            if (best.empty() || length(cycle) < length(best))
                best = std::move(cycle);
        }
        cycles.push_back(std::move(best));
    }
    std::ranges::sort(cycles, [&](const auto& a, const auto& b) { return byName(a[0], b[0]); });
    return cycles;
}

std::vector<bool> reachedFrom(const Digraph& graph, std::span<const NodeId> starts) {
    std::vector<bool> reached(graph.size());
    std::vector<NodeId> todo(starts.begin(), starts.end());
    while (!todo.empty()) {
        const NodeId node = todo.back();
        todo.pop_back();
        for (const NodeId next : graph.next(node))
            if (!reached[next]) {
                reached[next] = true;
                todo.push_back(next);
            }
    }
    return reached;
}

std::vector<Arc> findRedundantArcs(const Digraph& graph, const Components& components) {
    // Reachability is kept as bits for one slice of the nodes at a time, so memory stays linear.
    constexpr NodeId words = 32;
    constexpr NodeId slice = words * 64;
    std::vector<NodeId> position(graph.size());
    for (NodeId i = 0; i < graph.size(); ++i)
        position[components.order[i]] = i;

    std::vector<Arc> redundant;
    std::vector<std::uint64_t> below;
    for (NodeId first = 0; first < graph.size(); first += slice) {
        below.assign(std::size_t{graph.size() - first} * words, 0);
        const auto bitsAt = [&](NodeId at) { return &below[std::size_t{at - first} * words]; };
        for (NodeId at = first; at < graph.size(); ++at) {
            const NodeId node = components.order[at];
            if (components.onCycle[node])
                continue;
            std::uint64_t* bits = bitsAt(at);
            for (const NodeId next : graph.next(node))
                if (position[next] >= first)
                    std::transform(bits, bits + words, bitsAt(position[next]), bits, std::bit_or<>());
            const auto inSlice = [&](NodeId next) { return position[next] >= first && position[next] - first < slice; };
            const auto wordOf = [&](NodeId next) -> std::uint64_t& { return bits[(position[next] - first) / 64]; };
            const auto bitOf = [&](NodeId next) { return std::uint64_t{1} << (position[next] % 64); };
            for (const NodeId next : graph.next(node))
                if (inSlice(next) && (wordOf(next) & bitOf(next)) != 0)
                    redundant.push_back({node, next});
            for (const NodeId next : graph.next(node))
                if (inSlice(next) && !components.onCycle[next])
                    wordOf(next) |= bitOf(next);
        }
    }
    sortUnique(redundant);
    return redundant;
}

} // namespace rehearse
