#pragma once

#include "app/export/exporter.h"
#include "engine/share/moments.h"

// The pictures inside a web page.

namespace rehearse {

/// What a view at a glance is folded to: the room that the graph has in a browser on a laptop.
constexpr Room roomOfWebPage{.width = 970, .height = 430, .forTitles = 30};
/// A page can be panned but not unfolded, so one that would show mostly folds takes this much.
constexpr Room roomOfPannedWebPage{.width = 2400, .height = 1800, .forTitles = 30};

struct PagePictures {
    /// The graph at every moment. A group that is not in all of them has the attribute `data-moments`.
    QByteArray graph{};
    /// For a wide screen, and for a narrow one.
    QByteArray legends{};
    /// The rules for the colours of those, and of the page, in the light and in the dark.
    QByteArray colours{};
    /// The least scale at which the graph's text can be read.
    double legibleScale = 1;
};

/// `spots` is laid over the graph, in the coordinates of its layout. Nothing if the job was given up.
std::optional<PagePictures> paintForWebPage(const ExportJob& job, const std::vector<Moment>& moments,
                                            const std::string& spots);

} // namespace rehearse
