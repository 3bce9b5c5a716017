#pragma once

#include "engine/base/diagnostic.h"

#include <optional>
#include <span>
#include <string>

namespace rehearse {

/// The bytes of a file, or of standard input for "-".
std::optional<std::string> readFile(const std::string& path, Diagnostics& diagnostics);

/// Writes the file whole or not at all.
bool writeFile(const std::string& path, std::string_view bytes, Diagnostics& diagnostics);
/// The same for what is made from some inputs, none of which it may replace.
bool writeOutput(const std::string& path, std::string_view bytes, const Sources& inputs, Diagnostics& diagnostics);
using ByteParts = std::span<const std::string_view>;
bool writeOutput(const std::string& path, ByteParts parts, const Sources& inputs, Diagnostics& diagnostics);
/// The input that lies at a path, by whatever name.
std::optional<FileId> findAmong(const Sources& inputs, const std::string& path);

Diagnostic fileTooLarge(const std::string& path);

} // namespace rehearse
