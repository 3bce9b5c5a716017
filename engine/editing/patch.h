#pragma once

#include "engine/editing/edits.h"

namespace rehearse {

/// A change to the source of an input.
struct Patch {
    /// A block for the file moved.tf in the root folder of a side.
    struct RootBlock {
        std::string side{};
        std::string text{};
    };

    std::vector<Edit> edits{};
    std::vector<RootBlock> rootBlocks{};
    /// What is known to hold no secret, and so may stand around the changed lines of a diff.
    std::vector<SourceRange> quotable{};

    void add(const Patch& more);
};

/// A patch as edits alone, in the order that Edit asks for. The sources have an empty file for each that it adds.
struct PlacedPatch {
    Sources sources{};
    std::vector<Edit> edits{};
};

/// It leaves out the root blocks that are there already.
PlacedPatch place(const Loaded& loaded, const Patch& patch);

/// The folder in which `patch -p1` is to be run. Nothing if no source is at hand.
std::optional<std::string> findSourceFolder(const Loaded& loaded);
/// Relative to that folder. Nothing for a file outside it, or in a downloaded module.
std::optional<std::string> pathInSourceFolder(const Loaded& loaded, const std::string& path);

} // namespace rehearse
