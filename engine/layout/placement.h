#pragma once

#include "engine/graphviz/graphviz.h"
#include "engine/layout/card_size.h"
#include "engine/layout/span.h"

#include <functional>

// How high each card and line lies in its column. A *waypoint* keeps a line's place in a column that it only crosses.

namespace rehearse {

/// What dot is told to leave free: between any two things in a column, around a card, and for a waypoint.
inline constexpr double lineGap = 8;
inline constexpr double cardMargin = 6;
inline constexpr double waypointHeight = 2;

/// Heights, measured from 0 at the top.
struct Placement {
    /// The middle of each card.
    IdVector<CardId, double> cards{};
    /// By bundle: where it crosses each column between its first and its last. A bypass has one height for all,
    /// once `placeBypasses` has given it that.
    std::vector<std::vector<double>> crossings{};
    double height = 0;
};

/// Graphviz orders and places every card, a piece at a time; the pieces are then packed column by column.
/// With `only`, the other cards and their waypoints are left out.
std::optional<Placement> place(const View& view, const CardHeights& heights, const KeepGoing& keepGoing,
                               const IdVector<CardId, bool>& only = {});

} // namespace rehearse
