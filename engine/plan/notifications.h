#pragma once

#include "engine/plan/plan.h"

namespace rehearse {

/// Follows the plan's changes along the notify edges, and marks what is to be refreshed.
void planNotifications(const Model& model, const Graph& graph, Plan& plan);

/// Those that notify it if all goes well. A plan does not list these, since a class may notify a whole class.
std::vector<ResourceId> notifiersOf(const Graph& graph, const Plan& plan, ResourceId target);

} // namespace rehearse
