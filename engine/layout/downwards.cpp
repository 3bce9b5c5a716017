#include "engine/layout/downwards.h"

#include "engine/layout/card_size.h"
#include "engine/layout/placement.h"
#include "engine/layout/routing.h"
#include "engine/layout/spacing.h"

#include "engine/layout/bypasses.h"
#include <cmath>

namespace rehearse {

namespace {

constexpr double marginAtTheSides = 6;
constexpr double gapBetweenRounds = 56;
// dot leaves room to keep lines straight. A page has none to spare, so its places are drawn together first.
constexpr double squeeze = 0.5;

Box withAxesSwapped(const Box& box) {
    return {box.y, box.x, box.height, box.width};
}

void addNodeBoxes(const Card& shown, Box row, Layout& layout) {
    if (!shown.fold)
        row.height = card::height;
    for (const NodeId node : shown.nodes) {
        layout.nodes[node] = row;
        if (!shown.fold)
            row = {row.x, row.bottom(), row.width, card::rowHeight};
    }
}

/// By round: the height of its highest card.
std::vector<double> heightsOfRounds(const View& view) {
    const CardHeights heights = cardHeightsOf(view);
    std::vector<double> highest(view.columnCount);
    for (const CardId id : view.cards.ids())
        highest[view.cards[id].column] = std::max(highest[view.cards[id].column], heights[id]);
    return highest;
}

Layout mirroredLayoutOf(const View& view) {
    CardHeights widths;
    for (const Card& shown : view.cards)
        widths.push_back(cardWidthOf(view, shown));
    Placement placement = place(view, widths, {}).value();
    moveAll(placement, [](double across) { return across * squeeze; });
    removeOverlaps(view, widths, placement);
    placeBypasses(view, widths, placement);

    Layout layout{.height = placement.height + 2 * marginAtTheSides};
    for (const double height : heightsOfRounds(view)) {
        layout.bands.push_back({.x = layout.width, .width = height + gapBetweenRounds, .height = layout.height});
        layout.width = layout.bands.back().right();
    }
    for (const CardId id : view.cards.ids()) {
        const Box& band = layout.bands[view.cards[id].column];
        const double side = std::round(marginAtTheSides + placement.cards[id] - widths[id] / 2);
        layout.cards.push_back({band.x + gapBetweenRounds / 2, side, band.width - gapBetweenRounds, widths[id]});
    }
    layout.crossings = std::move(placement.crossings);
    for (std::vector<double>& crossings : layout.crossings)
        for (double& across : crossings)
            across = std::round(across + marginAtTheSides);
    layout.routes = routeBundles(view, layout);
    return layout;
}

} // namespace

DownwardLayout layOutDownwards(const View& view) {
    if (view.cards.empty())
        return {};
    DownwardLayout both{.mirrored = mirroredLayoutOf(view)};
    Layout& upright = both.upright;
    upright.width = both.mirrored.height;
    upright.height = both.mirrored.width;
    upright.nodes.resize(view.nodes.size());
    upright.routes.resize(view.bundles.size());
    for (const Box& band : both.mirrored.bands)
        upright.bands.push_back(withAxesSwapped(band));
    for (const CardId id : view.cards.ids()) {
        upright.cards.push_back(withAxesSwapped(both.mirrored.cards[id]));
        addNodeBoxes(view.cards[id], upright.cards[id], upright);
    }
    return both;
}

} // namespace rehearse
