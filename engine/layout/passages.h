#pragma once

#include "engine/layout/placement.h"

// What passes through each gutter between two columns, and how much room that takes.

namespace rehearse {

/// Of the corners of a trunk.
inline constexpr double trunkCornerRadius = 8;

/// One bundle's way through one gutter.
struct Passage {
    /// A card or a waypoint beside the gutter.
    struct End {
        /// `none` for a waypoint.
        CardId card = none;
        double y = 0;
    };

    NodeId bundle = 0;
    /// The one before the gutter.
    std::size_t column = 0;
    /// Where it goes on, the column before its next passage.
    std::size_t nextColumn = 0;
    std::vector<End> left{};
    std::vector<End> right{};
    double top = 0;
    double bottom = 0;
    /// Only for a *trunk*, which runs straight up or down with a level tap to each end: which lane it takes, of how
    /// many.
    std::optional<std::size_t> lane{};
    std::size_t laneCount = 0;

    /// Its lines gather in one point and fan out again.
    bool hasJunction() const { return left.size() > 1 && right.size() > 1; }
};

/// By bundle, and then from left to right. The heights are as in a Placement.
std::vector<Passage> findPassages(const View& view, const IdVector<CardId, double>& cardMiddles,
                                  const std::vector<std::vector<double>>& crossings);

/// By column, the room after it: more where lines climb far, so that they stay apart.
std::vector<double> gutterWidths(const View& view, const Placement& placement);

} // namespace rehearse
