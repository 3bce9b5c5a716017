#pragma once

#include "engine/rehearsal/rehearsal.h"

namespace rehearse::mending {

/// One object under two addresses.
struct Move {
    ResourceId from = none;
    ResourceId to = none;
    /// Nothing but equal values speaks for it, so it holds only if they all turn out equal.
    bool restsOnValues = false;
};

/// Finds, for the objects of `olds`, the `news` that ask for the same thing. Where several fit, there is no move.
/// It takes time in proportion to their number.
std::vector<Move> pairUp(const Rehearsal& rehearsal, const std::vector<ResourceId>& olds,
                         const std::vector<ResourceId>& news);

} // namespace rehearse::mending
