#include "engine/input/recognise.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/syntax/scanner.h"

namespace rehearse {
namespace {

/// The first word after any comments, and the rest of its line.
std::pair<std::string_view, std::string_view> opening(std::string_view text) {
    syntax::Scanner scanner(text, {}, syntax::Dialect::Record);
    try {
        scanner.skipLines();
    } catch (const syntax::SyntaxError&) {
        return {};
    }
    const std::string_view word = scanner.takeName();
    return {word, scanner.restOfLine()};
}

bool containsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

} // namespace

bool startsLikeRecord(std::string_view text) {
    constexpr std::string_view keywords[] = {"resource", "environment", "local", "type",   "requirement",
                                             "behavior", "pool",        "apply", "what_if"};
    const auto [word, rest] = opening(text);
    return has(keywords, word) && !rest.starts_with(".") && contains(rest, "{");
}

bool startsLikeStepList(std::string_view text) {
    const auto [word, rest] = opening(text);
    return (word == "create" || word == "set" || word == "attach" || word.starts_with("skip")) && contains(rest, ".") &&
           !contains(rest, "{");
}

bool startsLikeDot(std::string_view text) {
    const std::string word = lowered(opening(text).first);
    return word == "digraph" || word == "strict" || word == "graph";
}

bool isApplyLog(std::string_view text) {
    return !containsAny(text, {"\"terraform_version\":", "\"resource_changes\":"}) &&
           containsAny(text, {": Creating...", ": Modifying...", ": Destroying...", ": Creation complete",
                              ": Destruction complete", "Apply complete!", "Destroy complete!"});
}

bool isBinaryPlan(std::string_view bytes) {
    return bytes.starts_with("PK\3\4") && contains(bytes.substr(0, 4096), "tfplan");
}

bool isPlanText(std::string_view text) {
    return containsAny(text, {" will perform the following actions:", "No changes. Your infrastructure matches"});
}

bool isTerraformSource(std::string_view path) {
    const std::string name = lowered(path);
    return name.ends_with(".tf") || name.ends_with(".tofu") || name.ends_with(".tf.json") ||
           name.ends_with(".tofu.json");
}

} // namespace rehearse
