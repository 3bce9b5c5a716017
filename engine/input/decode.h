#pragma once

#include "engine/base/diagnostic.h"

#include <optional>
#include <string>

namespace rehearse {

/// Unpacks gzip, and turns UTF-16 into UTF-8 without a BOM. Binary data comes back as it is. Any other text that is not
/// UTF-8 is read as Windows-1252, and `firstStray` is then set to where in the result its first such byte is.
std::optional<std::string> decode(std::string bytes, const std::string& path, Diagnostics& diagnostics,
                                  std::optional<std::size_t>* firstStray = nullptr);

bool isBinary(std::string_view decoded);

/// Removes the colour and cursor codes of a terminal.
std::string withoutTerminalCodes(std::string text);

} // namespace rehearse
