#pragma once

#include "engine/model/seconds_range.h"
#include "engine/trace/faults.h"
#include "engine/trace/trace.h"

#include <functional>

namespace rehearse {

/// When operations that are ready get to start.
struct Scheduling {
    static constexpr std::size_t noLimit = 0;

    Schedule schedule = Schedule::Rounds;
    std::size_t parallelism = noLimit;
    /// Breaks ties at random instead of by the order of declaration.
    std::optional<std::uint64_t> shuffle{};
    /// An operation that starts beside n others takes 1 + contention·n² times as long.
    double contention = 0;
    /// Under a limit, other ways to break the ties are played too, for the range of what may happen.
    bool triesOtherOrders = true;
};

/// Runs the operations against a virtual clock.
Trace schedule(const Operations& operations, const Scheduling& scheduling, const Faults& faults = {});

/// Plays the other ways of breaking ties, as many as stay instant. There are none where ties do not matter.
void playOtherOrders(const Operations& operations, Scheduling scheduling, const Faults& faults,
                     const std::function<void(Trace::Runs)>& take);

/// How long an apply that took `seconds` can take, over other ways of breaking ties.
SecondsRange measureSpread(const Operations& operations, const Scheduling& scheduling, const Faults& faults,
                           double seconds);

} // namespace rehearse
