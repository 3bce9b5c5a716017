#pragma once

#include "engine/model/model.h"

namespace rehearse {

/// Locals, variables and outputs can form a cycle with no resource on it. This makes a vertex of each of those, so that
/// the cycle is found, drawn and blocks what waits for it like any other.
void liftValueCycles(Model& model);

bool isValue(const Model& model, ResourceId id);
/// Of its resources, without those values.
std::size_t countWithoutValues(const Model& model);
std::size_t countWithoutValues(const Model& model, const std::vector<ResourceId>& vertices);

} // namespace rehearse
