#pragma once

#include "engine/view/pace.h"
#include "engine/view/view.h"

// What goes on in a view at one moment.

namespace rehearse {

/// By column: whether an operation runs in it.
std::vector<bool> activeColumns(const Rehearsal& rehearsal, const View& view, double seconds);

/// By card.
struct FailureSpread {
    /// It holds something that has failed or is skipped.
    std::vector<bool> isHit{};
    /// In playback the news runs on a column at a time, and has got here.
    std::vector<bool> isReached{};
};
FailureSpread spreadOfFailure(const Rehearsal& rehearsal, const View& view, const Pace& pace, double seconds,
                              std::optional<double> position);

} // namespace rehearse
