#include "engine/editing/patch.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <filesystem>
#include <map>
#include <set>

namespace rehearse {
namespace {

namespace fs = std::filesystem;

fs::path wholePathOf(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute("." / path / ".", ignored).lexically_normal().parent_path();
}

fs::path commonFolderOf(fs::path folder, const fs::path& other) {
    while (wholePathOf(other).lexically_relative(wholePathOf(folder)).string().starts_with(".."))
        folder = wholePathOf(folder).parent_path();
    return folder;
}

FileId findOrAdd(Sources& sources, const std::string& path) {
    for (FileId file = 0; file < sources.size(); ++file)
        if (sources[file].path == path)
            return file;
    return sources.add(path, "", /*quotable=*/true, Dialect::Hcl);
}

/// Units that share their source ask for the same blocks.
void dropRepeats(std::vector<std::string>& blocks) {
    std::set<std::string> seen;
    std::erase_if(blocks, [&](const std::string& block) { return !seen.insert(block).second; });
}

void addRootBlocks(const std::string& folder, std::vector<std::string> blocks, PlacedPatch& placed) {
    const FileId file = findOrAdd(placed.sources, (fs::path(folder) / "moved.tf").lexically_normal().string());
    dropRepeats(blocks);
    std::string present = placed.sources[file].text;
    const auto end = static_cast<std::uint32_t>(present.size());
    std::erase(present, '\r');
    std::erase_if(blocks, [&](const std::string& block) { return contains(present, block); });
    if (blocks.empty())
        return;
    std::string gap;
    if (!present.empty())
        gap = present.ends_with('\n') ? "\n" : "\n\n";
    placed.edits.push_back({{file, end, end}, gap + join(blocks, "\n")});
}

bool holdsARecord(const Sources& sources) {
    for (FileId file = 0; file < sources.size(); ++file)
        if (sources[file].dialect == Dialect::Record)
            return true;
    return false;
}

} // namespace

void Patch::add(const Patch& more) {
    append(edits, more.edits);
    append(rootBlocks, more.rootBlocks);
    append(quotable, more.quotable);
}

PlacedPatch place(const Loaded& loaded, const Patch& patch) {
    PlacedPatch placed{.sources = loaded.sources, .edits = patch.edits};
    std::map<std::string, std::vector<std::string>> blocksByFolder;
    for (const Patch::RootBlock& block : patch.rootBlocks)
        blocksByFolder[loaded.model.rootOf(block.side).folder.value_or("")].push_back(block.text);
    for (auto& [folder, blocks] : blocksByFolder)
        addRootBlocks(folder, std::move(blocks), placed);
    std::ranges::stable_sort(placed.edits, std::greater<>(), &Edit::range);
    const auto isSameEdit = [](const Edit& a, const Edit& b) { return a.range == b.range && a.text == b.text; };
    placed.edits.erase(std::unique(placed.edits.begin(), placed.edits.end(), isSameEdit), placed.edits.end());
    return placed;
}

std::optional<std::string> findSourceFolder(const Loaded& loaded) {
    std::optional<fs::path> folder;
    for (const Root& root : loaded.model.roots)
        if (root.folder)
            folder = commonFolderOf(folder.value_or(*root.folder), *root.folder);
    if (folder)
        return folder->string();
    // Each remedy asks, so a large plan is not searched for what it cannot hold.
    if (!holdsARecord(loaded.sources))
        return std::nullopt;
    for (const ResourceId id : loaded.model.resources.ids())
        if (isWrittenInRecord(loaded, id))
            return fs::path(loaded.sources[loaded.model.resources[id].where->file].path).parent_path().string();
    return std::nullopt;
}

std::optional<std::string> pathInSourceFolder(const Loaded& loaded, const std::string& path) {
    const fs::path folder = wholePathOf(findSourceFolder(loaded).value_or(""));
    const fs::path inside = wholePathOf(path).lexically_relative(folder);
    if (path == "-" || has(inside, "..") || has(inside, ".terraform"))
        return std::nullopt;
    return inside.string();
}

} // namespace rehearse
