#pragma once

#include "engine/layout/layout.h"

// Folding follows legibility: a first view has the most detail that can be read in its room.

namespace rehearse {

/// No text of a first view is smaller, in pixels.
inline constexpr double smallestText = 11;
/// Down to this scale, a card still has room for its text at that size.
inline constexpr double smallestLegibleScale = 0.68;

/// In pixels.
struct Room {
    double width = 0;
    double height = 0;
    /// What the titles of the columns take of the height, if they have any.
    double forTitles = 0;
};

struct FittedView {
    View view{};
    /// Nothing if the view is too large to have been tried.
    std::optional<Layout> layout{};
};

/// How many modules lie inside one another.
std::size_t deepestModuleOf(const Model& model);

/// Where no detail fits, it is the one that comes nearest.
FittedView fitView(const Rehearsal& rehearsal, const Account& account, const ViewOptions& options, Room room);

} // namespace rehearse
