#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/json.h"
#include "engine/model/world.h"

namespace rehearse {

// The file of --save-state. Users keep these: docs/failure.md gives the format, and a change needs a new version.

bool isSavedState(Json root);
std::string savedStateText(const World& world);
World readSavedState(Json root, const std::string& path, Diagnostics& diagnostics);
/// It replaces only a saved state or an empty file, so that a slip cannot cost a record or a real state.
bool writeSavedState(const std::string& path, const World& world, const Sources& inputs, Diagnostics& diagnostics);

/// A saved state holds each unit, and those count as resources. False past the limit, which is reported.
bool fitsASavedState(const Model& model, Diagnostics& diagnostics);

} // namespace rehearse
