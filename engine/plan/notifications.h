#pragma once

#include "engine/plan/plan.h"

namespace rehearse {

/// Follows the plan's changes along the notify edges, and marks what is to be refreshed.
void planNotifications(const Model& model, const Graph& graph, Plan& plan);

} // namespace rehearse
