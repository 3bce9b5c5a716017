#include "engine/share/small_diagram.h"

#include "engine/presentation/fitting.h"
#include "engine/report/graph_languages.h"
#include "engine/report/plain_graph.h"
#include "engine/view/frames.h"

namespace rehearse {
namespace {

// These lie far below what Mermaid refuses: 500 edges, and 50,000 characters.
constexpr std::size_t mostNodesWanted = 12;
constexpr std::size_t mostNodesDrawn = 40;
constexpr std::size_t mostArrowsDrawn = 120;
constexpr std::size_t mostDiagramBytes = 20'000;

std::size_t countArrows(const View& view) {
    std::size_t arrows = 0;
    for (NodeId bundle = 0; bundle < view.bundles.size(); ++bundle)
        arrows += plainArrowsOf(view, bundle).arrows.size();
    return arrows;
}

/// The first with few enough nodes, or else the one with the fewest.
std::optional<View> findSmallView(const Rehearsal& rehearsal, const Review& review) {
    const bool changesAll = std::ranges::all_of(rehearsal.plan.changes, &Change::isItem);
    const ViewOptions options{.changesOnly = !changesAll, .directEdgesOnly = true, .atAGlance = true};
    const Reasons reasons = reasonsOf(rehearsal, review);
    std::optional<View> smallest;
    std::size_t fewestNodes = mostNodesDrawn + 1;
    for (Detail detail : listDetails(options.changesOnly, deepestModuleOf(rehearsal.model()))) {
        detail.showsNeeds = false; // What a change reaches tells a reviewer more.
        std::optional<View> view = makeView(rehearsal, options, {review, reasons}, detail, fewestNodes - 1);
        if (!view)
            continue;
        const std::size_t nodes = plainNodesOf(*view).size();
        if (nodes >= fewestNodes || countArrows(*view) > mostArrowsDrawn)
            continue;
        fewestNodes = nodes;
        smallest = std::move(view);
        if (nodes <= mostNodesWanted)
            break;
    }
    return smallest;
}

} // namespace

std::string smallDiagramOf(const Rehearsal& rehearsal, const Review& review) {
    std::optional<View> view = findSmallView(rehearsal, review);
    if (!view || view->cards.empty())
        return {};
    for (Card& card : view->cards)
        card.family = Family::Neutral; // Mermaid blows a diamond up until its text fits.
    std::string diagram = toMermaid(rehearsal, withoutFrames(std::move(*view)));
    if (diagram.size() > mostDiagramBytes)
        return {};
    return diagram;
}

} // namespace rehearse
