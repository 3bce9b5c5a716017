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

} // namespace

bool isPlan(Json root) {
    return root["resource_changes"] || root["planned_values"] || (root["format_version"] && root["configuration"]);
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

std::vector<std::string> sourceFilesIn(const std::string& folder) {
    std::vector<std::string> paths = filesIn(folder, sourceEndings);
    // As in OpenTofu, main.tofu hides main.tf.
    for (std::string path : filesIn(folder, {".tofu", ".tofu.json"})) {
        path.replace(lowered(path).rfind(".tofu"), 5, ".tf");
        std::erase(paths, path);
    }
    return paths;
}

} // namespace rehearse::terraform
