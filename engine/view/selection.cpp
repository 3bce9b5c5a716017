#include "engine/view/selection.h"

#include <algorithm>

namespace rehearse {
namespace {

std::vector<NodeId> nodesOf(const Model& model, const View& view, const Selection& selection) {
    const std::vector<NodeId> members =
        selection.group.empty() ? std::vector<NodeId>() : resourcesIn(model, selection.group);
    std::vector<NodeId> chosen;
    for (NodeId node = 0; node < view.nodes.size(); ++node)
        if (selection.holds(view.nodes[node]) || std::ranges::binary_search(members, view.nodes[node].resource))
            chosen.push_back(node);
    return chosen;
}

} // namespace

std::optional<Cone> coneOf(const Model& model, const View& view, const Selection& selection) {
    const std::vector<NodeId> chosen = nodesOf(model, view, selection);
    return selection.waitsFor == noNode || chosen.empty() ? coneOf(view, chosen)
                                                          : coneOfEdge(view, chosen[0], selection.waitsFor);
}

FoldTargets foldTargetsOf(const Model& model, const View& view, const Selection& selection) {
    std::vector<NodeId> chosen = nodesOf(model, view, selection);
    std::erase_if(chosen, [&](NodeId node) { return view.nodes[node].card == noNode; });
    if (chosen.empty())
        return {};
    FoldTargets targets;
    for (const NodeId node : chosen)
        // A fold within a selected group is not what is meant; one around it is.
        if (const std::optional<Fold>& fold = view.cards[view.nodes[node].card].fold;
            fold && (selection.group.empty() || selection.group.starts_with(fold->group.key)))
            targets.toUnfold = fold->group.key;
    if (targets.toUnfold.empty() && !selection.group.empty())
        return {{}, selection.group};
    const std::vector<Group> groups = groupsOf(model, model.resources[view.nodes[chosen[0]].resource]);
    if (const auto folded = std::ranges::find(groups, targets.toUnfold, &Group::key); folded != groups.begin())
        targets.toFold = std::prev(folded)->key;
    return targets;
}

} // namespace rehearse
