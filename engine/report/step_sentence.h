#pragma once

#include "engine/rehearsal/rehearsal.h"
#include "engine/view/pace.h"

#include <optional>
#include <string>

namespace rehearse {

/// What a moment of the playback is, in words. A part that has nothing to tell is empty.
struct StepSentence {
    /// "Before the apply", "Round 2", "Undo 1", "Round 5, finished"
    std::string title{};
    /// "Created subnet.inner and 2 more."
    std::string ended{};
    /// "Next: create machine.web, which waited for subnet.inner."
    std::string next{};

    std::string text() const;
};

/// From the longest to the shortest: for a line that has no room for more.
enum class Naming { Several, One, CountsOnly };

/// With no time, it is about the moment before the apply.
StepSentence describeStep(const Rehearsal& rehearsal, const Pace& pace, std::optional<double> seconds,
                          Naming naming = Naming::Several);

/// The longest form with no more characters than that, or else the shortest.
StepSentence describeStepWithin(std::size_t characters, const Rehearsal& rehearsal, const Pace& pace,
                                std::optional<double> seconds);

} // namespace rehearse
