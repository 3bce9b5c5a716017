#pragma once

#include "engine/layout/layout.h"

namespace rehearse {

/// By column, the room after it: more where lines climb far, so that they stay apart.
std::vector<double> gutterWidths(const View& view, const Placement& placement);

/// Fills in the routes: a curve through each gutter and a straight line across each column, so none meets a card.
void routeBundles(const View& view, const Placement& placement, Layout& layout);

} // namespace rehearse
