#pragma once

#include "engine/view/view.h"

namespace rehearse {

// The view as text for other tools. Arrows run from a dependency to what waits for it, as in the pictures.

std::string toDot(const Rehearsal& rehearsal, const View& view);
std::string toMermaid(const Rehearsal& rehearsal, const View& view);

/// With its usual settings, Mermaid draws an error in place of a large diagram.
void warnIfPastMermaidsLimits(const View& view, const std::string& diagram, Diagnostics& diagnostics);

} // namespace rehearse
