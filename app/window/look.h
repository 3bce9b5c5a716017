#pragma once

#include "app/paint/theme.h"

namespace rehearse {

/// Gives the application its icon, font, palette and style sheet.
const Theme& adoptLook(bool dark);

} // namespace rehearse
