#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/json.h"
#include "engine/model/world.h"

namespace rehearse {

// The file of --save-state. Users keep these: docs/failure.md gives the format, and a change needs a new version.

std::string savedStateText(const World& world);
World readSavedState(Json root, const std::string& path, Diagnostics& diagnostics);
/// Of the inputs, it may replace only a saved state.
bool writeSavedState(const std::string& path, const World& world, const Sources& inputs, Diagnostics& diagnostics);

} // namespace rehearse
