#pragma once

#include "engine/share/brief.h"
#include "engine/share/explanations.h"
#include "engine/share/moments.h"

// The parts of a page that are not its picture, as HTML for the places of resources/page/page.html.

namespace rehearse {

// page_review.cpp

std::string headerOfPage(const Sharing& sharing, const Brief& brief, const Presentation& presentation);
/// The findings, the safe way, and what is taken for granted.
std::string reviewOfPage(const Sharing& sharing, const Brief& brief, const Presentation& presentation);

// page_timeline.cpp

/// The one that is chosen, or else the worst, and a few more that lose capacity.
std::vector<const Capacity*> poolsOfPage(const Presentation& presentation, const std::string& chosen);
/// A little more than the apply takes, so that the state at its end shows.
double lengthOfAxis(const Presentation& presentation);
std::string timelineOfPage(const Presentation& presentation, const std::vector<const Capacity*>& pools);

// page_data.cpp

struct PageContents {
    const Presentation& presentation;
    const std::vector<Moment>& moments;
    const std::vector<const Capacity*>& pools;
    const Explanations& explanations;
    /// The least scale at which the text of the picture can be read.
    double legibleScale = 1;
};

/// All that the script shows, as JSON that cannot end the element that it stands in. page.js has its types.
std::string dataOfPage(const PageContents& contents);
/// SVG shapes that lie over the cards and edges, each of which names its explanation.
std::string spotsOfPage(const Presentation& presentation, const Explanations& explanations);

} // namespace rehearse
