#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rehearse::terragrunt {

struct UnitFile {
    /// Its folder's path below the opened one, or ".".
    std::string unit{};
    std::string path{};
};

/// That of a unit, or of a stack, from which Terragrunt generates units.
bool isUnitFile(std::string_view path);
bool isStackFile(std::string_view path);

/// The terragrunt.hcl of each unit in or below the folder. Where there is none, the plan that `run --all` wrote for
/// each. By name.
std::vector<UnitFile> findUnitFiles(const std::string& folder);

/// What stands before each address of that unit.
std::string sideOf(std::string_view unit);

} // namespace rehearse::terragrunt
