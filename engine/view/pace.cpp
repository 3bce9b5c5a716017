#include "engine/view/pace.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace rehearse {
namespace {

constexpr double travelTime = 0.45;
constexpr double shortestStretch = 0.5;
constexpr double longestStretch = 2.0;
constexpr double longestPlayback = 30;

} // namespace

Pace::Pace(const Trace& trace) : roundEnds_(trace.roundEnds) {
    std::map<double, bool> startsWork{{0, false}};
    for (const Run& run : trace.runs)
        if (run.ran()) {
            startsWork[run.start] = run.start > 0;
            startsWork.emplace(run.end, false);
            startsWork.emplace(run.undoEnd, false);
        }
    double longest = 0;
    for (auto next = std::next(startsWork.begin()); next != startsWork.end(); ++next)
        longest = std::max(longest, next->first - std::prev(next)->first);
    for (auto next = std::next(startsWork.begin()); next != startsWork.end(); ++next) {
        const Knot last = knots_.back();
        const double arrives =
            last.leaves + std::lerp(shortestStretch, longestStretch, std::sqrt((next->first - last.seconds) / longest));
        knots_.push_back(
            {next->first, arrives, arrives + (next->second && std::next(next) != startsWork.end() ? travelTime : 0)});
    }
    const double scale = length() > longestPlayback ? longestPlayback / length() : 1;
    for (Knot& knot : knots_)
        knot = {knot.seconds, knot.arrives * scale, knot.leaves * scale};
}

double Pace::secondsAt(double position) const {
    const auto next = std::ranges::lower_bound(knots_, position, {}, &Knot::leaves);
    if (next == knots_.end() || next == knots_.begin() || position >= next->arrives)
        return (next == knots_.end() ? knots_.back() : *next).seconds;
    const Knot& last = *std::prev(next);
    return std::lerp(last.seconds, next->seconds, (position - last.leaves) / (next->arrives - last.leaves));
}

double Pace::positionOf(double seconds) const {
    const auto next = std::ranges::lower_bound(knots_, seconds, {}, &Knot::seconds);
    if (next == knots_.end() || next == knots_.begin())
        return next == knots_.end() ? length() : 0;
    const Knot& last = *std::prev(next);
    return std::lerp(last.leaves, next->arrives, (seconds - last.seconds) / (next->seconds - last.seconds));
}

double Pace::travel(double seconds, double position) const {
    const auto knot = std::ranges::lower_bound(knots_, seconds, {}, &Knot::seconds);
    return knot == knots_.end() ? -1 : 1 - (knot->leaves - position) / travelTime;
}

std::size_t Pace::phaseAt(double seconds) const {
    const auto next = std::ranges::lower_bound(knots_, seconds, {}, &Knot::seconds);
    return 2 * static_cast<std::size_t>(next - knots_.begin()) +
           (next != knots_.end() && next->seconds == seconds ? 1 : 0);
}

double Pace::nextStop(double seconds) const {
    const auto next = std::ranges::upper_bound(roundEnds_, seconds);
    return next == roundEnds_.end() ? knots_.back().seconds : *next;
}

double Pace::previousStop(double seconds) const {
    const auto next = std::ranges::lower_bound(roundEnds_, seconds);
    return next == roundEnds_.begin() ? 0 : *std::prev(next);
}

int Pace::roundAt(double seconds) const {
    if (seconds <= 0 || roundEnds_.empty())
        return -1;
    const auto later = std::ranges::upper_bound(roundEnds_, seconds);
    const bool justEnded = later == roundEnds_.end() || (later != roundEnds_.begin() && *std::prev(later) == seconds);
    return static_cast<int>(later - roundEnds_.begin()) - (justEnded ? 1 : 0);
}

} // namespace rehearse
