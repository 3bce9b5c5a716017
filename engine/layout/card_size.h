#pragma once

#include "engine/view/view.h"

namespace rehearse {

/// The measures of a card that layout and painting must agree on.
namespace card {
constexpr double height = 46;
constexpr double rowHeight = 22;
constexpr double reasonHeight = 16;
constexpr double unitStripHeight = 16;
constexpr double textInset = 34;
constexpr double markerInset = 28;
constexpr double captionSize = 11;
constexpr double titleSize = 13;
constexpr double glyphWidth = 22;
} // namespace card

namespace frame {
constexpr double titleHeight = 33;
constexpr double padding = 9;
constexpr double titleSize = 12;
} // namespace frame

using CardHeights = IdVector<CardId, double>;

CardHeights cardHeightsOf(const View& view);
double cardWidthOf(const View& view, const Card& shown);

/// What the title and the count of a frame need.
double headingWidthOf(const Frame& shown);

/// By column: what its widest card needs.
std::vector<double> columnWidthsOf(const View& view);

} // namespace rehearse
