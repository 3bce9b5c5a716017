#pragma once

#include "engine/study/remedies/pairing.h"

namespace rehearse::mending {

/// What a resource comes to once some objects are moved, and what it reads of those is known.
struct Settled {
    ResourceId resource = none;
    /// The resource whose object it gets: its own, if it only echoed a move.
    ResourceId object = none;
    Fields after{};
    /// With none, there is nothing left to do to it.
    std::vector<FieldChange> differences{};
};

/// For each move that holds, and for each change that was only an echo of those.
std::vector<Settled> settleMoves(const Loaded& loaded, const std::vector<Move>& moves);

} // namespace rehearse::mending
