#pragma once

#include "engine/base/diagnostic.h"
#include "engine/model/step_list.h"

namespace rehearse {

StepList readStepList(const Sources& sources, FileId file, Diagnostics& diagnostics);

} // namespace rehearse
