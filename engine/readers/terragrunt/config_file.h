#pragma once

#include "engine/eval/hcl/evaluate.h"
#include "engine/readers/inputs.h"

namespace rehearse::terragrunt {

/// What the files that are read for one unit share.
struct UnitReading {
    Inputs& inputs;
    Diagnostics& diagnostics;
    hcl::ReadableFiles files;
    hcl::Effort effort{};
    /// Of `read_terragrunt_config`, by the file's path.
    std::map<std::string, Value> configs{};
};

/// One file of Terragrunt, as it is seen from a unit. Nothing in it is run, and it reads no environment.
class ConfigFile : public hcl::Scope {
public:
    /// Relative paths in it start from `unitFolder`.
    ConfigFile(FileId file, std::filesystem::path unitFolder, UnitReading& reading);

    struct Include {
        std::string label{};
        std::unique_ptr<ConfigFile> file{};
        /// Its blocks count as the unit's own.
        bool isMerged = true;
    };

    /// Only a unit's own file has any. One that cannot be found is reported.
    void readIncludes();
    const std::vector<Include>& includes() const { return includes_; }
    const syntax::Body& body() const { return body_; }
    const std::filesystem::path& path() const { return path_; }

    /// Null if the body lacks that argument, and unknown if it cannot be worked out.
    Value valueOf(const syntax::Body& body, std::string_view argument);

    Found find(const syntax::Expression& path) override;
    std::optional<Value> call(std::string_view function, hcl::Values arguments) override;

private:
    /// Nothing if the path leads to no file.
    std::optional<FileId> openOther(const Value& path) const;
    Value local(const std::string& name);
    /// As another file sees this one.
    Value exposed();
    Value findInParentFolders(hcl::Values arguments) const;
    Value readConfig(hcl::Values arguments);
    Value findRepositoryRoot() const;
    std::filesystem::path folderOfInclude(hcl::Values arguments) const;

    FileId file_;
    std::filesystem::path path_;
    std::filesystem::path unitFolder_;
    UnitReading& reading_;
    syntax::Body body_;
    std::vector<Include> includes_;
    hcl::Entries locals_;
};

/// Absolute, with no `..` and no slash at its end. As in Terragrunt, links are not followed.
std::filesystem::path fullPathOf(const std::filesystem::path& path);
/// As messages and the editor should name it: from the current folder, if the input was named so.
std::string spellLike(const std::string& input, const std::filesystem::path& path);

} // namespace rehearse::terragrunt
