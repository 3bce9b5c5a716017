#pragma once

#include "engine/layout/card_size.h"
#include "engine/layout/geometry.h"
#include "engine/layout/placement.h"

// Where the cards and lines of a view are.

namespace rehearse {

/// Columns and gutters are numbered in turn from the left, as *stretches*.
constexpr std::size_t stretchOfColumn(std::size_t column) {
    return 2 * column;
}
constexpr std::size_t stretchOfGutterAfter(std::size_t column) {
    return 2 * column + 1;
}

/// One stretch of a bundle: through a gutter, or across a column.
struct Wire {
    Curve curve{};
    /// The cards at its ends, where it has one.
    CardId left = none;
    CardId right = none;
    std::size_t stretch = 0;
    /// Several lines gather at its end and fan out again.
    bool endsAtJunction = false;
    bool startsAtJunction = false;
    /// For one that runs along a trunk, which others share: the index of the point at which its vertical piece starts.
    std::optional<std::size_t> trunk{};
    Box bounds{};
};

struct Route {
    /// From left to right.
    std::vector<Wire> wires{};
    bool backwards = false;
    Box bounds{};
};

struct Layout {
    IdVector<CardId, Box> cards{};
    /// A node's box is its row of the card, its whole fold, or empty if it is filtered out.
    std::vector<Box> nodes{};
    IdVector<FrameId, Box> frames{};
    /// By column, with half of the gutter on each side.
    std::vector<Box> bands{};
    /// By bundle.
    std::vector<Route> routes{};
    /// By bundle: the height at which it crosses each column between its first and its last; for a bypass, all.
    std::vector<std::vector<double>> crossings{};
    double width = 0;
    double height = 0;
};

struct PreviousLayout;

/// Nothing if `keepGoing` gave up.
std::optional<Layout> layOut(const View& view, const KeepGoing& keepGoing = {},
                             const PreviousLayout* previousLayout = nullptr);

/// Points along the edge between two cards of a bundle, from the source to the target.
std::vector<Point> pointsOfEdge(const View& view, const Layout& layout, NodeId bundle, CardId source, CardId target);

} // namespace rehearse
