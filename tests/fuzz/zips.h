#pragma once

#include "engine/input/zip.h"

namespace rehearse::test {

ZipEntries entriesOfZip(const std::string& bytes);
/// With `tfplan` first, as in a saved plan.
std::string zipOf(const ZipEntries& entries);

} // namespace rehearse::test
