#pragma once

#include "app/paint/theme.h"

#include <optional>

namespace rehearse {

/// Gives the application its font, palette and style sheet. With no choice made, light or dark follows the desktop.
const Theme& adoptLook(std::optional<bool> dark);

} // namespace rehearse
