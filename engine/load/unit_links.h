#pragma once

#include "engine/readers/reading.h"

namespace rehearse {

/// Gives the joined model the order between its units. Each has a start and an end, so that n resources waiting for m
/// take n + m links. Only its first resources wait for the start, and the end only for its last.
void linkUnits(const std::vector<Side>& sides, SideOrder order, Model& whole);

} // namespace rehearse
