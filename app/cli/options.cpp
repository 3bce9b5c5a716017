#include "app/cli/options.h"

#include "engine/base/text.h"

#include <cmath>
#include <fmt/format.h>

namespace rehearse {
namespace {

bool isWithin(double number, NumberRange range) {
    if (number < range.least || number > range.most)
        return false;
    return !range.isWhole || number == std::floor(number);
}

} // namespace

double numberWithin(const std::string& option, std::string_view text, NumberRange range) {
    const std::optional<double> number = parseNumber(text);
    if (number && isWithin(*number, range))
        return *number;
    const char* kind = range.isWhole ? "whole number" : "number";
    throw CLI::ValidationError(
        option, fmt::format("expected a {} from {} to {}, but found {}", kind, range.least, range.most, quote(text)));
}

void Options::positional(const std::string& name, std::string& target, const std::string& help) {
    app_.add_option(name, target, help)->type_name("")->required();
}

CLI::Option* Options::inputs(const std::string& name, const std::string& what, const std::string& help) {
    return app_.add_option(name, arguments_.request.inputs, help)->type_name(what);
}

CLI::Option* Options::flag(const std::string& name, bool& target, const std::string& help) {
    return app_.add_flag(name, target, help)->group(group_);
}

CLI::Option* Options::text(const std::string& name, const std::string& what, const std::string& help,
                           const Take& take) {
    return app_.add_option_function<std::string>(name, take, help)->type_name(what)->group(group_);
}

CLI::Option* Options::text(const std::string& name, const std::string& what, const std::string& help,
                           std::string& target) {
    return text(name, what, help, [&target](const std::string& value) { target = value; });
}

CLI::Option* Options::repeated(const std::string& name, const std::string& what, const std::string& help,
                               const Take& take) {
    // Each value is taken whole: CLI11's own lists would split an address at its brackets.
    const auto takeEach = [take](const CLI::results_t& values) {
        for (const std::string& value : values)
            take(value);
        return true;
    };
    CLI::Option* option = app_.add_option(name, takeEach, help + " (repeats)");
    option->type_name(what);
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    return option->group(group_);
}

void Options::inOrder(const std::string& name, const std::string& what, const std::string& help, const Take& take) {
    repeated(name, what, help, take)->trigger_on_parse();
}

CLI::Option* Options::flag(const std::string& name, const std::string& help, const std::function<void()>& take) {
    return app_.add_flag_callback(name, take, help)->group(group_);
}

CLI::Option* Options::number(const std::string& name, const std::string& what, const std::string& help,
                             NumberRange range, const std::function<void(double)>& take) {
    return text(name, what, help, [=](const std::string& value) { take(numberWithin(name, value, range)); });
}

CLI::Option* Options::choice(const std::string& name, const std::vector<std::string>& choices, const std::string& help,
                             const std::function<void(std::size_t)>& take) {
    return text(name, join(choices, "|"), help, [=](const std::string& value) {
        const auto chosen = std::ranges::find(choices, value);
        if (chosen == choices.end()) {
            const std::string expected = join(choices, " or ");
            throw CLI::ValidationError(name, fmt::format("expected {}, but found {}", expected, quote(value)));
        }
        take(static_cast<std::size_t>(chosen - choices.begin()));
    });
}

} // namespace rehearse
