#include "engine/base/text.h"
#include "engine/eval/hcl/functions.h"

#include <fmt/printf.h>
#include <re2/re2.h>

namespace rehearse::hcl {
namespace {

/// One `%-8.2[1]f`, taken apart.
struct Directive {
    std::string flags{};
    std::string width{};
    /// With its dot.
    std::string precision{};
    std::string argument{};
    std::string verb{};
};

std::string padded(std::string text, const Directive& directive) {
    const auto width = static_cast<std::size_t>(parseNumber(directive.width).value_or(0));
    const std::size_t lacking = width - std::min(width, charactersOf(text).size());
    const char filler = contains(directive.flags, "0") ? '0' : ' ';
    return text.insert(contains(directive.flags, "-") ? text.size() : 0, lacking, filler);
}

std::string cutToPrecision(const std::string& text, const Directive& directive) {
    const std::vector<std::string_view> characters = charactersOf(text);
    const auto most = static_cast<std::size_t>(parseNumber(directive.precision.substr(1)).value_or(0));
    return most < characters.size() ? std::string(text.data(), characters[most].data()) : text;
}

std::string formatWhole(const Directive& directive, std::int64_t number) {
    const std::string sign = number < 0 ? "-" : "";
    if (directive.verb == "b")
        return padded(sign + fmt::format("{:b}", std::abs(number)), directive);
    if (directive.verb != "d" && number < 0)
        return padded(sign + fmt::sprintf("%" + directive.verb, -number), directive);
    return fmt::sprintf("%" + directive.flags + directive.width + directive.precision + directive.verb, number);
}

std::string formatOne(const Directive& directive, const Value& value) {
    const std::string& verb = directive.verb;
    if (verb == "v") {
        const bool asJson = contains(directive.flags, "#") || !value.text();
        return padded(asJson ? encodeAsJson(value) : *value.text(), directive);
    }
    if (verb == "t")
        return flagOf(value) ? "true" : "false";
    if (verb == "s" || verb == "q") {
        const std::string text = directive.precision.empty() ? textOf(value) : cutToPrecision(textOf(value), directive);
        return padded(verb == "q" ? encodeAsJson(Value(text)) : text, directive);
    }
    if (contains("bdoxX", verb))
        return formatWhole(directive, wholeNumberOf(value));
    if (contains("gG", verb) && directive.precision.empty())
        return padded(formatNumber(numberOf(value)), directive);
    return fmt::sprintf("%" + directive.flags + directive.width + directive.precision + verb, numberOf(value));
}

std::string formatAll(const Arguments& call, Values values) {
    static const RE2 literal("([^%]+)|%(%)");
    static const RE2 verb(R"(%([-+# 0]{0,5})([1-9]\d{0,3})?(\.\d{1,3})?(?:\[(\d{1,4})\])?([vtsqbdoxXeEfgG]))");
    const std::string pattern = call.text(0);
    std::string result;
    std::size_t next = 0;
    std::size_t used = 0;
    for (re2::StringPiece rest(pattern); !rest.empty(); call.willMake(static_cast<double>(result.size()))) {
        if (std::string text, percent; RE2::Consume(&rest, literal, &text, &percent)) {
            result.append(text).append(percent);
            continue;
        }
        Directive one;
        if (!RE2::Consume(&rest, verb, &one.flags, &one.width, &one.precision, &one.argument, &one.verb))
            throw Refusal{"a `format` with a verb that is not valid"};
        if (!one.argument.empty())
            next = static_cast<std::size_t>(parseNumber(one.argument).value_or(0)) - 1;
        if (next >= values.size())
            throw Refusal{"a `format` with too few arguments"};
        result += formatOne(one, values[next]);
        used = std::max(used, ++next);
    }
    if (used < values.size())
        throw Refusal{"a `format` with too many arguments"};
    return result;
}

/// Once for each item of the lists among the arguments. The other arguments are the same each time.
Value formatList(const Arguments& call) {
    std::optional<std::size_t> count;
    for (const Value& argument : call.from(1)) {
        if (argument.list() && count.value_or(argument.list()->size()) != argument.list()->size())
            throw Refusal{"a `formatlist` of lists of different lengths"};
        if (argument.list())
            count = argument.list()->size();
    }
    Value::List texts;
    double weight = 0;
    for (std::size_t index = 0; index < count.value_or(1); ++index) {
        Value::List values;
        for (const Value& argument : call.from(1))
            values.push_back(argument.list() ? (*argument.list())[index] : argument);
        const Value row(values);
        const Value text = row.holdsUnknown() ? unknownFrom(row) : Value(formatAll(call, values));
        texts.push_back(text.withSensitivity(row.holdsSensitive()));
        weight += static_cast<double>(text.weight());
        call.willMake(weight);
    }
    return makeList(std::move(texts));
}

} // namespace

Functions formatFunctions() {
    static constexpr Function table[] = {
        {"format", 1, Function::any, [](const Arguments& call) { return Value(formatAll(call, call.from(1))); }},
        {"formatlist", 1, Function::any, formatList, Needs::Shapes},
    };
    return table;
}

} // namespace rehearse::hcl
