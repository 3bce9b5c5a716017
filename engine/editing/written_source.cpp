#include "engine/editing/written_source.h"

#include "engine/base/text.h"
#include "engine/editing/patch.h"
#include "engine/syntax/parser.h"

#include <filesystem>

namespace rehearse {
namespace {

bool isInNativeSyntax(const SourceFile& file) {
    return file.dialect && !lowered(file.path).ends_with(".json");
}

} // namespace

WrittenSource::WrittenSource(Sources sources) : sources_(std::move(sources)) {
    for (FileId file = 0; file < sources_.size(); ++file)
        if (contains(std::filesystem::path(sources_[file].path).filename().string(), "override.t"))
            overrideFiles_.push_back(file);
}

const syntax::Body& WrittenSource::bodyOf(FileId file) {
    const auto [entry, isNew] = bodies_.try_emplace(file);
    Diagnostics ignored;
    if (isNew && isInNativeSyntax(sources_[file]))
        entry->second = syntax::parseFile(sources_, file, *sources_[file].dialect, ignored);
    return entry->second;
}

const syntax::Block* WrittenSource::blockAt(SourceRange head) {
    const std::vector<syntax::Block>& blocks = bodyOf(head.file).blocks;
    const auto block =
        std::ranges::lower_bound(blocks, head.begin, {}, [](const syntax::Block& one) { return one.range.begin; });
    return block != blocks.end() && block->range.begin == head.begin ? &*block : nullptr;
}

bool WrittenSource::canPatch(const Loaded& loaded, FileId file) {
    const auto [entry, isNew] = canPatch_.try_emplace(file);
    if (isNew)
        entry->second = sources_[file].canBePatched() && pathInSourceFolder(loaded, sources_[file].path);
    return entry->second;
}

const syntax::Block* WrittenSource::editableBlockOf(const Loaded& loaded, ResourceId resource) {
    const std::optional<SourceRange>& head = loaded.model.resources[resource].where;
    if (!head || loaded.model.resources[resource].synthetic)
        return nullptr;
    if (!canPatch(loaded, head->file))
        return nullptr;
    const syntax::Block* block = blockAt(*head);
    return block && !isOverridden(*block) ? block : nullptr;
}

bool WrittenSource::areInOneModule(FileId one, FileId other) const {
    const auto folderOf = [&](FileId file) { return std::filesystem::path(sources_[file].path).parent_path(); };
    return sources_[one].dialect == sources_[other].dialect && folderOf(one) == folderOf(other);
}

std::vector<FileId> WrittenSource::filesBeside(FileId file) const {
    std::vector<FileId> files;
    for (FileId other = 0; other < sources_.size(); ++other)
        if (areInOneModule(file, other))
            files.push_back(other);
    return files;
}

bool WrittenSource::isOverridden(const syntax::Block& block) const {
    const auto overridesIt = [&](FileId file) {
        return file != block.range.file && areInOneModule(file, block.range.file) &&
               contains(sources_[file].text, block.labels.back().text);
    };
    return std::ranges::any_of(overrideFiles_, overridesIt);
}

bool WrittenSource::isReferredTo(const syntax::Block& block) {
    const std::string& type = block.labels[0].text;
    const std::string& name = block.labels[1].text;
    bool isNamed = false;
    for (const FileId file : filesBeside(block.range.file)) {
        if (!isInNativeSyntax(sources_[file]) && contains(sources_[file].text, join({type, name}, ".")))
            return true;
        syntax::forEachPath(bodyOf(file), [&](const syntax::Expression& path) {
            const std::vector<std::string_view> names = syntax::leadingNames(path);
            isNamed = isNamed || (names.size() > 1 && names[0] == type && names[1] == name);
        });
    }
    return isNamed;
}

const syntax::Expression* WrittenSource::findLocal(FileId file, std::string_view name) {
    for (const FileId other : filesBeside(file))
        for (const syntax::Block& block : bodyOf(other).blocks)
            if (block.keyword.text == "locals" && block.body.find(name))
                return block.body.find(name);
    return nullptr;
}

} // namespace rehearse
