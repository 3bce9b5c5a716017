#include "engine/eval/hcl/evaluate.h"

#include <cmath>

namespace rehearse::hcl {
namespace {

using syntax::Expression;

Value calculate(std::string_view sign, double a, double b) {
    constexpr double largestExact = 9007199254740992.0;
    if (sign == "<")
        return Value(a < b);
    if (sign == "<=")
        return Value(a <= b);
    if (sign == ">")
        return Value(a > b);
    if (sign == ">=")
        return Value(a >= b);
    if (b == 0 && (sign == "/" || sign == "%"))
        return unknownBecauseOf("a division by zero");

    double result = a + b;
    if (sign == "-")
        result = a - b;
    else if (sign == "*")
        result = a * b;
    else if (sign == "/")
        result = a / b;
    else if (sign == "%")
        result = std::fmod(a, b);
    if (std::abs(result) > largestExact)
        return unknownBecauseOf("a number beyond 2^53");
    return Value(result + 0.0); // The sum turns a negative zero into zero.
}

Value applySign(std::string_view sign, const Value& a, const Value& b) {
    const Value both[] = {a, b};
    const bool isEquality = sign == "==" || sign == "!=";
    const bool comparesWithNull = isEquality && (a.isNull() || b.isNull()) && !a.unknown() && !b.unknown();
    if ((a.holdsUnknown() || b.holdsUnknown()) && !comparesWithNull)
        return unknownFrom(both);
    const Value result =
        isEquality ? Value(areEqual(a, b) == (sign == "==")) : calculate(sign, numberOf(a), numberOf(b));
    return result.withSensitivity(a.holdsSensitive() || b.holdsSensitive());
}

/// One operand that is `deciding` settles the whole, whatever the others are.
Value evaluateLogic(const Expression& binary, bool deciding, const Context& context) {
    Value::List undecided;
    std::optional<Refusal> refused;
    bool isSensitive = false;
    for (std::size_t i = 0; i < binary.parts.size(); i += 2) {
        try {
            const Value operand = evaluate(binary.parts[i], context);
            isSensitive = isSensitive || operand.isSensitive();
            if (operand.unknown())
                undecided.push_back(operand);
            else if (flagOf(operand) == deciding)
                return Value(deciding).withSensitivity(isSensitive);
        } catch (const Refusal& refusal) {
            refused = refusal;
        }
    }
    if (!undecided.empty())
        return unknownFrom(undecided);
    if (refused)
        throw Refusal(*refused);
    return Value(!deciding).withSensitivity(isSensitive);
}

} // namespace

Value evaluateUnary(const Expression& unary, const Context& context) {
    Value value = evaluate(unary.parts.back(), context);
    if (value.unknown())
        return unknownFrom(value);
    for (auto sign = unary.parts.rbegin() + 1; sign != unary.parts.rend(); ++sign)
        value = derivedFrom(value, sign->text == "!" ? Value(!flagOf(value)) : Value(0 - numberOf(value)));
    return value;
}

Value evaluateBinary(const Expression& binary, const Context& context) {
    const std::string& firstSign = binary.parts[1].text;
    if (firstSign == "&&" || firstSign == "||")
        return evaluateLogic(binary, firstSign == "||", context);
    Value value = evaluate(binary.parts[0], context);
    for (std::size_t i = 1; i < binary.parts.size(); i += 2)
        value = applySign(binary.parts[i].text, value, evaluate(binary.parts[i + 1], context));
    return value;
}

Value evaluateConditional(const Expression& conditional, const Context& context) {
    const std::vector<Expression>& parts = conditional.parts;
    const std::size_t last = parts.size() - 1;
    std::size_t taken = last;
    bool isSensitive = false;
    for (std::size_t i = 0; i < last && taken == last; i += 2) {
        const Value condition = evaluate(parts[i], context);
        if (condition.unknown())
            return unknownFrom(condition);
        isSensitive = isSensitive || condition.isSensitive();
        if (flagOf(condition))
            taken = i + 1;
    }

    // The other results count only for their type, which a string has already.
    Value::List results{evaluate(parts[taken], context)};
    const bool mayBeConverted = !results[0].text() && !results[0].isNull() && !results[0].unknown();
    for (std::size_t i = 0; mayBeConverted && i <= last; ++i)
        if (const bool isResult = i % 2 == 1 || i == last; isResult && i != taken)
            results.push_back(evaluateOrUnknown(parts[i], context));
    const Value result = unified(std::move(results))[0];
    return result.withSensitivity(isSensitive || result.isSensitive());
}

} // namespace rehearse::hcl
