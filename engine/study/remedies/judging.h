#pragma once

#include "engine/study/remedies/remedy.h"

namespace rehearse::mending {

/// What a change of the model has done to its review. Objects are followed through their moves.
struct Difference {
    /// A sentence about some resources, such as a cost.
    struct Said {
        std::vector<std::string> addresses{};
        std::string sentence{};
        bool tellsOfAPoolStillDown = false;
    };

    std::vector<Remedy::Removed> removed{};
    /// Each rules the change out. One without addresses is about the whole.
    std::vector<Said> harms{};
    std::vector<Said> costs{};
    bool opensACycle = false;
};

Difference compareRuns(const Rehearsal& before, const Review& reviewBefore, const Reviewed& after);

} // namespace rehearse::mending
