#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/json.h"
#include "engine/model/world.h"

namespace rehearse {

// The file of --save-state. Users keep these: docs/failure.md gives the format, and a change needs a new version.

std::string savedStateText(const World& world);
World readSavedState(Json root, const std::string& path, Diagnostics& diagnostics);

} // namespace rehearse
