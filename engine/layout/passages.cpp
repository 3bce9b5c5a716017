#include "engine/layout/passages.h"

#include "engine/base/containers.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace rehearse {
namespace {

// Curves that climb further than this are all but vertical and merge. They run as a trunk with taps instead.
constexpr double highestCurve = 700;
constexpr double gapWithinLane = 3 * trunkCornerRadius;

constexpr double narrowestGutter = 44;
constexpr double gutterForCurves = 36;
constexpr double gutterForJunction = 56;
constexpr double gutterPerClimb = 0.16;
constexpr double gutterForTrunks = 60;
constexpr double gutterPerLane = 6;
constexpr double widestGutterForTrunks = 420;

void measureHeight(Passage& passage) {
    const auto [leftTop, leftBottom] = std::ranges::minmax(passage.left, {}, &Passage::End::y);
    const auto [rightTop, rightBottom] = std::ranges::minmax(passage.right, {}, &Passage::End::y);
    passage.top = std::min(leftTop.y, rightTop.y);
    passage.bottom = std::max(leftBottom.y, rightBottom.y);
}

/// Those before the gutters in which a bundle does more than run straight on.
std::vector<std::size_t> columnsWithPassages(const View& view, const Span& span) {
    std::vector<std::size_t> columns;
    if (!span.isBypass()) {
        for (std::size_t column = span.first; column < span.last; ++column)
            columns.push_back(column);
        return columns;
    }
    for (const CardId card : *span.left)
        columns.push_back(view.cards[card].column);
    for (const CardId card : *span.right)
        columns.push_back(view.cards[card].column - 1);
    sortUnique(columns);
    return columns;
}

void addPassagesOf(const View& view, NodeId bundle, const IdVector<CardId, double>& cardMiddles,
                   const std::vector<double>& crossings, std::vector<Passage>& all) {
    const Span span = spanOf(view, view.bundles[bundle]);
    if (span.isInOneColumn())
        return;
    const std::size_t countBefore = all.size();
    for (const std::size_t column : columnsWithPassages(view, span))
        all.push_back({.bundle = bundle, .column = column});
    const std::span<Passage> own = std::span(all).subspan(countBefore);
    const auto passageAfter = [&](std::size_t column) -> Passage& {
        return *std::ranges::lower_bound(own, column, {}, &Passage::column);
    };

    for (const CardId card : *span.left)
        passageAfter(view.cards[card].column).left.push_back({card, cardMiddles[card]});
    for (const CardId card : *span.right)
        passageAfter(view.cards[card].column - 1).right.push_back({card, cardMiddles[card]});
    for (std::size_t i = 0; i + 1 < own.size(); ++i) {
        const Passage::End waypoint{.y = crossings[span.isBypass() ? 0 : i]};
        own[i].right.push_back(waypoint);
        own[i].nextColumn = own[i + 1].column;
        own[i + 1].left.push_back(waypoint);
    }
    for (Passage& passage : own)
        measureHeight(passage);
}

/// The lanes of one gutter. Trunks take them from the top down.
class GutterLanes {
public:
    std::size_t count() const { return free_.size() + taken_.size(); }

    /// The first that is free, or a new one.
    std::size_t take(const Passage& trunk) {
        while (!taken_.empty() && taken_.top().first + gapWithinLane < trunk.top) {
            free_.push(taken_.top().second);
            taken_.pop();
        }
        std::size_t lane = count();
        if (!free_.empty()) {
            lane = free_.top();
            free_.pop();
        }
        taken_.emplace(trunk.bottom, lane);
        return lane;
    }

private:
    template <class T>
    using LeastFirst = std::priority_queue<T, std::vector<T>, std::greater<>>;

    LeastFirst<std::size_t> free_;
    /// Each with how far down it is taken.
    LeastFirst<std::pair<double, std::size_t>> taken_;
};

/// Gives trunks that overlap in height different lanes.
void assignLanes(std::vector<Passage>& passages, std::size_t columnCount) {
    std::vector<Passage*> trunks;
    for (Passage& passage : passages)
        if (passage.bottom - passage.top > highestCurve)
            trunks.push_back(&passage);
    std::ranges::stable_sort(trunks, {}, &Passage::top);

    std::vector<GutterLanes> lanesByGutter(columnCount);
    for (Passage* trunk : trunks)
        trunk->lane = lanesByGutter[trunk->column].take(*trunk);
    for (Passage* trunk : trunks)
        trunk->laneCount = lanesByGutter[trunk->column].count();
}

double gutterWidthFor(const Passage& passage) {
    if (passage.lane) {
        const double forLanes = gutterPerLane * static_cast<double>(passage.laneCount);
        return std::min(gutterForTrunks + forLanes, widestGutterForTrunks);
    }
    const double forClimb = (passage.bottom - passage.top) * gutterPerClimb;
    if (passage.hasJunction())
        return gutterForJunction + forClimb;
    return gutterForCurves + forClimb;
}

} // namespace

std::vector<Passage> findPassages(const View& view, const IdVector<CardId, double>& cardMiddles,
                                  const std::vector<std::vector<double>>& crossings) {
    std::vector<Passage> passages;
    for (NodeId bundle = 0; bundle < view.bundles.size(); ++bundle)
        addPassagesOf(view, bundle, cardMiddles, crossings[bundle], passages);
    assignLanes(passages, view.columnCount);
    return passages;
}

std::vector<double> gutterWidths(const View& view, const Placement& placement) {
    std::vector<double> widths(view.columnCount, narrowestGutter);
    for (const Passage& passage : findPassages(view, placement.cards, placement.crossings)) {
        const double wanted = std::round(gutterWidthFor(passage));
        widths[passage.column] = std::max(widths[passage.column], wanted);
    }
    return widths;
}

} // namespace rehearse
