#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/json.h"
#include "engine/model/model.h"

namespace rehearse::puppet {

/// Unless `inSync`, the machine is fresh and every resource is to be corrected.
Model readModel(Json root, bool inSync, Diagnostics& diagnostics);

} // namespace rehearse::puppet
