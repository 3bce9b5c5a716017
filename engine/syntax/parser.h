#pragma once

#include "engine/base/diagnostic.h"
#include "engine/syntax/scanner.h"
#include "engine/syntax/tree.h"

namespace rehearse::syntax {

/// Parses a whole file. After an error it goes on with the next field or block, so the tree holds all that could be
/// read.
Body parseFile(const Sources& sources, FileId file, Dialect dialect, Diagnostics& diagnostics);

} // namespace rehearse::syntax
