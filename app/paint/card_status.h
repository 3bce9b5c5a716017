#pragma once

#include "app/paint/scene.h"
#include "engine/view/progress.h"

namespace rehearse {

/// What a card has to tell at the scene's moment.
struct CardStatus {
    CardStatus(const Scene& scene, CardId id);

    /// How many of its nodes are in that state.
    std::size_t count(State wanted) const;
    /// Far out, it must not be lost among thousands.
    bool standsOut() const { return isSelected || state == State::Failed; }

    /// By node of the card.
    std::vector<Progress> progress;
    /// Of the card as a whole.
    State state = State::Unchanged;
    /// As `leadingChangeOf` gives it.
    const Change* leadingChange = nullptr;
    /// The pool whose capacity it shows, if any.
    const Capacity* pool = nullptr;
    /// All that it stands for is destroyed.
    bool isGone = false;
    /// The stage that has found an error in its text.
    std::optional<Stage> error;

    bool isSelected = false;
    /// Below 1, it fades towards the ground.
    double strength = 1;
};

} // namespace rehearse
