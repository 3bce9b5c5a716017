#include "engine/share/moments.h"

#include <cmath>

namespace rehearse {
namespace {

// In seconds of playback.
constexpr double shortestFrame = 0.08;
constexpr double restAtStart = 2;
constexpr double restAtEnd = 2.5;
constexpr double longestRestAtStep = 0.9;
constexpr double allRestsAtSteps = 9;

/// In seconds of the apply. Of too many, some are taken at even distances; the end is always among them.
std::vector<double> stopsOf(const Pace& pace, std::size_t most) {
    std::vector<double> all;
    for (const Step& step : pace.steps())
        all.push_back(step.seconds);
    if (!all.empty() && all.back() < pace.end())
        all.push_back(pace.end());
    if (all.size() <= most)
        return all;
    std::vector<double> some;
    for (std::size_t count = 1; count <= most; ++count)
        some.push_back(all[count * all.size() / most - 1]);
    return some;
}

} // namespace

std::vector<Moment> momentsOf(const Pace& pace, std::size_t most) {
    std::vector<Moment> moments{{.length = shortestFrame, .rest = restAtStart}};
    const std::vector<double> stops = stopsOf(pace, most);
    if (stops.empty())
        return moments;
    const double frame = std::max(shortestFrame, pace.length() / static_cast<double>(most - stops.size() + 1));
    const double rest = std::min(longestRestAtStep, allRestsAtSteps / static_cast<double>(stops.size()));

    double from = 0;
    for (const double stop : stops) {
        const double to = pace.positionOf(stop);
        const int parts = std::max(static_cast<int>((to - from) / frame), 1);
        const double length = std::max((to - from) / parts, shortestFrame);
        for (int part = 1; part < parts; ++part) {
            const double position = from + part * length;
            moments.push_back({.seconds = pace.secondsAt(position), .position = position, .length = length});
        }
        moments.push_back({.seconds = stop, .length = length, .rest = rest});
        from = to;
    }
    moments.back().rest = restAtEnd;
    return moments;
}

std::size_t mostMomentsOf(const Presentation& presentation) {
    // What a frame costs, in the time that it takes to look up how far one operation has come.
    constexpr std::size_t costOfCard = 40;
    constexpr std::size_t costOfAllFrames = 1'500'000;
    const View& view = presentation.view;
    const std::size_t drawn = view.cards.size() + view.bundles.size();
    const std::size_t cost = view.nodes.size() + presentation.rehearsal().operations.count() + costOfCard * drawn + 1;
    return std::clamp<std::size_t>(costOfAllFrames / cost, 24, 200);
}

} // namespace rehearse
