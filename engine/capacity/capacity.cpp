#include "engine/capacity/capacity.h"

#include <algorithm>
#include <map>

namespace rehearse {
namespace {

using Steps = std::map<double, int>;

/// By how much the tally moves at each time.
Steps movesOf(const Tally& tally, const Operations& operations, const Trace& trace) {
    Steps moves;
    for (const Tally::Shift& shift : tally.shifts) {
        const Run& run = trace.runs[shift.operation];
        const bool tookEffect = run.outcome == Outcome::Applied || run.outcome == Outcome::RolledBack;
        const bool standsWhileItRuns = run.ran() && !shift.atEnd && shift.by > 0;
        if (tookEffect || standsWhileItRuns)
            moves[shift.atEnd ? run.end : run.start] += shift.by;
        if (standsWhileItRuns && run.outcome == Outcome::Failed)
            moves[run.end] -= shift.by;
        if (run.outcome == Outcome::RolledBack) // A new copy stops serving as its destroy starts.
            moves[shift.atEnd && operations.list[shift.operation].verb == Verb::Create ? run.undoStart : run.undoEnd] -=
                shift.by;
    }
    return moves;
}

int plannedEnd(const Tally& tally) {
    int level = tally.initial;
    for (const Tally::Shift& shift : tally.shifts)
        level += shift.by;
    return level;
}

struct Totals {
    int before = 0;
    int wanted = 0;
    Steps moves{};
};

/// Adds the least of the tallies, over time, to the totals.
void addLeast(std::span<const Tally> tallies, const Operations& operations, const Trace& trace, Totals& totals) {
    std::vector<int> levels;
    std::map<double, std::vector<std::pair<std::size_t, int>>> events;
    int wanted = plannedEnd(tallies[0]);
    for (const Tally& tally : tallies) {
        for (const auto& [at, by] : movesOf(tally, operations, trace))
            events[at].emplace_back(levels.size(), by);
        levels.push_back(tally.initial);
        wanted = std::min(wanted, plannedEnd(tally));
    }
    int least = std::ranges::min(levels);
    totals.before += least;
    totals.wanted += wanted;
    for (const auto& [at, moves] : events) {
        for (const auto& [tally, by] : moves)
            levels[tally] += by;
        totals.moves[at] += std::ranges::min(levels) - least;
        least = std::ranges::min(levels);
    }
}

void findLosses(Capacity& capacity, double seconds) {
    for (std::size_t i = 0; i < capacity.timeline.size(); ++i) {
        const Capacity::Point& point = capacity.timeline[i];
        const double until =
            i + 1 < capacity.timeline.size() ? capacity.timeline[i + 1].at : std::max(seconds, point.at);
        capacity.mostStanding = std::max(capacity.mostStanding, point.standing);
        capacity.leastServing = i == 0 ? point.serving : std::min(capacity.leastServing, point.serving);
        if (point.serving >= capacity.full || until <= point.at)
            continue;
        (point.serving == 0 ? capacity.secondsZero : capacity.secondsDegraded) += until - point.at;
        Capacity::Loss* last = capacity.losses.empty() ? nullptr : &capacity.losses.back();
        if (last && last->to == point.at && (last->least == 0) == (point.serving == 0))
            *last = {last->from, until, std::min(last->least, point.serving)};
        else
            capacity.losses.push_back({point.at, until, point.serving});
    }
}

Capacity measure(const PoolWiring& pool, const Operations& operations, const Trace& trace) {
    Totals serving;
    Totals standing;
    Totals existence;
    addLeast({&pool.existence, 1}, operations, trace, existence);
    for (const PoolWiring::Unit& unit : pool.units) {
        addLeast(unit.serving, operations, trace, serving);
        addLeast({&unit.standing, 1}, operations, trace, standing);
    }
    Capacity capacity{pool.name, pool.kind};
    capacity.full = existence.before > 0 && existence.wanted > 0 ? std::min(serving.before, serving.wanted) : 0;
    capacity.mostStanding = standing.before;

    Steps times{{0, 0}};
    for (const Totals* totals : {&serving, &standing, &existence})
        times.insert(totals->moves.begin(), totals->moves.end());
    for (const auto& [at, unused] : times) {
        for (Totals* totals : {&serving, &standing, &existence})
            totals->before += totals->moves[at];
        const Capacity::Point point{at, existence.before > 0 ? serving.before : 0, standing.before};
        if (capacity.timeline.empty() || point.serving != capacity.timeline.back().serving ||
            point.standing != capacity.timeline.back().standing)
            capacity.timeline.push_back(point);
    }
    capacity.servingAtEnd = capacity.timeline.back().serving;
    findLosses(capacity, trace.withUndos());
    return capacity;
}

} // namespace

const Capacity::Point& Capacity::at(double seconds) const {
    return *(std::ranges::upper_bound(timeline, std::max(seconds, 0.0), {}, &Point::at) - 1);
}

std::vector<Capacity> measureCapacity(const Operations& operations, const Trace& trace) {
    std::vector<Capacity> pools;
    for (const PoolWiring& wiring : operations.pools) {
        pools.push_back(measure(wiring, operations, trace));
        pools.back().wiring = pools.size() - 1;
    }
    // An outage before a dip; a pool that serves traffic before one that is only implied; then the longest.
    std::ranges::stable_sort(pools, std::greater<>(), [](const Capacity& pool) {
        return std::tuple(pool.endsDown(), pool.secondsZero > 0, pool.losesCapacity(), pool.timeline.size() > 1,
                          pool.kind < Pool::Kind::Block, pool.secondsZero, pool.secondsDegraded);
    });
    return pools;
}

} // namespace rehearse
