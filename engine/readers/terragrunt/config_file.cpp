#include "engine/readers/terragrunt/config_file.h"
#include "engine/base/containers.h"
#include "engine/syntax/parser.h"
#include <fmt/format.h>

namespace rehearse::terragrunt {

namespace fs = std::filesystem;

fs::path fullPathOf(const fs::path& path) {
    std::error_code ignored;
    const fs::path full = fs::absolute(path.empty() ? "." : path, ignored).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

std::string spellLike(const std::string& input, const fs::path& path) {
    return fs::path(input).is_absolute() ? path.string() : path.lexically_relative(fullPathOf(".")).string();
}

ConfigFile::ConfigFile(FileId file, fs::path unitFolder, UnitReading& reading)
    : file_(file), path_(fullPathOf(reading.inputs.sources()[file].path)), unitFolder_(std::move(unitFolder)),
      reading_(reading), body_(syntax::parseFile(reading.inputs.sources(), file, Dialect::Hcl, reading.diagnostics)) {}

Value ConfigFile::valueOf(const syntax::Body& body, std::string_view argument) {
    const syntax::Expression* expression = body.find(argument);
    return expression ? hcl::evaluateOrUnknown(*expression, {this, reading_.effort, &reading_.files}) : Value();
}

std::optional<FileId> ConfigFile::openOther(const Value& path) const {
    if (!path.text())
        return std::nullopt;
    const std::string spelled =
        spellLike(reading_.inputs.sources()[file_].path, fullPathOf(unitFolder_ / *path.text()));
    return reading_.inputs.isPresent(spelled) ? reading_.inputs.openSource(spelled, /*quotable=*/true) : std::nullopt;
}

void ConfigFile::readIncludes() {
    for (const syntax::Block& block : body_.blocks) {
        if (block.keyword.text != "include")
            continue;
        const std::optional<FileId> file = openOther(valueOf(block.body, "path"));
        if (!file) {
            reading_.diagnostics.push_back(makeWarning(
                Stage::Graph, Code::IncompleteGraph,
                "the file of this include cannot be found, so what it adds is missing",
                "Its path must lead to a file, and need no command or environment variable.", block.keyword.range));
            continue;
        }
        includes_.push_back({.label = block.labels.empty() ? "" : block.labels[0].text,
                             .file = std::make_unique<ConfigFile>(*file, unitFolder_, reading_),
                             .isMerged = valueOf(block.body, "merge_strategy") != Value("no_merge")});
    }
}

Value ConfigFile::local(const std::string& name) {
    const auto [entry, isNew] =
        locals_.try_emplace(name, hcl::unknownBecauseOf(hcl::Refusal{"locals that refer to each other in a circle"}));
    if (!isNew)
        return entry->second;
    for (const syntax::Block& block : body_.blocks)
        if (block.keyword.text == "locals" && block.body.find(name))
            return entry->second = valueOf(block.body, name);
    locals_.erase(entry);
    throw hcl::Refusal{fmt::format("a reference to local.{}, which is not declared", name)};
}

Value ConfigFile::exposed() {
    hcl::Entries locals;
    for (const syntax::Block& block : body_.blocks)
        if (block.keyword.text == "locals")
            for (const syntax::Attribute& attribute : block.body.attributes)
                locals[attribute.name.text] = local(attribute.name.text);
    return hcl::makeOpen({{"locals", hcl::makeMap(locals)}}, hcl::unknownBecauseOf(path_.filename().string()));
}

hcl::Scope::Found ConfigFile::find(const syntax::Expression& path) {
    const std::vector<std::string_view> names = syntax::leadingNames(path);
    if (names[0] == "local" && names.size() > 1)
        return {local(std::string(names[1])), 1};
    if (names[0] == "dependency" && names.size() > 1)
        return {hcl::unknownBecauseOf(fmt::format("dependency.{}.outputs", names[1])), 1};
    for (const Include& include : includes_) {
        if (names[0] == "include" && include.label.empty())
            return {include.file->exposed(), 0};
        if (names[0] == "include" && names.size() > 1 && names[1] == include.label)
            return {include.file->exposed(), 1};
    }
    return {hcl::unknownBecauseOf(path.text), 0};
}

Value ConfigFile::findInParentFolders(hcl::Values arguments) const {
    const std::string name = arguments.empty() ? "terragrunt.hcl" : hcl::textOf(arguments[0]);
    for (fs::path folder = unitFolder_; folder.has_relative_path();) {
        folder = folder.parent_path();
        if (std::error_code ignored; fs::exists(folder / name, ignored))
            return Value((folder / name).string());
    }
    if (arguments.size() < 2)
        throw hcl::Refusal{"a file that is in none of the parent folders"};
    return arguments[1];
}

Value ConfigFile::readConfig(hcl::Values arguments) {
    const std::optional<FileId> file = arguments.empty() ? std::nullopt : openOther(arguments[0]);
    if (!file && arguments.size() > 1)
        return arguments[1];
    if (!file)
        throw hcl::Refusal{"a file of Terragrunt that is not there"};
    const std::string& path = reading_.inputs.sources()[*file].path;
    const auto [entry, isNew] = reading_.configs.try_emplace(
        path, hcl::unknownBecauseOf(hcl::Refusal{"files that read each other in a circle"}));
    if (isNew)
        entry->second = ConfigFile(*file, fullPathOf(path).parent_path(), reading_).exposed();
    return entry->second;
}

Value ConfigFile::findRepositoryRoot() const {
    for (fs::path folder = unitFolder_; folder.has_relative_path(); folder = folder.parent_path())
        if (std::error_code ignored; fs::exists(folder / ".git", ignored))
            return Value(folder.string());
    return hcl::unknownBecauseOf("get_repo_root()");
}

/// In an included file it is that file's own.
fs::path ConfigFile::folderOfInclude(hcl::Values arguments) const {
    for (const Include& include : includes_)
        if (arguments.empty() || hcl::textOf(arguments[0]) == include.label)
            return include.file->path_.parent_path();
    return path_.parent_path();
}

std::optional<Value> ConfigFile::call(std::string_view function, hcl::Values arguments) {
    const bool takesAPath = function == "find_in_parent_folders" || function == "read_terragrunt_config";
    if (takesAPath && !arguments.empty() && arguments[0].unknown())
        return hcl::unknownFrom(arguments[0]);
    if (function == "find_in_parent_folders")
        return findInParentFolders(arguments);
    if (function == "read_terragrunt_config")
        return readConfig(arguments);
    if (function == "get_terragrunt_dir")
        return Value(unitFolder_.string());
    if (function == "get_parent_terragrunt_dir")
        return Value(folderOfInclude(arguments).string());
    if (function == "path_relative_to_include")
        return Value(unitFolder_.lexically_relative(folderOfInclude(arguments)).string());
    if (function == "path_relative_from_include")
        return Value(folderOfInclude(arguments).lexically_relative(unitFolder_).string());
    if (function == "get_repo_root")
        return findRepositoryRoot();
    return std::nullopt;
}

} // namespace rehearse::terragrunt
