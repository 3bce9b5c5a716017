#pragma once

#include "engine/share/brief.h"
#include "engine/view/view.h"

// What a page says when something in it is clicked. It is written ahead, so that the page's script works nothing out.

namespace rehearse {

struct Explanation {
    struct Line {
        /// A class of resources/page/page.css.
        std::string_view role{};
        std::string text{};
        /// The explanation that it leads to.
        std::optional<std::size_t> link{};
    };

    /// The first is its title.
    std::vector<Line> lines{};
    /// Where it is in the picture, if it is.
    CardId card = none;
};

struct Explanations {
    struct Edge {
        NodeId bundle = 0;
        CardId source = none;
        CardId target = none;
        std::size_t explanation = 0;
    };

    /// That of a resource has the resource's own number.
    std::vector<Explanation> all{};
    IdVector<CardId, std::size_t> ofCard{};
    std::vector<Edge> edges{};
};

Explanations explainPicture(const Sharing& sharing, const View& view);

// In a file of its own.
std::vector<Explanation> explainResources(const Sharing& sharing, const View& view);

} // namespace rehearse
