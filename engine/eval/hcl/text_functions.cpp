#include "engine/base/text.h"
#include "engine/eval/hcl/functions.h"

#include <absl/strings/str_split.h>
#include <clocale>
#include <cwctype>
#include <re2/re2.h>

namespace rehearse::hcl {
namespace {

enum class Case { Lower, Upper, Title };

char32_t codePointOf(std::string_view character) {
    constexpr unsigned bitsInLaterBytes = 6;
    const auto first = static_cast<unsigned char>(character[0]);
    char32_t code = character.size() == 1 ? first : first & (0x7FU >> character.size());
    for (const char later : character.substr(1))
        code = code << bitsInLaterBytes | (static_cast<unsigned char>(later) & 0x3FU);
    return code;
}

Value inCase(Case wanted, const std::string& text) {
    static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    static const RE2 anyCharacter("(?s)(.)");
    std::string result;
    bool startsAWord = true;
    re2::StringPiece rest(text);
    for (std::string character; RE2::Consume(&rest, anyCharacter, &character);) {
        wint_t code = codePointOf(character);
        if (wanted == Case::Lower)
            code = towlower_l(code, unicode);
        else if (wanted == Case::Upper || startsAWord)
            code = towupper_l(code, unicode);
        appendUtf8(result, code);
        startsAWord = iswalnum_l(code, unicode) == 0 && code != '_';
    }
    return Value(std::move(result));
}

Value joinedCharacters(std::span<const std::string_view> characters) {
    if (characters.empty())
        return Value("");
    return Value(std::string(characters.front().begin(), characters.back().end()));
}

Value substring(const Arguments& call) {
    const std::string text = call.text(0);
    const std::vector<std::string_view> characters = charactersOf(text);
    const std::int64_t count = std::ssize(characters);
    const std::int64_t offset = call.whole(1);
    const std::int64_t begin = std::clamp<std::int64_t>(offset < 0 ? offset + count : offset, 0, count);
    const std::int64_t end = call.whole(2) < 0 ? count : std::min(begin + call.whole(2), count);
    return joinedCharacters({characters.begin() + begin, characters.begin() + end});
}

Value trimmedOf(const std::string& text, const std::string& unwanted) {
    const std::vector<std::string_view> characters = charactersOf(text);
    std::span<const std::string_view> kept = characters;
    while (!kept.empty() && contains(unwanted, kept.front()))
        kept = kept.subspan(1);
    while (!kept.empty() && contains(unwanted, kept.back()))
        kept = kept.first(kept.size() - 1);
    return joinedCharacters(kept);
}

Value withoutPrefix(const Arguments& call) {
    const std::string text = call.text(0);
    return Value(text.starts_with(call.text(1)) ? text.substr(call.text(1).size()) : text);
}

Value withoutSuffix(const Arguments& call) {
    const std::string text = call.text(0);
    return Value(text.ends_with(call.text(1)) ? text.substr(0, text.size() - call.text(1).size()) : text);
}

Value chomp(const Arguments& call) {
    const std::string text = call.text(0);
    return Value(text.substr(0, text.find_last_not_of("\r\n") + 1));
}

Value splitText(const Arguments& call) {
    const std::string text = call.text(1);
    if (!call.text(0).empty())
        return listOfTexts(absl::StrSplit(text, call.text(0)));
    const std::vector<std::string_view> characters = charactersOf(text);
    return listOfTexts({characters.begin(), characters.end()});
}

Value joinTexts(const Arguments& call) {
    std::vector<std::string> texts;
    for (const Value& list : call.from(1))
        for (const Value& item : itemsOf(list))
            texts.push_back(textOf(item));
    call.willMake(static_cast<double>(texts.size() * call.text(0).size()));
    return Value(join(texts, call.text(0)));
}

Value toText(const Arguments& call) {
    return call[0].isNull() ? call[0] : Value(call.text(0));
}

Value toFlag(const Arguments& call) {
    return call[0].isNull() ? call[0] : Value(flagOf(call[0]));
}

} // namespace

std::vector<std::string_view> charactersOf(std::string_view text) {
    static const RE2 withItsMarks(R"((?s)(\p{Mn}+|.\pM*|\C))");
    std::vector<std::string_view> characters;
    re2::StringPiece rest(text.data(), text.size());
    for (re2::StringPiece character; RE2::Consume(&rest, withItsMarks, &character);)
        characters.emplace_back(character.data(), character.size());
    return characters;
}

Functions textFunctions() {
    static constexpr Function table[] = {
        {"lower", 1, 1, [](const Arguments& call) { return inCase(Case::Lower, call.text(0)); }},
        {"upper", 1, 1, [](const Arguments& call) { return inCase(Case::Upper, call.text(0)); }},
        {"title", 1, 1, [](const Arguments& call) { return inCase(Case::Title, call.text(0)); }},
        {"substr", 3, 3, substring},
        {"startswith", 2, 2, [](const Arguments& call) { return Value(call.text(0).starts_with(call.text(1))); }},
        {"endswith", 2, 2, [](const Arguments& call) { return Value(call.text(0).ends_with(call.text(1))); }},
        {"strcontains", 2, 2, [](const Arguments& call) { return Value(contains(call.text(0), call.text(1))); }},
        {"trim", 2, 2, [](const Arguments& call) { return trimmedOf(call.text(0), call.text(1)); }},
        {"trimspace", 1, 1, [](const Arguments& call) { return trimmedOf(call.text(0), " \t\r\n\v\f\u00A0"); }},
        {"trimprefix", 2, 2, withoutPrefix},
        {"trimsuffix", 2, 2, withoutSuffix},
        {"chomp", 1, 1, chomp},
        {"split", 2, 2, splitText},
        {"join", 2, Function::any, joinTexts},
        {"tostring", 1, 1, toText},
        {"tobool", 1, 1, toFlag},
    };
    return table;
}

} // namespace rehearse::hcl
