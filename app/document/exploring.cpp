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
        !selection.hasResource() ? selection.group : document.scene().rehearsal().model().nameOf(selection.resource);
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

void setGroupOpen(Document& document, const std::string& key, bool isOpen) {
    if (key.empty())
        return;
    changeView(document, [&](ViewOptions& options) { options.isOpen[key] = isOpen; });
    if (!document.scene().selection.hasResource())
        document.select({.group = key});
}

} // namespace rehearse
