#pragma once

#include "engine/graph/loaded.h"

// Source text and paths, made fit to leave the machine.

namespace rehearse {

/// A line of a diff, behind its sign. A value becomes "…", unless it is a truth value or names resources.
std::string lineWithoutValues(const std::string& line);

/// The text that makes a link. Of a record's expression, only the reference is left.
std::string originWithoutValues(const Loaded& loaded, const Origin& origin);

/// "main.tf:12"
std::string placeWithoutFolder(const Sources& sources, SourceRange where);

} // namespace rehearse
