#pragma once

#include "app/export/exporter.h"
#include "engine/share/moments.h"

namespace rehearse {

/// The frames of a prepared job: its apply, or its scenarios until the longest is over.
class Film {
public:
    /// With at most that many frames after the first, and fewer for a large picture.
    Film(const ExportJob& job, std::size_t mostFrames);

    std::size_t frameCount() const { return moments_.size(); }
    Picture frame(std::size_t index) const;
    /// How long it is shown.
    double secondsOf(std::size_t index) const { return moments_[index].length + moments_[index].rest; }

private:
    Scene scene_;
    Page page_;
    std::vector<Moment> moments_;
};

/// What a view at a glance is folded to, so that it can be read on the slide of a film.
constexpr Room roomOfFilm{.width = 1024, .height = 350, .forTitles = 30};

} // namespace rehearse
