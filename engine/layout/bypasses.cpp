#include "engine/layout/bypasses.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace rehearse {
namespace {

constexpr double trackPitch = lineGap + waypointHeight;

struct Bypass {
    NodeId bundle = 0;
    Span span{};
};

/// By column: how far down anything reaches in it or to its right.
std::vector<double> findFloors(const View& view, const CardHeights& heights, const Placement& placement) {
    if (!view.frames.empty())
        return std::vector<double>(view.columnCount, placement.height);
    std::vector<double> floors(view.columnCount);
    for (const CardId card : view.cards.ids()) {
        double& floor = floors[view.cards[card].column];
        floor = std::max(floor, placement.cards[card] + heights[card] / 2);
    }
    for (NodeId bundle = 0; bundle < view.bundles.size(); ++bundle) {
        std::size_t column = spanOf(view, view.bundles[bundle]).first;
        for (const double y : placement.crossings[bundle]) {
            ++column;
            floors[column] = std::max(floors[column], y);
        }
    }
    for (std::size_t column = view.columnCount - 1; column > 0; --column)
        floors[column - 1] = std::max(floors[column - 1], floors[column]);
    return floors;
}

/// Level lines, one pitch apart. Bypasses take them from left to right.
class Tracks {
public:
    explicit Tracks(std::size_t count) {
        for (std::size_t track = 0; track < count; ++track)
            free_.insert(free_.end(), track);
    }

    /// The first that is free from that height down.
    double take(double wanted, const Span& span) {
        while (!takenUntil_.empty() && takenUntil_.begin()->first <= span.first)
            free_.insert(takenUntil_.extract(takenUntil_.begin()).mapped());
        const auto first = static_cast<std::size_t>(std::ceil(wanted / trackPitch));
        const std::size_t track = free_.extract(free_.lower_bound(first)).value();
        takenUntil_.emplace(span.last, track);
        return static_cast<double>(track) * trackPitch;
    }

private:
    std::set<std::size_t> free_;
    /// By column.
    std::multimap<std::size_t, std::size_t> takenUntil_;
};

} // namespace

void placeBypasses(const View& view, const CardHeights& heights, Placement& placement) {
    std::vector<Bypass> bypasses;
    for (NodeId bundle = 0; bundle < view.bundles.size(); ++bundle)
        if (const Span span = spanOf(view, view.bundles[bundle]); span.isBypass())
            bypasses.push_back({bundle, span});
    if (bypasses.empty())
        return;
    // Of two that start together the shorter lies above, so that it need not cross the longer to get off.
    std::ranges::stable_sort(bypasses, {}, [](const Bypass& one) { return std::pair(one.span.first, one.span.last); });

    constexpr double belowTheFloor = 2 * lineGap;
    const std::vector<double> floors = findFloors(view, heights, placement);
    const auto tracksBesideCards = static_cast<std::size_t>((floors.front() + belowTheFloor) / trackPitch) + 2;
    Tracks tracks(tracksBesideCards + bypasses.size());
    for (const auto& [bundle, span] : bypasses) {
        const double start = placement.cards[leftmostOf(view, *span.left)];
        const double y = tracks.take(std::max(start, floors[span.first + 1] + belowTheFloor), span);
        placement.crossings[bundle] = {y};
        placement.height = std::max(placement.height, y);
    }
}

} // namespace rehearse
