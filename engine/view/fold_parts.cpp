#include "engine/view/fold_parts.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace rehearse {
namespace {

/// Takes whole groups in the order of their needs. Only when none can go whole does it take what is ready of one.
class Cutter {
public:
    Cutter(const Digraph& order, const std::vector<NodeId>& groupOf)
        : vertexCount_(countOf(groupOf)), teamOf_(order.size()), pending_(order.size()) {
        const Components components = findComponents(order);
        formTeams(order, components, groupOf);
        std::vector<Arc> onward;
        std::vector<Arc> betweenTeams;
        for (NodeId node = 0; node < order.size(); ++node)
            for (const NodeId need : order.next(node))
                if (components.componentOf[need] != components.componentOf[node]) {
                    ++pending_[node];
                    onward.push_back({need, node});
                    betweenTeams.push_back({teamOf_[node], teamOf_[need]});
                }
        dependents_ = Digraph(order.size(), onward);
        tangleOf_ = findComponents({countOf(teams_), betweenTeams}).componentOf;
    }

    std::vector<std::vector<NodeId>> run() {
        std::vector<NodeId> free;
        for (NodeId node = 0; node < pending_.size(); ++node)
            if (pending_[node] == 0)
                free.push_back(node);
        makeReady(std::move(free));
        while (!waiting_.empty()) {
            // Teams that are equally far are cut in step, so that the instances of a module come out alike.
            const auto [isPartial, tangle, share, first] = *waiting_.begin();
            std::vector<NodeId> freed;
            do
                take(std::get<NodeId>(*waiting_.begin()), freed);
            while (isPartial && !waiting_.empty() && *waiting_.begin() < Turn(true, tangle, share, noNode));
            makeReady(std::move(freed));
        }
        return std::move(parts_);
    }

private:
    /// A group, or a node on its own.
    struct Team {
        std::size_t left = 0;
        std::vector<NodeId> ready{};
    };
    /// Whole teams first; then those that no other tangle of teams holds up, the one nearest to whole first.
    using Turn = std::tuple<bool, std::size_t, double, NodeId>;

    void formTeams(const Digraph& order, const Components& components, const std::vector<NodeId>& groupOf) {
        const std::vector<int> levels = findLevels(order, components, vertexCount_);
        std::map<std::pair<NodeId, bool>, NodeId> known;
        for (NodeId node = 0; node < order.size(); ++node) {
            const std::span<const NodeId> needs = order.next(node);
            NodeId team = countOf(teams_);
            if (node < vertexCount_ && groupOf[node] != noNode && !components.onCycle[node])
                team = known.try_emplace({groupOf[node], levels[node] < 0}, team).first->second;
            else if (node >= vertexCount_ && !needs.empty() && std::ranges::all_of(needs, [&](NodeId need) {
                         return need < node && teamOf_[need] == teamOf_[needs[0]];
                     }))
                team = teamOf_[needs[0]]; // Or a hub inside a group would cut it in two.
            teams_.resize(std::max<std::size_t>(teams_.size(), team + 1));
            ++teams_[teamOf_[node] = team].left;
        }
    }

    Turn turnOf(NodeId id) const {
        const Team& team = teams_[id];
        return {team.ready.size() < team.left, tangleOf_[id],
                -static_cast<double>(team.ready.size()) / static_cast<double>(team.left), id};
    }

    void makeReady(std::vector<NodeId> todo) {
        while (!todo.empty()) {
            const NodeId node = todo.back();
            todo.pop_back();
            const NodeId team = teamOf_[node];
            waiting_.erase(turnOf(team));
            teams_[team].ready.push_back(node);
            waiting_.insert(turnOf(team));
            for (const NodeId dependent : dependents_.next(node))
                if (teamOf_[dependent] == team && --pending_[dependent] == 0)
                    todo.push_back(dependent);
        }
    }

    /// Adds the nodes of other teams that need nothing more after this.
    void take(NodeId team, std::vector<NodeId>& freed) {
        waiting_.erase(turnOf(team));
        std::vector<NodeId> part = std::exchange(teams_[team].ready, {});
        teams_[team].left -= part.size();
        for (const NodeId node : part)
            for (const NodeId dependent : dependents_.next(node))
                if (teamOf_[dependent] != team && --pending_[dependent] == 0)
                    freed.push_back(dependent);
        std::erase_if(part, [&](NodeId node) { return node >= vertexCount_; });
        std::ranges::sort(part);
        if (part.size() > 1)
            parts_.push_back(std::move(part));
    }

    NodeId vertexCount_;
    std::vector<NodeId> teamOf_;
    std::vector<Team> teams_;
    /// By node: how many of its needs it still waits for.
    std::vector<std::size_t> pending_;
    Digraph dependents_;
    std::vector<NodeId> tangleOf_;
    std::set<Turn> waiting_;
    std::vector<std::vector<NodeId>> parts_;
};

} // namespace

std::vector<std::vector<NodeId>> cutIntoParts(const Digraph& order, const std::vector<NodeId>& groupOf) {
    if (std::ranges::all_of(groupOf, [](NodeId group) { return group == noNode; }))
        return {};
    return Cutter(order, groupOf).run();
}

} // namespace rehearse
