#pragma once

#include "engine/graph/loaded.h"
#include "engine/syntax/tree.h"

#include <map>

namespace rehearse {

/// The written blocks of an input, for what edits them. Each file is parsed once, when it is first asked for.
class WrittenSource {
public:
    explicit WrittenSource(Sources sources);

    const syntax::Body& bodyOf(FileId file);
    /// Null if none starts there.
    const syntax::Block* blockAt(SourceRange head);
    bool canPatch(const Loaded& loaded, FileId file);
    /// Null unless a patch can change it: it must be in native syntax, in the source folder, and not overridden.
    const syntax::Block* editableBlockOf(const Loaded& loaded, ResourceId resource);
    /// Those of the module that holds a file.
    std::vector<FileId> filesBeside(FileId file) const;
    /// Whether anything in its module names the block.
    bool isReferredTo(const syntax::Block& block);
    /// Null if the module of that file has no such local.
    const syntax::Expression* findLocal(FileId file, std::string_view name);

private:
    bool areInOneModule(FileId one, FileId other) const;
    bool isOverridden(const syntax::Block& block) const;

    Sources sources_;
    std::map<FileId, syntax::Body> bodies_;
    std::map<FileId, bool> canPatch_;
    std::vector<FileId> overrideFiles_;
};

} // namespace rehearse
