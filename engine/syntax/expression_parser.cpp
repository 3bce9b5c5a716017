#include "engine/syntax/expression_parser.h"

#include "engine/base/text.h"
#include "engine/syntax/template_parser.h"

#include <array>
#include <fmt/format.h>

namespace rehearse::syntax {
namespace {

using Kind = Expression::Kind;

/// The position after any space, if `sign` is there. The scanner does not move otherwise, so ranges stay tight.
bool takeAfterSpace(Scanner& scanner, Lines lines, std::string_view sign) {
    const std::size_t start = scanner.position();
    lines == Lines::Continue ? scanner.skipLines() : scanner.skipSpace();
    if (scanner.take(sign))
        return true;
    scanner.moveTo(start);
    return false;
}

void expect(Scanner& scanner, std::string_view sign, std::string_view purpose) {
    scanner.skipLines();
    if (!scanner.take(sign))
        scanner.failExpecting(fmt::format("`{}` {}", sign, purpose));
}

Expression parseNumberLiteral(Scanner& scanner) {
    const std::size_t start = scanner.position();
    const std::string_view text = scanner.rest();
    const auto digitAt = [&](std::size_t ahead) { return scanner.peek(ahead) >= '0' && scanner.peek(ahead) <= '9'; };
    const auto digitsAfter = [&](std::size_t lead) {
        for (scanner.advance(lead); scanner.atDigit();)
            scanner.advance();
    };
    digitsAfter(1);
    if (scanner.peek() == '.' && digitAt(1))
        digitsAfter(1);
    const std::size_t lead = scanner.peek(1) == '+' || scanner.peek(1) == '-' ? 2 : 1;
    if ((scanner.peek() == 'e' || scanner.peek() == 'E') && digitAt(lead))
        digitsAfter(lead);
    const std::optional<double> number = parseNumber(text.substr(0, scanner.position() - start));
    if (!number || scanner.atName() || (scanner.peek() == '.' && digitAt(1))) {
        scanner.takeName();
        scanner.fail(scanner.rangeFrom(start), "this is not a number", "If it is text, put it in double quotes.");
    }
    return {Kind::Number, scanner.rangeFrom(start), {}, *number};
}

/// Expressions apart by commas, up to the closer.
std::vector<Expression> parseSequence(Scanner& scanner, std::string_view closer) {
    std::vector<Expression> items;
    while (!takeAfterSpace(scanner, Lines::Continue, closer)) {
        items.push_back(parseExpression(scanner, Lines::Continue));
        if (closer == ")" && scanner.dialect() == Dialect::Hcl)
            takeAfterSpace(scanner, Lines::Continue, "...");
        if (!takeAfterSpace(scanner, Lines::Continue, ",")) {
            expect(scanner, closer, "or a comma");
            break;
        }
    }
    return items;
}

/// After `[` or `{`: a whole `for` expression, if one starts here.
std::optional<Expression> parseFor(Scanner& scanner, std::size_t start, std::string_view closer) {
    scanner.skipLines();
    Scanner ahead = scanner;
    if (!ahead.takeKeyword("for"))
        return std::nullopt;
    ahead.skipLines();
    if (!ahead.atName())
        return std::nullopt;
    scanner.moveTo(ahead.position());
    Expression loop = parseForHead(scanner, start);
    expect(scanner, ":", "after the collection of a for");
    loop.parts.push_back(parseExpression(scanner, Lines::Continue));
    if (closer == "}") {
        expect(scanner, "=>", "between the key and the value");
        loop.parts.push_back(parseExpression(scanner, Lines::Continue));
        takeAfterSpace(scanner, Lines::Continue, "...");
    }
    scanner.skipLines();
    if (scanner.takeKeyword("if"))
        loop.parts.push_back(parseExpression(scanner, Lines::Continue));
    expect(scanner, closer, "to end the for");
    loop.range = scanner.rangeFrom(start);
    return loop;
}

Expression parseMapEntries(Scanner& scanner, std::size_t start) {
    Expression map{Kind::Map};
    while (!takeAfterSpace(scanner, Lines::Continue, "}")) {
        scanner.skipLines();
        const bool bare = scanner.peek() != '(';
        const std::string_view written = scanner.rest();
        Expression key = parseExpression(scanner, Lines::End);
        if (bare && ((key.kind == Kind::Path && key.parts.empty()) || key.kind == Kind::Bool || key.kind == Kind::Null))
            key = {Kind::String, key.range, std::string(written.substr(0, key.range.end - key.range.begin))};
        map.parts.push_back(std::move(key));
        scanner.skipSpace();
        if (!scanner.take("=") && !scanner.take(":"))
            scanner.failExpecting("`=` after the key");
        map.parts.push_back(parseExpression(scanner, Lines::End));
        scanner.skipSpace();
        if (!scanner.take(",") && scanner.dialect() == Dialect::Hcl && !scanner.at("\n") && !scanner.at("}"))
            scanner.failExpecting("a comma, a new line or `}`");
    }
    map.range = scanner.rangeFrom(start);
    return map;
}

Expression parseNamed(Scanner& scanner, Lines lines) {
    const std::size_t start = scanner.position();
    std::string name(scanner.takeName());
    while (scanner.take("::")) // A provider's function.
        name.append("::").append(scanner.takeName());
    if (takeAfterSpace(scanner, lines, "(")) {
        std::vector<Expression> arguments = parseSequence(scanner, ")");
        return {Kind::Call, scanner.rangeFrom(start), std::move(name), 0, std::move(arguments)};
    }
    const Kind kind = name == "true" || name == "false" ? Kind::Bool : name == "null" ? Kind::Null : Kind::Path;
    return {kind, scanner.rangeFrom(start), std::move(name)};
}

Expression parseTerm(Scanner& scanner, Lines lines) {
    const std::size_t start = scanner.position();
    if (scanner.atDigit() || scanner.peek() == '-')
        return parseNumberLiteral(scanner);
    if (scanner.atName())
        return parseNamed(scanner, lines);
    if (scanner.at("\""))
        return parseQuoted(scanner);
    if (scanner.at("<<"))
        return parseHeredoc(scanner);
    if (scanner.take("(")) {
        Expression inner = parseExpression(scanner, Lines::Continue);
        expect(scanner, ")", "to close the parenthesis");
        return inner;
    }
    if (scanner.take("[")) {
        if (std::optional<Expression> loop = parseFor(scanner, start, "]"))
            return std::move(*loop);
        std::vector<Expression> items = parseSequence(scanner, "]");
        return {Kind::List, scanner.rangeFrom(start), {}, 0, std::move(items)};
    }
    if (scanner.take("{")) {
        std::optional<Expression> loop = parseFor(scanner, start, "}");
        return loop ? std::move(*loop) : parseMapEntries(scanner, start);
    }
    scanner.failExpecting("a value");
}

std::optional<Expression> parseStep(Scanner& scanner, Lines lines) {
    const std::size_t before = scanner.position();
    if (takeAfterSpace(scanner, lines, "[")) {
        const std::size_t start = scanner.position() - 1;
        Expression step{takeAfterSpace(scanner, Lines::Continue, "*") ? Kind::Splat : Kind::Index};
        if (step.kind == Kind::Index)
            step.parts.push_back(parseExpression(scanner, Lines::Continue));
        expect(scanner, "]", "after the index");
        step.range = scanner.rangeFrom(start);
        return step;
    }
    if (!takeAfterSpace(scanner, lines, ".") || scanner.at("..")) {
        scanner.moveTo(before);
        return std::nullopt;
    }
    if (scanner.dialect() == Dialect::Hcl)
        lines == Lines::Continue ? scanner.skipLines() : scanner.skipSpace();
    const std::size_t start = scanner.position();
    if (scanner.take("*"))
        return Expression{Kind::Splat, scanner.rangeFrom(start)};
    std::string name(scanner.takeName());
    if (name.empty())
        scanner.failExpecting("a name after the dot");
    const SourceRange range = scanner.rangeFrom(start);
    if (scanner.dialect() == Dialect::Hcl && isDigits(name)) // The old spelling of an index.
        return Expression{Kind::Index, range, {}, 0, {{Kind::Number, range, {}, parseNumber(name).value_or(0)}}};
    return Expression{Kind::Attribute, range, std::move(name)};
}

Expression parseOperand(Scanner& scanner, Lines lines) {
    const std::size_t start = scanner.position();
    Expression term = parseTerm(scanner, lines);
    bool takesSteps = term.kind == Kind::Path && term.range.begin == scanner.rangeFrom(start).begin;
    while (std::optional<Expression> step = parseStep(scanner, lines)) {
        if (!takesSteps) {
            Expression traversal{Kind::Traversal};
            traversal.parts.push_back(std::move(term));
            term = std::move(traversal);
            takesSteps = true;
        }
        term.parts.push_back(std::move(*step));
        term.range = scanner.rangeFrom(start);
    }
    return term;
}

std::string_view takeOperator(Scanner& scanner, Lines lines) {
    constexpr std::array<std::string_view, 14> signs{"&&", "||", "==", "!=", "<=", ">=", "<",
                                                     ">",  "+",  "-",  "*",  "/",  "%",  "?"};
    const std::size_t start = scanner.position();
    lines == Lines::Continue ? scanner.skipLines() : scanner.skipSpace();
    for (const std::string_view sign : signs)
        if (scanner.peek() == sign[0] && scanner.take(sign))
            return sign;
    scanner.moveTo(start);
    return {};
}

} // namespace

Expression parseForHead(Scanner& scanner, std::size_t start) {
    Expression loop{Kind::For};
    do {
        scanner.skipLines();
        if (!scanner.atName())
            scanner.failExpecting("the name of a loop variable");
        loop.text.append(loop.text.empty() ? "" : " ").append(scanner.takeName());
    } while (takeAfterSpace(scanner, Lines::Continue, ","));
    scanner.skipLines();
    if (!scanner.takeKeyword("in"))
        scanner.failExpecting("`in` after the loop variables");
    loop.parts.push_back(parseExpression(scanner, Lines::Continue));
    loop.range = scanner.rangeFrom(start);
    return loop;
}

Expression parseExpression(Scanner& scanner, Lines lines) {
    const Scanner::Level level(scanner);
    const auto skip = [&] { lines == Lines::Continue ? scanner.skipLines() : scanner.skipSpace(); };
    skip();
    const std::size_t start = scanner.position();
    Expression operation{Kind::Operation};
    const auto note = [&](std::string_view sign) {
        if (operation.text.empty())
            operation.text = sign;
    };
    for (std::string_view sign = "first"; !sign.empty();) {
        for (skip(); scanner.peek() == '!' || (scanner.peek() == '-' && !isDigits(scanner.rest().substr(1, 1)));
             skip()) {
            note(scanner.rest().substr(0, 1));
            scanner.advance();
        }
        Expression operand = parseOperand(scanner, lines);
        sign = takeOperator(scanner, lines);
        note(sign);
        if (operation.text.empty())
            return operand;
        operation.parts.push_back(std::move(operand));
        if (sign == "?") {
            operation.parts.push_back(parseExpression(scanner, lines));
            skip();
            if (!scanner.take(":"))
                scanner.failExpecting("`:` and the other branch of the condition");
        }
    }
    operation.range = scanner.rangeFrom(start);
    return operation;
}

} // namespace rehearse::syntax
