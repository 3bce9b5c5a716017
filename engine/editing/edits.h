#pragma once

#include "engine/editing/written_source.h"

// Changes to a record's text that leave its comments and layout as they are.
namespace rehearse {

/// Replaces a range by a text, whose lines end in \n. With an empty range it only inserts.
/// In a list of edits the last in its file comes first, so applying them in order keeps the ranges right.
struct Edit {
    SourceRange range{};
    std::string text{};
};

/// Whether it is written in a record that could be read whole.
bool canEdit(const Loaded& loaded, ResourceId resource);
/// The first half of that, which is quick.
bool isWrittenInRecord(const Loaded& loaded, ResourceId resource);

/// Adds each `to` to the `linked` of its `from`, which must be editable.
std::vector<Edit> editsToLink(const Loaded& loaded, const std::vector<Arc>& links);
/// The same for many calls, which then parse each file once.
std::vector<Edit> editsToLink(const Loaded& loaded, const std::vector<Arc>& links, WrittenSource& source);
/// Adds a `requirement` block at the end of the file that declares `from`.
std::vector<Edit> editsToRequire(const Loaded& loaded, Arc requirement);

} // namespace rehearse
