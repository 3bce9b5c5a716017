#pragma once

#include "engine/base/diagnostic.h"
#include <functional>
#include <map>

namespace rehearse {

/// The bytes of each entry, by its name.
using ZipEntries = std::map<std::string, std::string>;

/// Empty if the bytes do not start as a zip does.
std::string_view firstEntryOfZip(std::string_view bytes);

/// Unpacks the wanted entries in memory. Nothing if the zip is damaged or past a limit, which is reported.
std::optional<ZipEntries> unzip(std::string_view bytes, const std::string& path,
                                const std::function<bool(std::string_view name)>& isWanted, Diagnostics& diagnostics);

/// `entry` is empty where the fault is in none.
Diagnostic describeDamage(const std::string& path, std::string_view entry, std::string_view fault);

} // namespace rehearse
