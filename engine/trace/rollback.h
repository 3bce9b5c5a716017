#pragma once

#include "engine/trace/faults.h"
#include "engine/trace/trace.h"

namespace rehearse {

/// Undoes what can be undone of a summarised run that failed: one operation at a time, the last first.
void rollBack(const Operations& operations, const Faults& faults, Trace& trace);

} // namespace rehearse
