#include "engine/syntax/json_parser.h"

#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/syntax/scanner.h"

#include <algorithm>
#include <fmt/format.h>

namespace rehearse::syntax {
namespace {

using Kind = Expression::Kind;

constexpr const char* writeItAgain = "Write the file again with the tool that made it.";

std::string_view runOf(const Scanner& scanner, std::string_view characters) {
    const std::string_view rest = scanner.rest();
    return rest.substr(0, rest.find_first_not_of(characters));
}

void skipBlanks(Scanner& scanner) {
    scanner.advance(runOf(scanner, " \t\r\n").size());
}

bool takeAfterBlanks(Scanner& scanner, std::string_view sign) {
    skipBlanks(scanner);
    return scanner.take(sign);
}

/// With its quotes.
std::string_view takeStringLiteral(Scanner& scanner) {
    const std::size_t start = scanner.position();
    const std::string_view text = scanner.rest();
    scanner.take("\"");
    while (!scanner.take("\"")) {
        if (scanner.atEnd() || scanner.at("\n"))
            scanner.failExpecting("the quote that ends the string");
        scanner.take("\\"); // Whatever follows a backslash does not end the string.
        scanner.advance();
    }
    return text.substr(0, scanner.position() - start);
}

bool isBackslashOrControl(char c) {
    return c == '\\' || static_cast<unsigned char>(c) < ' ';
}

Expression parseJsonString(Scanner& scanner) {
    const std::size_t start = scanner.position();
    const std::string_view literal = takeStringLiteral(scanner);
    const SourceRange range = scanner.rangeFrom(start);
    if (std::ranges::none_of(literal, isBackslashOrControl)) {
        const std::string_view betweenQuotes = literal.substr(1, literal.size() - 2);
        return {Kind::String, range, std::string(betweenQuotes)};
    }
    const std::optional<JsonDocument> unescaped = JsonDocument::parse(literal);
    if (!unescaped)
        scanner.fail(range, "this string has a wrong escape or a control character", writeItAgain);
    return {Kind::String, range, unescaped->root().string()};
}

Expression parseJsonNumber(Scanner& scanner) {
    const std::size_t start = scanner.position();
    const std::string_view digits = runOf(scanner, "+-.0123456789eE");
    const std::optional<double> number = parseNumber(digits);
    if (!number)
        scanner.failExpecting("a JSON value");
    scanner.advance(digits.size());
    return {.kind = Kind::Number, .range = scanner.rangeFrom(start), .number = *number};
}

/// Up to and with the colon.
Expression parseJsonKey(Scanner& scanner) {
    skipBlanks(scanner);
    if (!scanner.at("\""))
        scanner.failExpecting("a key in double quotes");
    Expression key = parseJsonString(scanner);
    if (!takeAfterBlanks(scanner, ":"))
        scanner.failExpecting("`:` after the key");
    return key;
}

Expression parseJsonValue(Scanner& scanner);

Expression parseJsonCollection(Scanner& scanner, Kind kind, std::string_view closer) {
    const Scanner::Level level(scanner);
    const std::size_t start = scanner.position();
    Expression collection{kind};
    scanner.advance();
    while (!takeAfterBlanks(scanner, closer)) {
        if (!collection.parts.empty() && !takeAfterBlanks(scanner, ","))
            scanner.failExpecting(fmt::format("a comma or `{}`", closer));
        if (kind == Kind::Map)
            collection.parts.push_back(parseJsonKey(scanner));
        collection.parts.push_back(parseJsonValue(scanner));
    }
    collection.range = scanner.rangeFrom(start);
    return collection;
}

Expression parseJsonValue(Scanner& scanner) {
    skipBlanks(scanner);
    const std::size_t start = scanner.position();
    if (scanner.at("{"))
        return parseJsonCollection(scanner, Kind::Map, "}");
    if (scanner.at("["))
        return parseJsonCollection(scanner, Kind::List, "]");
    if (scanner.at("\""))
        return parseJsonString(scanner);
    if (scanner.take("true"))
        return {Kind::Bool, scanner.rangeFrom(start), "true"};
    if (scanner.take("false"))
        return {Kind::Bool, scanner.rangeFrom(start), "false"};
    if (scanner.take("null"))
        return {Kind::Null, scanner.rangeFrom(start), "null"};
    return parseJsonNumber(scanner);
}

} // namespace

std::optional<Expression> parseJson(const Sources& sources, SourceRange range, Diagnostics& diagnostics) {
    Scanner scanner(sources.textOf(range), range, Dialect::Hcl);
    try {
        Expression value = parseJsonValue(scanner);
        skipBlanks(scanner);
        if (!scanner.atEnd())
            scanner.failExpecting("the end of the JSON");
        return value;
    } catch (SyntaxError& error) {
        if (error.diagnostic.hint.empty() || error.diagnostic.code == Code::Limit)
            error.diagnostic.hint = writeItAgain;
        if (!sources[range.file].quotable) // What was found may be a secret.
            error.diagnostic.message.erase(
                std::min(error.diagnostic.message.find(", but found `"), error.diagnostic.message.size()));
        diagnostics.push_back(std::move(error.diagnostic));
        return std::nullopt;
    }
}

} // namespace rehearse::syntax
