#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/eval/hcl/functions.h"

#include <re2/re2.h>

namespace rehearse::hcl {
namespace {

/// The whole match, and then each group. One that took no part has no data.
using Match = std::vector<re2::StringPiece>;

class Pattern {
public:
    explicit Pattern(const std::string& text) : pattern_(text, RE2::Quiet) {
        if (!pattern_.ok())
            throw Refusal{"a regular expression that is not valid"};
    }

    /// As in Go, an empty match right after another does not count.
    void forEachMatch(const std::string& text, const std::function<bool(const Match&)>& goesOnAfter) const {
        Match match(static_cast<std::size_t>(pattern_.NumberOfCapturingGroups()) + 1);
        const char* endOfLast = nullptr;
        std::size_t at = 0;
        while (at <= text.size() &&
               pattern_.Match(text, at, text.size(), RE2::UNANCHORED, match.data(), static_cast<int>(match.size()))) {
            const bool counts = !match[0].empty() || match[0].data() != endOfLast;
            if (counts && !goesOnAfter(match))
                return;
            endOfLast = match[0].data() + match[0].size();
            at = static_cast<std::size_t>(endOfLast - text.data());
            if (match[0].empty())
                at = nextCharacterAfter(text, at);
        }
    }

    /// A string, or with groups a list of them, or with named groups a map.
    Value valueOf(const Match& match) const {
        const auto groupAt = [&](std::size_t index) {
            return match[index].data() ? Value(std::string(match[index].data(), match[index].size())) : Value();
        };
        Entries named;
        for (const auto& [name, index] : pattern_.NamedCapturingGroups())
            named[name] = groupAt(static_cast<std::size_t>(index));
        if (!named.empty())
            return makeMap(named);
        Value::List groups;
        for (std::size_t index = 1; index < match.size(); ++index)
            groups.push_back(groupAt(index));
        return groups.empty() ? groupAt(0) : Value(std::move(groups));
    }

    /// With each `$1`, `${1}` and `$name` filled in.
    std::string expand(const std::string& replacement, const Match& match, const Arguments& call) const {
        static const RE2 piece(R"((?s)\$(\$)|\$\{(\w+)\}|\$(\w+)|(\C))");
        std::string result;
        re2::StringPiece rest(replacement);
        for (std::string dollar, braced, bare, plain; RE2::Consume(&rest, piece, &dollar, &braced, &bare, &plain);) {
            result.append(dollar).append(plain).append(groupNamed(braced + bare, match));
            call.willMake(static_cast<double>(result.size()));
        }
        return result;
    }

private:
    static std::size_t nextCharacterAfter(const std::string& text, std::size_t at) {
        const auto continuesACharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
        do
            ++at;
        while (at < text.size() && continuesACharacter(text[at]));
        return at;
    }

    std::string_view groupNamed(const std::string& name, const Match& match) const {
        const int* named = lookUp(pattern_.NamedCapturingGroups(), name);
        const double index = isDigits(name) ? parseNumber(name).value_or(-1) : -1;
        const double wanted = named ? *named : index;
        if (wanted < 0 || wanted >= static_cast<double>(match.size()))
            return {};
        const re2::StringPiece group = match[static_cast<std::size_t>(wanted)];
        return {group.data(), group.size()};
    }

    RE2 pattern_;
};

Value::List findMatches(const Arguments& call, bool wantsAll) {
    const Pattern pattern(call.text(0));
    Value::List matches;
    double weight = 0;
    pattern.forEachMatch(call.text(1), [&](const Match& match) {
        weight += static_cast<double>(matches.emplace_back(pattern.valueOf(match)).weight());
        call.willMake(weight);
        return wantsAll;
    });
    return matches;
}

Value firstMatch(const Arguments& call) {
    const Value::List matches = findMatches(call, false);
    if (matches.empty())
        throw Refusal{"a `regex` that does not match"};
    return matches[0];
}

Value allMatches(const Arguments& call) {
    return Value(findMatches(call, true)).withShape(Shape::Uniform);
}

/// What stands between slashes is a pattern.
Value replaceAll(const Arguments& call) {
    const std::string text = call.text(0);
    const std::string wanted = call.text(1);
    const std::string replacement = call.text(2);
    const bool isPattern = wanted.size() > 1 && wanted.starts_with('/') && wanted.ends_with('/');
    const Pattern pattern(isPattern ? wanted.substr(1, wanted.size() - 2) : RE2::QuoteMeta(wanted));
    std::string result;
    const char* copiedUpTo = text.data();
    pattern.forEachMatch(text, [&](const Match& match) {
        result.append(copiedUpTo, match[0].data());
        result += isPattern ? pattern.expand(replacement, match, call) : replacement;
        call.willMake(static_cast<double>(result.size()));
        copiedUpTo = match[0].data() + match[0].size();
        return true;
    });
    return Value(result.append(copiedUpTo, text.data() + text.size()));
}

} // namespace

Functions patternFunctions() {
    static constexpr Function table[] = {
        {"regex", 2, 2, firstMatch},
        {"regexall", 2, 2, allMatches},
        {"replace", 3, 3, replaceAll},
    };
    return table;
}

} // namespace rehearse::hcl
