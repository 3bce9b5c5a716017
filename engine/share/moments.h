#pragma once

#include "engine/presentation/presentation.h"

namespace rehearse {

/// What one frame of a film or of a page shows.
struct Moment {
    /// Of the apply; nothing before it.
    std::optional<double> seconds{};
    /// Of the playback; nothing at a stop, where no work travels.
    std::optional<double> position{};
    /// In seconds of playback.
    double length = 0;
    /// What a film adds to that, since nobody can pause it to read.
    double rest = 0;

    /// Stepping stops here.
    bool isStop() const { return !position; }
};

/// The moment before the apply, and then at most `most` others. Steps come first, and what is left lies between them.
std::vector<Moment> momentsOf(const Pace& pace, std::size_t most);

/// Each frame paints the whole picture, so a large one gets fewer.
std::size_t mostMomentsOf(const Presentation& presentation);

} // namespace rehearse
