#include "engine/eval/hcl/functions.h"

#include <charconv>
#include <cmath>
#include <numeric>

namespace rehearse::hcl {
namespace {

std::vector<double> numbersOf(Values values) {
    if (values.empty())
        throw Refusal{"no number where one is needed"};
    std::vector<double> numbers;
    for (const Value& value : values)
        numbers.push_back(numberOf(value));
    return numbers;
}

Value ifExact(double number) {
    constexpr double largest = 9007199254740992.0;
    return std::abs(number) <= largest ? Value(number + 0.0) : unknownBecauseOf("a number beyond 2^53");
}

Value sumOf(const Arguments& call) {
    const std::vector<double> numbers = numbersOf(itemsOf(call[0]));
    return ifExact(std::accumulate(numbers.begin(), numbers.end(), 0.0));
}

Value signOf(const Arguments& call) {
    return Value(call.number(0) == 0 ? 0 : std::copysign(1.0, call.number(0)));
}

Value parseInteger(const Arguments& call) {
    constexpr int largestBase = 36;
    if (call.whole(1) > largestBase)
        return unknownBecauseOf("parseint()");
    const std::string text = call[0].text() ? *call[0].text() : "";
    const char* const end = text.data() + text.size();
    std::int64_t number = 0;
    const int base = static_cast<int>(std::max<std::int64_t>(call.whole(1), 2));
    const auto [stop, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, number, base);
    if (error == std::errc::invalid_argument || stop != end || call.whole(1) < 2)
        throw Refusal{"a `parseint` of what is no number in that base"};
    return ifExact(error == std::errc() ? static_cast<double>(number) : HUGE_VAL);
}

Value rangeOf(const Arguments& call) {
    constexpr std::size_t mostItems = 1024;
    const double start = call.size() > 1 ? call.number(0) : 0;
    const double end = call.number(call.size() > 1 ? 1 : 0);
    const double step = call.size() > 2 ? call.number(2) : std::copysign(1.0, end - start);
    if (step == 0 || (end - start) * step < 0)
        throw Refusal{"a `range` that never reaches its end"};
    Value::List items;
    double next = start;
    while ((end - next) * step > 0) {
        if (items.size() == mostItems)
            throw Refusal{"a `range` of more than 1024 items"};
        items.emplace_back(next);
        next += step;
    }
    return makeList(std::move(items));
}

Value toNumber(const Arguments& call) {
    return call[0].isNull() ? call[0] : Value(call.number(0));
}

} // namespace

Functions numberFunctions() {
    static constexpr Function table[] = {
        {"max", 1, Function::any,
         [](const Arguments& call) { return Value(std::ranges::max(numbersOf(call.values))); }},
        {"min", 1, Function::any,
         [](const Arguments& call) { return Value(std::ranges::min(numbersOf(call.values))); }},
        {"abs", 1, 1, [](const Arguments& call) { return Value(std::abs(call.number(0))); }},
        {"ceil", 1, 1, [](const Arguments& call) { return ifExact(std::ceil(call.number(0))); }},
        {"floor", 1, 1, [](const Arguments& call) { return ifExact(std::floor(call.number(0))); }},
        {"pow", 2, 2, [](const Arguments& call) { return ifExact(std::pow(call.number(0), call.number(1))); }},
        {"signum", 1, 1, signOf},
        {"sum", 1, 1, sumOf},
        {"parseint", 2, 2, parseInteger},
        {"range", 1, 3, rangeOf},
        {"tonumber", 1, 1, toNumber},
    };
    return table;
}

} // namespace rehearse::hcl
