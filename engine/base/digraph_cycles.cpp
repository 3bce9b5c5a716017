#include "engine/base/digraph.h"

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_map>

namespace rehearse {
namespace {

using Cycle = std::vector<NodeId>;

class CycleFinder {
public:
    CycleFinder(const Digraph& graph, const Components& components, NodeId counted)
        : graph_(graph), components_(components), counted_(counted) {}

    /// Of equally short cycles, that through the earliest of the starts.
    Cycle shortestThroughAny(const std::vector<NodeId>& starts) {
        // Trying every start is quadratic, so a huge tangle settles for the best found within a budget.
        constexpr std::size_t mostArcsFollowed = 2'000'000;
        Cycle best;
        for (const NodeId start : starts) {
            const std::size_t arcsBefore = arcsFollowed_;
            Cycle cycle = shortestThrough(start);
            const bool isTheOnlyOne = arcsFollowed_ - arcsBefore == cycle.size();
            if (isTheOnlyOne && best.empty())
                return cycle;
            if (best.empty() || lengthOf(cycle) < lengthOf(best))
                best = std::move(cycle);
            if (arcsFollowed_ > mostArcsFollowed)
                break;
        }
        return best;
    }

private:
    bool counts(NodeId node) const { return node < counted_; }

    std::ptrdiff_t lengthOf(const Cycle& cycle) const {
        return std::ranges::count_if(cycle, [&](NodeId node) { return counts(node); });
    }

    Cycle shortestThrough(NodeId start) {
        const std::unordered_map<NodeId, NodeId> cameFrom = searchUntilBackAt(start);
        Cycle cycle;
        for (NodeId node = cameFrom.at(start); node != start; node = cameFrom.at(node))
            cycle.push_back(node);
        cycle.push_back(start);
        std::ranges::reverse(cycle);
        return cycle;
    }

    /// Breadth first, inside the start's component. For each node reached, it gives the one before.
    std::unordered_map<NodeId, NodeId> searchUntilBackAt(NodeId start) {
        const NodeId component = components_.componentOf[start];
        std::unordered_map<NodeId, NodeId> cameFrom;
        std::deque<NodeId> queue{start};
        while (!cameFrom.contains(start)) {
            const NodeId node = queue.front();
            queue.pop_front();
            for (const NodeId next : graph_.next(node)) {
                if (components_.componentOf[next] != component)
                    continue;
                ++arcsFollowed_;
                const bool isNew = cameFrom.try_emplace(next, node).second;
                if (!isNew)
                    continue;
                if (counts(next))
                    queue.push_back(next);
                else
                    queue.push_front(next); // It adds nothing to the length.
            }
        }
        return cameFrom;
    }

    const Digraph& graph_;
    const Components& components_;
    NodeId counted_;
    std::size_t arcsFollowed_ = 0;
};

} // namespace

std::vector<std::vector<NodeId>> findCycles(const Digraph& graph, const Components& components,
                                            const std::vector<std::string_view>& names) {
    const NodeId counted = countOf(names);
    std::map<NodeId, std::vector<NodeId>> membersByComponent;
    for (NodeId node = 0; node < counted; ++node)
        if (components.onCycle[node])
            membersByComponent[components.componentOf[node]].push_back(node);

    CycleFinder finder(graph, components, counted);
    std::vector<Cycle> cycles;
    for (auto& [component, members] : membersByComponent) {
        std::ranges::sort(members, {}, [&](NodeId node) { return names[node]; });
        cycles.push_back(finder.shortestThroughAny(members));
    }
    std::ranges::sort(cycles, {}, [&](const Cycle& cycle) { return names[cycle.front()]; });
    return cycles;
}

} // namespace rehearse
