#include "engine/base/encoding.h"
#include "engine/base/json.h"
#include "engine/base/text.h"

#include <algorithm>
#include <bit>
#include <fmt/format.h>

namespace rehearse {
namespace {

/// In UTF-8, the bytes of a character after its first start with the bits 10.
bool continuesACharacter(char byte) {
    return (byte & 0xC0) == 0x80;
}

bool isAsciiControl(unsigned char byte) {
    return byte < 0x20 || byte == 0x7F;
}

/// U+0080 to U+009F. In UTF-8 they are the byte C2 and then their own number.
bool isUpperControlAt(std::string_view text, std::size_t at) {
    if (text[at] != '\xC2' || at + 1 == text.size())
        return false;
    return static_cast<unsigned char>(text[at + 1]) < 0xA0;
}

/// The direction control or line separator that starts there, which has three bytes in UTF-8. Else 0.
unsigned unseenCharacterAt(std::string_view text, std::size_t at) {
    if (text[at] != '\xE2' || at + 2 >= text.size())
        return 0;
    const auto bitsOf = [&](std::size_t offset) { return static_cast<unsigned char>(text[at + offset]) & 0x3FU; };
    const unsigned code = 0x2000U | bitsOf(1) << 6U | bitsOf(2);
    const bool isUnseen =
        code == 0x200E || code == 0x200F || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return isUnseen ? code : 0;
}

std::string spelledInHex(char byte) {
    return fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
}

void appendEscapedForJson(std::string& text, char c) {
    switch (c) {
    case '"':
        text += "\\\"";
        break;
    case '\\':
        text += "\\\\";
        break;
    case '\n':
        text += "\\n";
        break;
    case '\t':
        text += "\\t";
        break;
    case '\r':
        text += "\\r";
        break;
    default:
        if (isAsciiControl(static_cast<unsigned char>(c)))
            text += fmt::format("\\u{:04x}", static_cast<int>(c));
        else
            text += c;
    }
}

} // namespace

void appendUtf8(std::string& text, char32_t character) {
    const char* encoding = std::endian::native == std::endian::little ? "UTF-32LE" : "UTF-32BE";
    const std::string_view bytes(reinterpret_cast<const char*>(&character), sizeof character);
    text += toUtf8(bytes, encoding, sizeof character);
}

std::size_t characterCount(std::string_view utf8) {
    const auto continuations = std::ranges::count_if(utf8, continuesACharacter);
    return utf8.size() - static_cast<std::size_t>(continuations);
}

std::string shortened(std::string_view utf8) {
    constexpr std::size_t keptBytes = 60;
    std::size_t end = keptBytes;
    while (end < utf8.size() && continuesACharacter(utf8[end]))
        ++end;
    if (end >= utf8.size())
        return std::string(utf8);
    return std::string(utf8.substr(0, end)) + "…";
}

std::string printable(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
        return std::string(text);
    if (!isValidUtf8(text)) // As in `quote`.
        return printable(toUtf8(text, "ISO-8859-1"));
    std::string result;
    result.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (isUpperControlAt(text, at)) {
            ++at;
            result += spelledInHex(text[at]);
        } else if (const unsigned code = unseenCharacterAt(text, at)) {
            at += 2;
            result += fmt::format("\\u{:04x}", code);
        } else if (c == '\n') {
            result += "\\n";
        } else if (isAsciiControl(static_cast<unsigned char>(c))) {
            result += spelledInHex(c);
        } else {
            result += c;
        }
    }
    return result;
}

std::string quote(std::string_view text) {
    const auto isPlain = [](char c) { return c >= ' ' && c < '\x7F' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, isPlain)) // Most text is, and a plan has a great deal of it.
        return std::string(1, '"').append(text).append(1, '"');
    // Files are decoded, but their names and the arguments may be any bytes. Those are taken as Latin-1.
    if (!isValidUtf8(text))
        return quote(toUtf8(text, "ISO-8859-1"));
    std::string result = "\"";
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (isUpperControlAt(text, at)) {
            result += fmt::format("\\u{:04x}", static_cast<unsigned char>(text[++at]));
        } else if (const unsigned code = unseenCharacterAt(text, at)) {
            at += 2;
            result += fmt::format("\\u{:04x}", code);
        } else {
            appendEscapedForJson(result, text[at]);
        }
    }
    result += '"';
    return result;
}

std::string shellWord(const std::string& word) {
    const auto needsNoQuoting = [](char c) {
        const bool isLetter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        const bool isDigit = c >= '0' && c <= '9';
        return isLetter || isDigit || contains("_-+=./,", {&c, 1});
    };
    if (!word.empty() && std::ranges::all_of(word, needsNoQuoting))
        return word;
    std::string quoted = "'";
    for (const char c : word) {
        if (c == '\'')
            quoted += R"('\'')";
        else
            quoted += c;
    }
    return quoted + "'";
}

} // namespace rehearse
