#pragma once

#include "engine/view/view.h"

#include <functional>

namespace rehearse {

/// The cards that a bundle joins, as they lie from left to right, and the columns that it spans.
struct Span {
    const std::vector<NodeId>* left = nullptr;
    const std::vector<NodeId>* right = nullptr;
    std::size_t first = 0;
    std::size_t last = 0;
    /// It runs against time, as one edge of a cycle must.
    bool backwards = false;
};
Span spanOf(const View& view, const Bundle& bundle);

/// Heights, measured from 0 at the top.
struct Placement {
    /// The middle of each card.
    std::vector<double> cards{};
    /// By bundle: where it crosses each column between its first and its last.
    std::vector<std::vector<double>> crossings{};
    double height = 0;
};

/// Called between pieces with the share that is done. Returning false gives up.
using KeepGoing = std::function<bool(double done)>;

/// Graphviz orders and places every card, a piece at a time; the pieces are then packed column by column.
std::optional<Placement> place(const View& view, const std::vector<double>& cardHeights, const KeepGoing& keepGoing);

} // namespace rehearse
