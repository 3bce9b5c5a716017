#pragma once

#include "engine/view/pace.h"
#include "engine/view/view.h"

// What goes on in a view at one moment.

namespace rehearse {

/// When work first comes to a card along its edges. A destroy does not count, since it goes against them.
struct FirstStarts {
    std::optional<double> main{};
    std::optional<double> refresh{};
};
IdVector<CardId, FirstStarts> firstStartsOf(const Rehearsal& rehearsal, const View& view);

/// The cards on which an operation runs, starts or ends at that moment.
std::vector<CardId> cardsAtWork(const Rehearsal& rehearsal, const View& view, double seconds);

struct FailureSpread {
    /// The card holds something that has failed or is skipped.
    IdVector<CardId, bool> isHit{};
    /// In playback a failure spreads a column at a time, and has got to this card.
    IdVector<CardId, bool> isReached{};
};

/// `position` is that of the playback, if it is playing.
FailureSpread spreadOfFailure(const Rehearsal& rehearsal, const View& view, const Pace& pace, double seconds,
                              std::optional<double> position);

} // namespace rehearse
