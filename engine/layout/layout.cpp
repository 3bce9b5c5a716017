#include "engine/layout/layout.h"

#include "engine/base/containers.h"
#include "engine/layout/passages.h"
#include "engine/layout/previous_layout.h"
#include "engine/layout/routing.h"
#include "engine/layout/wire_filter.h"

#include "engine/layout/bypasses.h"
#include "engine/layout/packing.h"
#include <algorithm>
#include <cmath>

namespace rehearse {
namespace {

constexpr double roomForLoops = 8;

double marginOf(const View& view) {
    return view.isPacked ? 14 : 24;
}

struct ColumnPlace {
    double left = 0;
    double width = 0;
    /// Half way through the gutter after it, or the edge of the picture.
    double bandEnd = 0;
};

std::optional<Placement> findPlacement(const View& view, const CardHeights& heights, const KeepGoing& keepGoing,
                                       const PreviousLayout* previousLayout) {
    if (previousLayout) {
        std::optional<Placement> placement = placeAfter(*previousLayout, view, heights, keepGoing);
        if (placement)
            return placement;
    }
    return place(view, heights, keepGoing);
}

/// How far frames reach beyond their cards, to the left and to the right.
struct Overhang {
    double left = 0;
    double right = 0;
};

/// By frame. One reaches further where another inside it ends at the same column.
IdVector<FrameId, Overhang> findOverhangs(const View& view, const FrameExtents& extents) {
    IdVector<FrameId, Overhang> overhangs(extents.size(), Overhang{frame::padding, frame::padding});
    for (NodeId index = countOf(extents); index-- > 0;) {
        const FrameId inner(index);
        const FrameId outer = view.frames[inner].parent;
        if (outer == none)
            continue;
        if (extents[inner].firstColumn == extents[outer].firstColumn)
            overhangs[outer].left = std::max(overhangs[outer].left, overhangs[inner].left + frame::padding);
        if (extents[inner].lastColumn == extents[outer].lastColumn)
            overhangs[outer].right = std::max(overhangs[outer].right, overhangs[inner].right + frame::padding);
    }
    return overhangs;
}

std::vector<ColumnPlace> placeColumns(const View& view, const Placement& placement, const FrameExtents& extents) {
    constexpr double widestForHeading = 260;
    std::vector<double> widths = columnWidthsOf(view);
    const std::vector<double> gutters = gutterWidths(view, placement);
    const IdVector<FrameId, Overhang> overhangs = findOverhangs(view, extents);
    std::vector<Overhang> ofColumn(view.columnCount + 1);
    for (const FrameId id : extents.ids()) {
        const auto [first, last] = std::pair(extents[id].firstColumn, extents[id].lastColumn);
        ofColumn[first].left = std::max(ofColumn[first].left, overhangs[id].left);
        ofColumn[last].right = std::max(ofColumn[last].right, overhangs[id].right);
        if (first == last)
            widths[first] =
                std::max(widths[first], std::min(std::ceil(headingWidthOf(view.frames[id])), widestForHeading));
    }

    constexpr double betweenFrames = 26;
    std::vector<ColumnPlace> columns;
    double left = marginOf(view) + ofColumn[0].left;
    for (std::size_t column = 0; column < view.columnCount; ++column) {
        const double forFrames = ofColumn[column].right + ofColumn[column + 1].left;
        const double gutter = std::max(gutters[column], forFrames + betweenFrames);
        const bool isLast = column + 1 == view.columnCount;
        const double roomAfter = isLast ? marginOf(view) + roomForLoops + forFrames : gutter / 2;
        columns.push_back({.left = left, .width = widths[column], .bandEnd = left + widths[column] + roomAfter});
        left += widths[column] + gutter;
    }
    return columns;
}

void addFrames(const View& view, const FrameExtents& extents, const std::vector<ColumnPlace>& columns, Layout& layout) {
    const IdVector<FrameId, Overhang> overhangs = findOverhangs(view, extents);
    for (const FrameId id : extents.ids()) {
        const FrameExtent& extent = extents[id];
        const ColumnPlace& last = columns[extent.lastColumn];
        const double left = columns[extent.firstColumn].left - overhangs[id].left;
        const double right = last.left + last.width + overhangs[id].right;
        layout.frames.push_back(
            {left, std::round(marginOf(view) + extent.top), right - left, extent.bottom - extent.top});
    }
}

void addBands(const std::vector<ColumnPlace>& columns, Layout& layout) {
    for (const ColumnPlace& column : columns) {
        const double left = layout.width;
        layout.bands.push_back({.x = left, .width = column.bandEnd - left, .height = layout.height});
        layout.width = column.bandEnd;
    }
}

void addCard(const Card& shown, const Box& box, Layout& layout) {
    layout.cards.push_back(box);
    if (shown.fold) {
        for (const NodeId node : shown.nodes)
            layout.nodes[node] = box;
        return;
    }
    Box row = box;
    row.height = card::height; // The first has the caption too.
    for (const NodeId node : shown.nodes) {
        layout.nodes[node] = row;
        row.y = row.bottom();
        row.height = card::rowHeight;
    }
}

/// All but the lines.
Layout layOutCards(const View& view, const Placement& placement, const CardHeights& heights,
                   const FrameExtents& extents) {
    const double margin = marginOf(view);
    const std::vector<ColumnPlace> columns = placeColumns(view, placement, extents);
    Layout layout;
    layout.height = placement.height + 2 * margin;
    addBands(columns, layout);
    addFrames(view, extents, columns, layout);

    layout.nodes.resize(view.nodes.size());
    for (const CardId id : view.cards.ids()) {
        const ColumnPlace& column = columns[view.cards[id].column];
        const double top = std::round(margin + placement.cards[id] - heights[id] / 2);
        addCard(view.cards[id], {column.left, top, column.width, heights[id]}, layout);
    }
    return layout;
}

} // namespace

std::optional<Layout> layOut(const View& view, const KeepGoing& keepGoing, const PreviousLayout* previousLayout) {
    const CardHeights heights = cardHeightsOf(view);
    std::optional<Placement> placement = findPlacement(view, heights, keepGoing, previousLayout);
    if (!placement)
        return std::nullopt;

    FrameExtents extents;
    if (view.isPacked || !view.frames.empty())
        extents = pack(view, heights, *placement);
    placeBypasses(view, heights, *placement);
    Layout layout = layOutCards(view, *placement, heights, extents);
    layout.crossings = std::move(placement->crossings);
    for (std::vector<double>& crossings : layout.crossings)
        for (double& y : crossings)
            y = std::round(y + marginOf(view));
    layout.routes = routeBundles(view, layout);
    return layout;
}

std::vector<Point> pointsOfEdge(const View& view, const Layout& layout, NodeId bundle, CardId source, CardId target) {
    const auto isSource = [&](CardId id) { return id == source; };
    const auto isTarget = [&](CardId id) { return id == target; };
    const WireFilter filter(view, view.bundles[bundle], isSource, isTarget);

    const Route& route = layout.routes[bundle];
    std::vector<Point> points;
    for (const Wire& wire : route.wires) {
        if (!filter.passes(wire))
            continue;
        if (!points.empty())
            points.pop_back(); // This wire starts with it.
        append(points, wire.curve.flattened());
    }
    if (route.backwards)
        std::ranges::reverse(points);
    return points;
}

} // namespace rehearse
