#include "engine/readers/terragrunt/folders.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include <filesystem>
#include <map>

namespace rehearse::terragrunt {

namespace fs = std::filesystem;

bool isStackFile(std::string_view path) {
    return fs::path(path).filename() == "terragrunt.stack.hcl";
}

bool isUnitFile(std::string_view path) {
    return fs::path(path).filename() == "terragrunt.hcl" || isStackFile(path);
}

std::vector<UnitFile> findUnitFiles(const std::string& folder) {
    constexpr std::string_view skipped[] = {".terragrunt-cache", ".terraform", ".git"};
    std::map<std::string, std::string> units;
    std::map<std::string, std::string> plans;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (has(skipped, name))
            entry.disable_recursion_pending();
        if (!isUnitFile(name) && !name.starts_with("tfplan."))
            continue;
        const std::string unit = entry->path().lexically_relative(folder).parent_path().string();
        const std::string key = unit.empty() ? "." : unit;
        const std::string path = entry->path().lexically_normal().string();
        if (isUnitFile(name))
            units.emplace(isStackFile(name) ? key + "/" + name : key, path);
        else if (name == "tfplan.tfplan" || (name == "tfplan.json" && !plans.contains(key)))
            plans[key] = path;
    }
    std::vector<UnitFile> files;
    for (const auto& [unit, path] : units.empty() ? plans : units)
        files.push_back({unit, path});
    return files;
}

std::string sideOf(std::string_view unit) {
    return "plan[" + quote(unit) + "]";
}

} // namespace rehearse::terragrunt
