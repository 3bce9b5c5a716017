#include "engine/share/markdown.h"

#include "engine/base/text.h"

#include <fmt/format.h>
#include <re2/re2.h>

namespace rehearse::markdown {
namespace {

// In bytes. They bound the size of a comment, whatever the names.
constexpr std::size_t longestCode = 240;
constexpr std::size_t longestProse = 900;

std::size_t startOfCharacter(std::string_view text, std::size_t at) {
    while (at > 0 && (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80)
        --at;
    return at;
}

std::string oneShortLine(std::string_view text) {
    std::string line = printable(text);
    if (line.size() <= longestCode)
        return line;
    const std::size_t headEnd = startOfCharacter(line, longestCode / 2);
    const std::size_t tailStart = startOfCharacter(line, line.size() - longestCode / 2);
    return line.substr(0, headEnd) + "…" + line.substr(tailStart);
}

/// More backticks than any run of them in the text.
std::string fenceAround(std::string_view text, std::size_t least) {
    std::string fence(least, '`');
    while (contains(text, fence))
        fence += '`';
    return fence;
}

/// Up to the next space that is not inside the brackets of an address, or in a setting such as `a = true`.
std::string_view takeWord(std::string_view& text) {
    int depth = 0;
    bool isInString = false;
    std::size_t end = 0;
    for (; end < text.size(); ++end) {
        const char c = text[end];
        if (text.substr(end).starts_with(" = "))
            end += 2;
        else if (c == ' ' && depth == 0)
            break;
        else if (isInString && c == '\\')
            ++end;
        else if (c == '"' && depth > 0)
            isInString = !isInString;
        else if (c == '[' && !isInString)
            ++depth;
        else if (c == ']' && !isInString && depth > 0)
            --depth;
    }
    const std::string_view word = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return word;
}

bool isPlain(const std::string& word) {
    static const RE2 plain(R"(\pL+(['’-]\pL+)*\d?|\d+([.,]\d+)*%?|[A-Z]+\d+|[×·→…=–]|)");
    static const RE2 commitId("[0-9a-fA-F]{7,}");
    return word.size() <= longestCode && RE2::FullMatch(word, plain) && !RE2::FullMatch(word, commitId);
}

/// The punctuation of the sentence stays outside the code.
std::string wordOf(std::string_view text) {
    static const RE2 parts(R"((\(?)(.*?)(\)?[.,;:]?))");
    std::string before;
    std::string word;
    std::string after;
    if (!RE2::FullMatch(std::string(text), parts, &before, &word, &after))
        return code(text);
    if (contains(word, "(") || word.empty())
        return code(text);
    return before + (isPlain(word) ? word : code(word)) + after;
}

} // namespace

std::string code(std::string_view text) {
    if (text.empty())
        return {};
    const std::string line = oneShortLine(text);
    const std::string fence = fenceAround(line, 1);
    const std::string_view padding = fence.size() > 1 ? " " : "";
    return fmt::format("{0}{1}{2}{1}{0}", fence, padding, line);
}

std::string prose(std::string_view text) {
    const std::string whole = printable(text);
    std::string_view rest = whole;
    std::string marked;
    while (!rest.empty() && marked.size() < longestProse) {
        const std::string_view word = takeWord(rest);
        if (!word.empty())
            marked += (marked.empty() ? "" : " ") + wordOf(word);
    }
    return rest.empty() ? marked : marked + " …";
}

std::string block(std::string_view language, const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines)
        text += oneShortLine(line) + "\n";
    const std::string fence = fenceAround(text, 3);
    return fmt::format("{0}{1}\n{2}{0}\n", fence, language, text);
}

} // namespace rehearse::markdown
