#include "engine/base/digraph.h"

#include <algorithm>
#include <bitset>

namespace rehearse {
namespace {

/// One pass over the graph answers many pairs, each in a bit of its own.
class PathFinder {
public:
    PathFinder(const Digraph& graph, std::span<const Arc> pairs)
        : graph_(graph), components_(findComponents(graph)), pairs_(pairs), answers_(pairs.size()) {}

    std::vector<bool> find() {
        std::vector<std::size_t> open;
        for (std::size_t index = 0; index < pairs_.size(); ++index) {
            const auto [from, to] = pairs_[index];
            if (componentOf(to) < componentOf(from))
                open.push_back(index);
            else if (componentOf(to) == componentOf(from))
                answers_[index] = components_.onCycle[from];
        }
        // Ends that lie together leave the most of the graph out of a pass.
        std::ranges::sort(open, {}, [&](std::size_t index) { return componentOf(pairs_[index].to); });
        for (std::size_t first = 0; first < open.size(); first += pairsInAPass)
            answer(std::span(open).subspan(first, std::min(pairsInAPass, open.size() - first)));
        return std::move(answers_);
    }

private:
    static constexpr std::size_t pairsInAPass = 1024;

    NodeId componentOf(NodeId node) const { return components_.componentOf[node]; }

    void answer(std::span<const std::size_t> indices) {
        endsBelow_.resize(graph_.size());
        leadsToAnEnd_.assign(graph_.size(), false);
        for (std::size_t bit = 0; bit < indices.size(); ++bit)
            endsOf(componentOf(pairs_[indices[bit]].to))[bit] = true;

        const NodeId lowest = componentOf(pairs_[indices[0]].to);
        for (const NodeId node : components_.order)
            if (componentOf(node) > lowest)
                takeEndsOfNeeds(node);

        for (std::size_t bit = 0; bit < indices.size(); ++bit)
            answers_[indices[bit]] = endsOf(componentOf(pairs_[indices[bit]].from))[bit];
    }

    void takeEndsOfNeeds(NodeId node) {
        for (const NodeId need : graph_.next(node))
            if (leadsToAnEnd_[componentOf(need)])
                endsOf(componentOf(node)) |= endsBelow_[componentOf(need)];
    }

    std::bitset<pairsInAPass>& endsOf(NodeId component) {
        if (!leadsToAnEnd_[component])
            endsBelow_[component].reset();
        leadsToAnEnd_[component] = true;
        return endsBelow_[component];
    }

    const Digraph& graph_;
    Components components_;
    std::span<const Arc> pairs_;
    std::vector<bool> answers_;
    /// By component: the pairs of this pass that end in it or below it. It holds only where `leadsToAnEnd_` does.
    std::vector<std::bitset<pairsInAPass>> endsBelow_;
    std::vector<bool> leadsToAnEnd_;
};

} // namespace

std::vector<bool> areConnected(const Digraph& graph, std::span<const Arc> pairs) {
    if (pairs.empty())
        return {};
    return PathFinder(graph, pairs).find();
}

} // namespace rehearse
