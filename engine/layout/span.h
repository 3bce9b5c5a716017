#pragma once

#include "engine/view/view.h"

// Which columns a bundle runs through.

namespace rehearse {

/// The cards that a bundle joins, as they lie from left to right, and the columns that it spans.
struct Span {
    static constexpr std::size_t mostGuttersWithWaypoints = 32;

    const std::vector<CardId>* left = nullptr;
    const std::vector<CardId>* right = nullptr;
    std::size_t first = 0;
    std::size_t last = 0;
    /// It runs against time, as one edge of a cycle must.
    bool backwards = false;

    bool isInOneColumn() const { return first == last; }
    std::size_t gutterCount() const { return last - first; }
    /// It is so long that it goes round the cards in one straight line. A waypoint in each column would cost n times m.
    bool isBypass() const { return gutterCount() > mostGuttersWithWaypoints; }
    std::size_t waypointCount() const { return isInOneColumn() || isBypass() ? 0 : gutterCount() - 1; }

    /// Its gutters are counted from 0.
    std::size_t gutterAfter(const Card& card) const { return card.column - first; }
    std::size_t gutterBefore(const Card& card) const { return card.column - first - 1; }
};

bool runsBackwards(const View& view, const Bundle& bundle);
Span spanOf(const View& view, const Bundle& bundle);

/// Of several in that column, the first.
CardId leftmostOf(const View& view, const std::vector<CardId>& cards);
CardId rightmostOf(const View& view, const std::vector<CardId>& cards);

/// The card with which the waypoints of a bundle lie.
CardId farthestCardOf(const View& view, const Span& span);

} // namespace rehearse
