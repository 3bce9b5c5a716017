#pragma once

#include "engine/editing/patch.h"

namespace rehearse {

/// A run of changed lines in one file, with a few around them.
struct Hunk {
    struct Line {
        /// ' ', '-' or '+'.
        char sign = ' ';
        /// With its line end, if it has one.
        std::string text{};

        /// For people: with its sign, and without tabs or its end.
        std::string shown() const;
    };

    /// Relative to the source folder.
    std::string path{};
    bool isOfNewFile = false;
    /// How many lines of the old file lie before it.
    std::size_t linesBefore = 0;
    std::vector<Line> lines{};

    /// "main.tf:12", at its first changed line, or "moved.tf, a new file".
    std::string describePlace() const;
    /// For a narrow place: the changed lines that are not blank, without the indentation that they share.
    std::vector<Line> changesInBrief() const;
};

/// Empty if the source is as the patch would make it.
std::vector<Hunk> hunksOf(const Loaded& loaded, const Patch& patch);
/// For `patch -p1` and `git apply`.
std::string unifiedDiff(const std::vector<Hunk>& hunks);

} // namespace rehearse
