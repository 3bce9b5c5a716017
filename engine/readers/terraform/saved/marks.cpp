#include "engine/readers/terraform/saved/marks.h"
#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/readers/terraform/saved/packed_value.h"
#include <algorithm>
#include <span>

namespace rehearse::terraform::saved {
namespace {

using Rests = std::vector<std::span<const PathStep>>;

enum class Names { AreIgnored, AreHeeded, SuggestASecret };

bool suggestsASecret(std::string_view text) {
    constexpr std::string_view words[] = {"password", "secret", "token", "private_key"};
    const std::string plain = lowered(text);
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(plain, word); });
}

Names namesBelow(std::string_view name, Names above) {
    return above == Names::AreHeeded && suggestsASecret(name) ? Names::SuggestASecret : above;
}

/// A step into a set names its member by value. It is taken for any member.
Rests restsBelow(const Rests& rests, const std::string& step, bool isIndex) {
    Rests below;
    for (const std::span<const PathStep> rest : rests) {
        const std::string& wanted = rest.front().json;
        if (wanted.empty() || wanted == step || (isIndex && !isDigits(wanted)))
            below.push_back(rest.subspan(1));
    }
    return below;
}

std::string mirrorOf(Json value, const Rests& rests, Names names) {
    const bool isReached = std::ranges::any_of(rests, [](std::span<const PathStep> rest) { return rest.empty(); });
    if (isReached || (value.isText() && names == Names::SuggestASecret))
        return "true";
    if (rests.empty() && names == Names::AreIgnored)
        return "false";
    std::vector<std::string> parts;
    for (const auto& [key, member] : value.members())
        parts.push_back(quote(key) + ":" +
                        mirrorOf(member, restsBelow(rests, quote(key), false), namesBelow(key, names)));
    if (value.isObject())
        return "{" + join(parts, ",") + "}";
    for (const Json item : value.items())
        parts.push_back(mirrorOf(item, restsBelow(rests, std::to_string(parts.size()), true), names));
    return value.isArray() ? "[" + join(parts, ",") + "]" : "false";
}

std::string mirrorOfText(const std::string& value, const std::vector<Path>& paths, Names names) {
    const std::optional<JsonDocument> document = JsonDocument::parse(value);
    return document ? mirrorOf(document->root(), {paths.begin(), paths.end()}, names) : "true";
}

} // namespace

std::vector<Path> readPaths(const std::vector<Message>& paths) {
    std::vector<Path> all;
    for (const Message& path : paths) {
        Path& steps = all.emplace_back();
        for (const Message& step : path.messages(1))
            steps.push_back(step.has(2) ? PathStep{unpackValue(step.message(2)).json, true}
                                        : PathStep{quote(step.bytes(1))});
    }
    return all;
}

std::string spellPaths(const std::vector<Path>& paths) {
    std::vector<std::string> lists;
    for (const Path& path : paths) {
        std::vector<std::string> steps;
        for (const PathStep& step : path)
            steps.push_back(step.json);
        lists.push_back("[" + join(steps, ",") + "]");
    }
    return "[" + join(lists, ",") + "]";
}

std::string marksAt(const std::string& value, const std::vector<Path>& paths) {
    return paths.empty() ? "false" : mirrorOfText(value, paths, Names::AreIgnored);
}

std::string marksOfReplacement(const std::string& value, std::vector<Path> paths, const std::vector<Path>& ofOld) {
    for (Path path : ofOld) {
        for (PathStep& step : path)
            if (step.isKey)
                step.json.clear();
        paths.push_back(std::move(path));
    }
    if (paths.empty() && !suggestsASecret(value))
        return "false";
    return mirrorOfText(value, paths, Names::AreHeeded);
}

} // namespace rehearse::terraform::saved
