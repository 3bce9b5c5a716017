#include "engine/syntax/operand_parser.h"

#include "engine/base/text.h"
#include "engine/syntax/collection_parser.h"
#include "engine/syntax/punctuation.h"
#include "engine/syntax/template_parser.h"
#include <limits>

namespace rehearse::syntax {
namespace {

using Kind = Expression::Kind;

void skipDigits(Scanner& scanner) {
    while (scanner.atDigit())
        scanner.advance();
}

bool atFraction(const Scanner& scanner) {
    return scanner.at(".") && scanner.atDigit(1);
}

void skipExponent(Scanner& scanner) {
    if (!scanner.at("e") && !scanner.at("E"))
        return;
    std::size_t firstDigit = 1;
    if (scanner.peek(1) == '+' || scanner.peek(1) == '-')
        ++firstDigit;
    if (!scanner.atDigit(firstDigit))
        return;
    scanner.advance(firstDigit);
    skipDigits(scanner);
}

/// HCL's numbers go far beyond a double.
double nearestInRange(std::string_view digits) {
    if (contains(lowered(digits), "e-"))
        return 0;
    return digits.starts_with('-') ? std::numeric_limits<double>::lowest() : std::numeric_limits<double>::max();
}

Expression parseNumberLiteral(Scanner& scanner) {
    const std::size_t start = scanner.position();
    const std::string_view text = scanner.rest();
    scanner.take("-");
    skipDigits(scanner);
    if (atFraction(scanner)) {
        scanner.take(".");
        skipDigits(scanner);
    }
    skipExponent(scanner);

    const bool isHcl = scanner.dialect() == Dialect::Hcl;
    const std::string_view digits = text.substr(0, scanner.position() - start);
    std::optional<double> number = parseNumber(digits);
    if (!number && isHcl && digits != "-")
        number = nearestInRange(digits);
    const bool precedesAKeyword = isHcl && Scanner(scanner).takeKeyword("if");
    const bool runsOn = (scanner.atName() && !precedesAKeyword) || atFraction(scanner); // As `8gb` and `10.0.0.1` do.
    if (!number || runsOn) {
        scanner.takeName();
        scanner.fail(scanner.rangeFrom(start), "this is not a number", "If it is text, put it in double quotes.");
    }
    return {.kind = Kind::Number, .range = scanner.rangeFrom(start), .number = *number};
}

Kind kindOfName(std::string_view name) {
    if (name == "true" || name == "false")
        return Kind::Bool;
    if (name == "null")
        return Kind::Null;
    return Kind::Path;
}

Expression parseNameOrCall(Scanner& scanner, Lines lines) {
    const std::size_t start = scanner.position();
    Expression named{.text = std::string(scanner.takeName())};
    while (takeAfterSpace(scanner, lines, "::")) { // A provider's function.
        skipSpace(scanner, lines);
        named.text.append("::").append(scanner.takeName());
    }
    if (takeAfterSpace(scanner, lines, "(")) {
        named.kind = Kind::Call;
        named.parts = parseArguments(scanner);
    } else {
        named.kind = kindOfName(named.text);
    }
    named.range = scanner.rangeFrom(start);
    return named;
}

Expression parseParenthesised(Scanner& scanner) {
    scanner.take("(");
    Expression inner = parseExpression(scanner, Lines::Continue);
    expectSign(scanner, ")", "to close the parenthesis");
    return inner;
}

/// An operand without its steps.
Expression parseTerm(Scanner& scanner, Lines lines) {
    if (scanner.atDigit() || scanner.at("-"))
        return parseNumberLiteral(scanner);
    if (scanner.atName())
        return parseNameOrCall(scanner, lines);
    if (scanner.at("\""))
        return parseQuoted(scanner);
    if (scanner.at("<<"))
        return parseHeredoc(scanner);
    if (scanner.at("("))
        return parseParenthesised(scanner);
    if (scanner.at("["))
        return parseList(scanner);
    if (scanner.at("{"))
        return parseMap(scanner);
    scanner.failExpecting("a value");
}

/// After the `[`.
Expression parseBracketedStep(Scanner& scanner) {
    const std::size_t start = scanner.position() - 1;
    Expression step;
    if (takeAfterSpace(scanner, Lines::Continue, "*")) {
        step.kind = Kind::FullSplat;
    } else {
        step.kind = Kind::Index;
        step.parts.push_back(parseExpression(scanner, Lines::Continue));
    }
    expectSign(scanner, "]", "after the index");
    step.range = scanner.rangeFrom(start);
    return step;
}

/// After the dot.
Expression parseDottedStep(Scanner& scanner, Lines lines) {
    const bool isHcl = scanner.dialect() == Dialect::Hcl;
    if (isHcl)
        skipSpace(scanner, lines);
    const std::size_t start = scanner.position();
    if (scanner.take("*"))
        return {Kind::AttributeSplat, scanner.rangeFrom(start)};

    const std::string_view name = scanner.takeName();
    if (name.empty())
        scanner.failExpecting("a name after the dot");
    const SourceRange range = scanner.rangeFrom(start);
    if (isHcl && isDigits(name)) { // The old spelling of an index.
        const Expression key{.kind = Kind::Number, .range = range, .number = parseNumber(name).value_or(0)};
        return {.kind = Kind::Index, .range = range, .parts = {key}};
    }
    return {Kind::Attribute, range, std::string(name)};
}

std::optional<Expression> parseStep(Scanner& scanner, Lines lines) {
    const std::size_t before = scanner.position();
    skipSpace(scanner, lines);
    if (scanner.take("["))
        return parseBracketedStep(scanner);
    if (!scanner.at("...") && scanner.take("."))
        return parseDottedStep(scanner, lines);
    scanner.moveTo(before);
    return std::nullopt;
}

Expression traversalFrom(Expression term) {
    Expression traversal{Kind::Traversal};
    traversal.parts.push_back(std::move(term));
    return traversal;
}

} // namespace

Expression parseOperand(Scanner& scanner, Lines lines) {
    const std::size_t start = scanner.position();
    const bool isInParentheses = scanner.at("(");
    Expression operand = parseTerm(scanner, lines);
    bool holdsSteps = operand.kind == Kind::Path && !isInParentheses;
    while (std::optional<Expression> step = parseStep(scanner, lines)) {
        if (!holdsSteps) {
            operand = traversalFrom(std::move(operand));
            holdsSteps = true;
        }
        operand.parts.push_back(std::move(*step));
        operand.range = scanner.rangeFrom(start);
    }
    return operand;
}

} // namespace rehearse::syntax
