#include "engine/input/unwrap.h"

#include "engine/base/text.h"

#include <algorithm>
#include <re2/re2.h>
#include <span>

namespace rehearse {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::size_t lineStartOf(std::string_view text, std::size_t at) {
    const std::size_t lineEndBefore = text.substr(0, at).rfind('\n');
    if (lineEndBefore == npos)
        return 0;
    return lineEndBefore + 1;
}

/// Past the end of the text, for its last line.
std::size_t nextLineStartOf(std::string_view text, std::size_t at) {
    const std::size_t lineEnd = std::min(text.find('\n', at), text.size());
    return lineEnd + 1;
}

constexpr std::string_view tellingKeys[] = {
    "format_version", "terraform_version", "resource_changes", "planned_values", "configuration", "applyable",
    "checks",         "complete",          "version",          "@level",         "tags",          "document_type"};
/// A catalog may start with these, but so may any JSON in a log line.
constexpr std::string_view commonKeys[] = {"name",    "certname",  "catalog_format", "catalog_uuid",
                                           "classes", "resources", "rehearse_state"};

/// The key follows its brace at once, or on the next line after that line's prefix.
bool canStandBeforeFirstKey(std::string_view between) {
    const std::string_view restOfLine = between.substr(0, between.find('\n'));
    return trimmed(restOfLine).empty() && std::ranges::count(between, '\n') <= 1;
}

bool opensWithOneOf(std::string_view afterBrace, std::span<const std::string_view> keys) {
    constexpr std::size_t lookAhead = 300;
    const std::string_view ahead = afterBrace.substr(0, lookAhead);
    const std::size_t quote = ahead.find('"');
    if (quote == npos || !canStandBeforeFirstKey(ahead.substr(0, quote)))
        return false;
    const std::string_view fromKey = ahead.substr(quote + 1);
    for (const std::string_view key : keys)
        if (fromKey.starts_with(key) && fromKey.substr(key.size()).starts_with("\":"))
            return true;
    return false;
}

/// The first brace from `from` on that opens an object with one of the keys.
std::size_t findKnownObject(std::string_view text, std::size_t from, std::span<const std::string_view> keys) {
    for (std::size_t brace = text.find('{', from); brace != npos; brace = text.find('{', brace + 1))
        if (opensWithOneOf(text.substr(brace + 1), keys))
            return brace;
    return npos;
}

/// The brace of an object that follows the sign, with only space before and between them. Else `npos`.
std::size_t findObjectAfter(char sign, std::string_view text, std::size_t from) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space, from);
    if (first == npos || text[first] != sign)
        return npos;
    const std::size_t brace = text.find_first_not_of(space, first + 1);
    return brace != npos && text[brace] == '{' ? brace : npos;
}

/// Where the closing quote is, or else the end of the text.
std::size_t findClosingQuote(std::string_view text, std::size_t openingQuote) {
    for (std::size_t at = openingQuote + 1; at < text.size(); ++at) {
        if (text[at] == '"')
            return at;
        if (text[at] == '\\')
            ++at;
    }
    return text.size();
}

std::size_t endOfObject(std::string_view text, std::size_t start) {
    std::size_t depth = 0;
    for (std::size_t at = start; at < text.size(); ++at) {
        if (text[at] == '"') {
            at = findClosingQuote(text, at);
        } else if (text[at] == '{') {
            ++depth;
        } else if (text[at] == '}') {
            --depth;
            if (depth == 0)
                return at + 1;
        }
    }
    return text.size();
}

/// A prefix may hold the time, so any digit passes for another.
bool isAlikeInAPrefix(char a, char b) {
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    return a == b || (isDigit(a) && isDigit(b));
}

} // namespace

std::size_t findJsonStart(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first != npos && text[first] == '{')
        return first;
    if (const std::size_t item = findObjectAfter('[', text, 0); item != npos)
        return item;
    const std::size_t known = findKnownObject(text, 0, tellingKeys);
    if (known != npos)
        return known;
    return findKnownObject(text, 0, commonKeys);
}

bool followsAKey(std::string_view text, std::size_t position) {
    std::string_view before = trimmed(text.substr(0, position));
    if (!before.ends_with(':'))
        return false;
    before.remove_suffix(1);
    return trimmed(before).ends_with('"');
}

bool isMemberOfAnother(std::string_view text, std::string_view object) {
    const auto start = static_cast<std::size_t>(object.data() - text.data());
    const std::string_view after = trimmed(text.substr(start + object.size()));
    const bool precedesAKey = after.starts_with(',') && trimmed(after.substr(1)).starts_with('"');
    return followsAKey(text, start) || precedesAKey;
}

void blankLinePrefixes(std::string& text, std::size_t start) {
    const std::size_t lineStart = lineStartOf(text, start);
    const std::string prefix = text.substr(lineStart, start - lineStart);
    if (trimmed(prefix).empty() || followsAKey(text, start))
        return;
    for (std::size_t at = lineStart; at < text.size(); at = nextLineStartOf(text, at)) {
        const std::string_view startOfLine = std::string_view(text).substr(at, prefix.size());
        if (std::ranges::equal(prefix, startOfLine, isAlikeInAPrefix))
            text.replace(at, prefix.size(), prefix.size(), ' ');
    }
}

std::vector<std::string_view> findLinesAround(std::string_view text, const std::vector<std::string_view>& objects) {
    std::vector<std::string_view> lines;
    const auto addLines = [&](std::size_t begin, std::size_t end) {
        if (begin >= end)
            return;
        for (const std::string_view line : split(text.substr(begin, end - begin), '\n'))
            if (line.find_first_not_of(" \t\r[],") != npos) // Those signs belong to a list of the objects.
                lines.push_back(line);
    };
    std::size_t at = 0;
    for (const std::string_view object : objects) {
        const auto start = static_cast<std::size_t>(object.data() - text.data());
        addLines(at, lineStartOf(text, start));
        at = nextLineStartOf(text, start + object.size() - 1);
    }
    addLines(at, text.size());
    return lines;
}

std::optional<std::string> unwrapDot(std::string text) {
    static const RE2 opening(R"((?m)(?:^|[ \t])((?:strict )?digraph(?: +\w+| +"[^"\n]*")? *\{)\r?$)");
    re2::StringPiece found;
    if (!contains(text, "digraph") || !RE2::PartialMatch(text, opening, &found))
        return std::nullopt;
    const auto start = static_cast<std::size_t>(found.data() - text.data());
    const std::string margin(start - lineStartOf(text, start), ' ');
    blankLinePrefixes(text, start);
    std::replace_if(
        text.begin(), text.begin() + static_cast<std::ptrdiff_t>(start), [](char c) { return c != '\n'; }, ' ');
    if (const std::size_t last = text.rfind("\n" + margin + "}"); last != npos && last > start)
        text.resize(last + margin.size() + 2);
    return text;
}

std::vector<std::string_view> splitJsonObjects(std::string_view text, std::size_t start) {
    std::vector<std::string_view> objects;
    while (start != npos) {
        const std::size_t end = endOfObject(text, start);
        objects.push_back(text.substr(start, end - start));
        start = findObjectAfter(',', text, end);
        if (start == npos)
            start = findKnownObject(text, end, tellingKeys);
    }
    return objects;
}

} // namespace rehearse
