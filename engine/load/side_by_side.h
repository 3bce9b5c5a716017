#pragma once

#include "engine/readers/reading.h"

namespace rehearse {

/// One model with a group for each side.
Model sideBySide(std::vector<Side> sides, SideOrder order, Diagnostics& diagnostics);

} // namespace rehearse
