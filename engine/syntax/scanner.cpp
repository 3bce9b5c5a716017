#include "engine/syntax/scanner.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"

#include <fmt/format.h>

namespace rehearse::syntax {
namespace {

constexpr std::string_view byteOrderMark = "\uFEFF";
/// What pasted text brings along: no-break and zero-width spaces.
constexpr std::string_view unicodeSpaces[] = {"\u00A0", "\u202F", "\u200B", byteOrderMark};
constexpr std::string_view typographicQuotes[] = {"“", "”", "‘", "’", "„", "«"};

// The bytes that these blocks of Unicode start with in UTF-8.
constexpr std::string_view latin1Signs = "\xC2";
constexpr std::string_view generalPunctuation = "\xE2\x80";

bool isAscii(char byte) {
    return (byte & 0x80) == 0;
}

bool continuesCharacter(char byte) {
    return (byte & 0xC0) == 0x80;
}

bool isAsciiNameCharacter(char c) {
    const bool isLetter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    const bool isDigit = c >= '0' && c <= '9';
    return isLetter || isDigit || c == '_' || c == '-';
}

} // namespace

bool Scanner::take(std::string_view sign) {
    if (!at(sign))
        return false;
    advance(sign.size());
    return true;
}

bool Scanner::takeKeyword(std::string_view word) {
    const std::size_t start = position_;
    if (takeName() == word)
        return true;
    position_ = start;
    return false;
}

void Scanner::skipSpace() {
    while (!atEnd()) {
        const char c = peek();
        if (c == ' ' || c == '\t' || c == '\r')
            advance();
        else if (c == '#' || at("//"))
            advance(restOfLine().size());
        else if (at("/*"))
            skipBlockComment();
        else if (isAscii(c) || !takeUnicodeSpace())
            return;
    }
}

void Scanner::skipLines() {
    skipSpace();
    while (take("\n"))
        skipSpace();
}

void Scanner::skipBlockComment() {
    const std::size_t start = position_;
    take("/*");
    const SourceRange opener = rangeFrom(start);
    moveTo(text_.find("*/", position_));
    if (!take("*/"))
        fail(opener, "this comment is never closed", "End it with */.");
}

bool Scanner::takeUnicodeSpace() {
    for (const std::string_view space : unicodeSpaces)
        if (take(space))
            return true;
    return false;
}

bool Scanner::atTypographicQuote() const {
    return std::ranges::any_of(typographicQuotes, [this](std::string_view mark) { return at(mark); });
}

std::size_t Scanner::characterLength() const {
    std::size_t length = 1;
    while (continuesCharacter(peek(length)))
        ++length;
    return length;
}

std::size_t Scanner::nameCharacterLength() const {
    if (isAscii(peek()))
        return isAsciiNameCharacter(peek()) ? 1 : 0;
    constexpr std::string_view lettersAmongSigns[] = {"ª", "µ", "º", "·", "‿"};
    if (std::ranges::any_of(lettersAmongSigns, [this](std::string_view letter) { return at(letter); }))
        return characterLength();
    // Beyond ASCII all counts as a letter, but for the Latin-1 signs and general punctuation (quotes, dashes, spaces).
    if (at(latin1Signs) || at(generalPunctuation) || at(byteOrderMark))
        return 0;
    return characterLength();
}

std::string_view Scanner::takeName() {
    const std::size_t start = position_;
    while (const std::size_t length = nameCharacterLength())
        advance(length);
    return text_.substr(start, position_ - start);
}

std::string_view Scanner::nextWord() const {
    Scanner ahead = *this;
    const std::string_view name = ahead.takeName();
    if (!name.empty())
        return name;
    return rest().substr(0, characterLength());
}

std::uint32_t Scanner::offsetInFile(std::size_t position) const {
    return origin_.begin + static_cast<std::uint32_t>(std::min(position, text_.size()));
}

SourceRange Scanner::range(std::size_t begin, std::size_t end) const {
    return {origin_.file, offsetInFile(begin), offsetInFile(end)};
}

void Scanner::fail(SourceRange where, std::string message, std::string hint) const {
    throw SyntaxError{makeError(Stage::Parse, Code::Syntax, std::move(message), std::move(hint), where)};
}

void Scanner::failExpecting(std::string_view wanted, std::string hint) const {
    constexpr std::string_view useDoubleQuotes = "Write strings between straight double quotes: \"text\".";
    const std::string_view next = nextWord();
    std::string found;
    if (atEnd()) {
        found = "the end of the file";
        if (hint.empty())
            hint = "The file may have been cut off.";
    } else if (at("\n")) {
        found = "the end of the line";
    } else if (at("'")) {
        found = fmt::format("the single quote {}", next);
        hint = useDoubleQuotes;
    } else if (atTypographicQuote()) {
        found = fmt::format("the typographic quote {}", next);
        hint = useDoubleQuotes;
    } else {
        found = fmt::format("`{}`", printable(shortened(next)));
    }
    const SourceRange where = range(position_, position_ + next.size());
    fail(where, fmt::format("expected {}, but found {}", wanted, found), std::move(hint));
}

Scanner::Level::Level(Scanner& scanner) : scanner_(scanner) {
    if (scanner.depth_ >= limits::nesting) {
        const std::string message = fmt::format("nesting is deeper than the limit of {}", limits::nesting);
        const SourceRange where = scanner.range(scanner.position_, scanner.position_ + 1);
        throw SyntaxError{makeError(Stage::Parse, Code::Limit, message, "Move inner parts to a local.", where)};
    }
    ++scanner.depth_;
}

} // namespace rehearse::syntax
