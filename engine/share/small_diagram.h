#pragma once

#include "engine/review/review.h"

namespace rehearse {

/// The change as Mermaid, folded until it can be read in the column of a comment. Empty if no folding gets it there.
std::string smallDiagramOf(const Rehearsal& rehearsal, const Review& review);

} // namespace rehearse
