#pragma once

#include "engine/readers/inputs.h"
#include <filesystem>

namespace rehearse::terragrunt {

/// What the terragrunt.hcl of a unit and its includes say.
struct Unit {
    struct Dependency {
        /// Nothing if its path is unknown.
        std::optional<std::filesystem::path> folder{};
        EdgeKind kind = EdgeKind::Implicit;
        Origin origin{};
        /// Those that the unit reads. An empty name stands for all.
        std::vector<std::string> outputsRead{};
    };

    std::string name{};
    FileId file = 0;
    /// Full paths, as are those of the dependencies.
    std::filesystem::path folder{};
    std::vector<std::filesystem::path> includedFiles{};
    /// Nothing if it is not a local path.
    std::optional<std::filesystem::path> sourceFolder{};
    bool namesASource = false;
    bool isExcluded = false;
    std::vector<Dependency> dependencies{};
    Value inputs{};
    Diagnostics diagnostics{};
};

/// The units among the files, in their order. A terragrunt.hcl that others only include is none.
std::vector<Unit> readUnits(const Reading& reading);

} // namespace rehearse::terragrunt
