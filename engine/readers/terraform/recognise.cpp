#include "engine/readers/terraform/recognise.h"

#include "engine/base/text.h"
#include "engine/input/folder.h"
#include "engine/input/opening.h"

#include "engine/input/zip.h"
#include "engine/readers/terraform/log_lines.h"
#include <algorithm>

namespace rehearse::terraform {
namespace {

const std::vector<std::string> sourceEndings{".tf", ".tofu", ".tf.json", ".tofu.json"};

bool containsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

/// The engines pass over OLD.TF.
std::vector<std::string> filesEndingExactly(const std::string& folder, const std::vector<std::string>& endings) {
    std::vector<std::string> paths = filesIn(folder, endings);
    std::erase_if(paths, [&](const std::string& path) {
        return std::ranges::none_of(endings, [&](const std::string& ending) { return path.ends_with(ending); });
    });
    return paths;
}

} // namespace

bool isPlan(Json root) {
    return root["resource_changes"] || root["planned_values"] || (root["format_version"] && root["configuration"]);
}

bool usesOpenTofusRegistry(Json root) {
    for (const auto& [key, provider] : root["configuration"]["provider_config"].members())
        if (provider["full_name"].text().starts_with("registry.opentofu.org/"))
            return true;
    return false;
}

bool isByTerraform(Json root) {
    return !usesOpenTofusRegistry(root) && (root["applyable"] || root["complete"]);
}

bool isState(Json root) {
    const bool isRaw = root["version"].number() && (root["lineage"] || root["serial"] || root["terraform_version"]);
    const bool isShown = root["format_version"] && (root["values"] || root.members().size() <= 2);
    return (isRaw || isShown) && !isEncrypted(root);
}

bool isEvent(Json root) {
    return static_cast<bool>(root["@level"]);
}

bool isEncrypted(Json root) {
    return root["encryption_version"] && root["encrypted_data"];
}

bool pointsToARemoteRun(Json root) {
    return static_cast<bool>(root["remote_plan_format"]);
}

bool isSavedPlan(std::string_view bytes) {
    return firstEntryOfZip(bytes) == "tfplan";
}

bool isSavedPlanOfOld(std::string_view bytes) {
    constexpr std::string_view magic = "tfplan";
    const bool hasVersionByte = bytes.size() > magic.size() && static_cast<unsigned char>(bytes[magic.size()]) < '\t';
    return bytes.starts_with(magic) && hasVersionByte;
}

bool startsLikeDot(std::string_view text) {
    const std::string word = lowered(openingOf(text).word);
    return word == "digraph" || word == "strict" || word == "graph";
}

bool isApplyLog(std::string_view text) {
    // Most files hold none of these, and need not be taken apart.
    return containsAny(text, {"ing...", " complete", "\"apply_", "\"change_summary\""}) && tellsOfAnApply(text);
}

bool isStartOfALog(std::string_view text) {
    return text.empty() || isPlanText(text) || contains(text, "\"@level\"");
}

bool isPlanText(std::string_view text) {
    return containsAny(text, {" will perform the following actions:", "No changes. Your infrastructure matches"});
}

bool isSourceFile(std::string_view path) {
    return hasEnding(path, sourceEndings);
}

std::vector<std::string> terraformsOwnFilesIn(const std::string& folder) {
    return filesEndingExactly(folder, {".tf", ".tf.json"});
}

std::vector<std::string> sourceFilesIn(const std::string& folder) {
    std::vector<std::string> paths = filesEndingExactly(folder, sourceEndings);
    // As in OpenTofu, main.tofu hides main.tf.
    for (std::string path : filesEndingExactly(folder, {".tofu", ".tofu.json"})) {
        path.replace(lowered(path).rfind(".tofu"), 5, ".tf");
        std::erase(paths, path);
    }
    return paths;
}

} // namespace rehearse::terraform
