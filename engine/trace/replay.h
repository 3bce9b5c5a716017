#pragma once

#include "engine/model/apply_log.h"
#include "engine/trace/trace.h"

namespace rehearse {

/// A real apply, in the same shape as a simulated one.
struct Replay {
    Operations operations{};
    Trace trace{};
};

/// The trace of what a log tells, over the planned operations. These get their measured durations, and are joined by
/// any that the log has more often than planned.
Replay replay(const ApplyLog& log, const Model& model, const Graph& graph, const Plan& plan, Operations operations,
              Diagnostics& diagnostics);

/// Gives each failure the log's own words for it, which may quote a value.
void quoteLoggedErrors(const ApplyLog& log, Diagnostics& diagnostics);

} // namespace rehearse
