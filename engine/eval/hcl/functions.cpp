#include "engine/eval/hcl/functions.h"

#include "engine/base/containers.h"
#include "engine/base/limits.h"

#include <fmt/format.h>
#include <unordered_map>

namespace rehearse::hcl {
namespace {

using syntax::Expression;

const Function* findFunction(std::string_view name) {
    static const auto byName = [] {
        std::unordered_map<std::string_view, Function> all;
        for (const Functions family :
             {collectionFunctions(), mapFunctions(), textFunctions(), patternFunctions(), formatFunctions(),
              numberFunctions(), encodingFunctions(), networkFunctions(), fileFunctions()})
            for (const Function& function : family)
                all[function.name] = function;
        return all;
    }();
    constexpr std::string_view namespaceOfBuiltIns = "core::";
    if (name.starts_with(namespaceOfBuiltIns))
        name.remove_prefix(namespaceOfBuiltIns.size());
    return lookUp(byName, name);
}

/// A value with an unknown part may yet turn out to be an error, so neither function can settle on it.
Value evaluateTry(const Expression& call, const Context& context) {
    const bool onlyAsks = call.text == "can";
    for (const Expression& argument : call.parts) {
        try {
            const Value value = evaluate(argument, context);
            const bool mayStillFail =
                value.unknown() || (value.holdsUnknown() && argument.kind == Expression::Kind::Call);
            if (mayStillFail)
                return unknownFrom(value);
            return onlyAsks ? Value(true) : value;
        } catch (const Refusal&) {
            continue;
        }
    }
    if (!onlyAsks)
        throw Refusal{"a `try` in which every argument fails"};
    return Value(false);
}

Value applyFunction(const Function& function, const Arguments& arguments) {
    if (arguments.size() < function.leastArguments || arguments.size() > function.mostArguments)
        throw Refusal{fmt::format("a call of {} with a wrong number of arguments", function.name)};
    if (function.needs == Needs::Nothing)
        return function.compute(arguments);

    const bool needsEverything = function.needs == Needs::Everything;
    Value::List lacking;
    bool isSensitive = false;
    for (const Value& argument : arguments.values) {
        if (needsEverything ? argument.holdsUnknown() : isShapeless(argument))
            lacking.push_back(argument);
        isSensitive = isSensitive || (needsEverything ? argument.holdsSensitive() : argument.isSensitive());
    }
    if (!lacking.empty())
        return unknownFrom(lacking);
    const Value result = function.compute(arguments);
    return result.withSensitivity(isSensitive || result.isSensitive());
}

} // namespace

void Arguments::willMake(double bytes) const {
    checkWeight(static_cast<std::size_t>(std::min(bytes, static_cast<double>(limits::fileBytes))), where);
}

Value listOfTexts(const std::vector<std::string>& texts) {
    return Value(Value::List(texts.begin(), texts.end())).withShape(Shape::Uniform);
}

Value evaluateCall(const Expression& call, const Context& context) {
    if (call.text == "try" || call.text == "can")
        return evaluateTry(call, context);

    Value::List values;
    std::size_t weight = 0;
    for (const Expression& argument : call.parts) {
        const bool isExpanded = argument.kind == Expression::Kind::Ellipsis;
        const Value value = evaluate(isExpanded ? argument.parts[0] : argument, context);
        weight += value.weight();
        checkWeight(weight, call.range);
        if (!isExpanded)
            values.push_back(value);
        else if (value.unknown())
            return unknownFrom(value);
        else
            for (const Value& item : itemsOf(value))
                values.push_back(derivedFrom(value, item));
    }
    if (context.scope)
        if (std::optional<Value> result = context.scope->call(call.text, values))
            return std::move(*result);
    const Function* function = findFunction(call.text);
    if (!function)
        return unknownBecauseOf(call.text + "()");
    return applyFunction(*function, {values, context, call.range});
}

} // namespace rehearse::hcl
