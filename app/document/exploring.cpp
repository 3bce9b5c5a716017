#include "app/document/exploring.h"

#include "engine/view/folding.h"

#include <algorithm>

namespace rehearse {

void changeView(Document& document, const std::function<void(ViewOptions&)>& change) {
    ViewOptions options = document.viewOptions();
    change(options);
    document.setViewOptions(std::move(options));
}

void revealResource(Document& document, NodeId resource) {
    const View& view = document.scene().view();
    const std::vector<NodeId> nodes = view.nodesOf(document.scene().rehearsal(), resource);
    const NodeId card = nodes.empty() ? noNode : view.nodes[nodes[0]].card;
    if (card == noNode || view.cards[card].fold)
        changeView(document, [&](ViewOptions& options) {
            if (card == noNode)
                options = {.operations = options.operations && !nodes.empty(),
                           .directEdgesOnly = options.directEdgesOnly,
                           .folding = options.folding};
            unfoldDownTo(document.scene().rehearsal().model(), resource, options);
        });
    document.select({resource});
}

void focusOnSelection(Document& document, Focus::Side side) {
    const Selection& selection = document.scene().selection;
    const std::string address =
        selection.isEmpty() ? selection.group : document.scene().rehearsal().model().nameOf(selection.resource);
    if (address.empty())
        return;
    changeView(document, [&](ViewOptions& options) {
        options.focus = {address, side, options.focus.value_or(Focus()).hops};
        options.isOpen.clear();
    });
}

void showEverything(Document& document) {
    changeView(document, [](ViewOptions& options) {
        options.focus.reset();
        options.changesOnly = false;
    });
}

std::string groupToUnfold(const Scene& scene) {
    for (NodeId card = 0; scene.cone && card < scene.view().cards.size(); ++card)
        if (const std::optional<Fold>& fold = scene.view().cards[card].fold; fold && scene.cone->chosen[card])
            if (scene.selection.group.empty() || scene.selection.group == fold->group.key)
                return fold->group.key;
    return {};
}

std::string groupToFold(const Scene& scene) {
    if (!scene.cone)
        return {};
    const std::string folded = groupToUnfold(scene);
    if (folded.empty() && !scene.selection.group.empty())
        return scene.selection.group;
    const Model& model = scene.rehearsal().model();
    const std::vector<Group> groups = groupsOf(
        model,
        model.resources[scene.selection.isEmpty() ? resourcesIn(model, folded).at(0) : scene.selection.resource]);
    const auto outermostFolded = std::ranges::find(groups, folded, &Group::key);
    return outermostFolded == groups.begin() ? "" : std::prev(outermostFolded)->key;
}

void setGroupOpen(Document& document, const std::string& key, bool isOpen) {
    if (key.empty())
        return;
    changeView(document, [&](ViewOptions& options) { options.isOpen[key] = isOpen; });
    if (document.scene().selection.isEmpty())
        document.select({.group = key});
}

} // namespace rehearse
