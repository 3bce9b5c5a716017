#pragma once

#include "engine/layout/placement.h"

namespace rehearse {

/// Gives each bypass the one height at which it crosses all of its columns: below what lies in those, and as level with
/// its start as that allows. It comes last, when nothing else moves any more.
void placeBypasses(const View& view, const CardHeights& heights, Placement& placement);

} // namespace rehearse
