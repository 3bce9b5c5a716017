#pragma once

#include "engine/share/brief.h"

namespace rehearse {

/// The changes by module, the riskiest first, as the lines of a diff.
struct ChangeList {
    std::vector<std::string> lines{};
    /// All of them, and those that have no line of their own.
    std::size_t changes = 0;
    std::size_t unnamed = 0;
};

/// Modules get at most `mostLines` headings, and their changes as many lines again.
ChangeList listChanges(const Sharing& sharing, std::size_t mostLines);

} // namespace rehearse
