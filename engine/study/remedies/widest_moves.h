#pragma once

#include "engine/study/remedies/pairing.h"

namespace rehearse::mending {

/// What one `moved` block says: a module, a resource or an instance, with the moves that it stands for.
struct WideMove {
    std::string from{};
    std::string to{};
    std::vector<Move> moves{};
};

/// The fewest blocks that make these moves and no others. A move that the tool would refuse is left out.
std::vector<WideMove> widen(const Model& model, const std::vector<Move>& moves);

} // namespace rehearse::mending
