#pragma once

#include "engine/model/change.h"
#include "engine/readers/secrets.h"
#include "engine/readers/terraform/state.h"

namespace rehearse::terraform {

/// All that a plan marks as sensitive: in its changes, states, outputs and variables.
void addSecretsOfPlan(Json plan, Secrets& secrets);
/// The same for a state, in any of its forms.
void addSecretsOfState(Json state, const std::vector<StateObject>& objects, Secrets& secrets);

/// Of one entry of `resource_changes`, secrets included.
std::uint64_t digestOfValues(Json entry);

/// Fills in `backup` and `keptName` from one entry's `change`.
void noteHazards(std::string_view type, Json values, Change& change);

} // namespace rehearse::terraform
