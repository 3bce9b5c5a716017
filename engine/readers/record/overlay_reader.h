#pragma once

#include "engine/model/overlay.h"
#include "engine/readers/record/settings.h"

namespace rehearse::record {

/// Reads the `behavior`, `pool`, `what_if`, `requirement` and `apply` blocks.
Overlay readOverlay(const Sources& sources, const std::vector<syntax::Block>& blocks, Settings& settings);

} // namespace rehearse::record
