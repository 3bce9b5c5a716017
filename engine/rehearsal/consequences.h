#pragma once

#include "engine/rehearsal/rehearsal.h"

namespace rehearse {

/// Once the trace is known: reports each failure, and finds what was held up and which notifications were dropped.
void findConsequences(Rehearsal& rehearsal);

bool wasRefreshed(const Rehearsal& rehearsal, NodeId resource);

} // namespace rehearse
