#include "engine/base/diagnostic.h"

#include "engine/base/text.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace rehearse {
namespace {

constexpr int statusWhenFine = 0;
constexpr int statusOfFaultyInput = 1;
constexpr int statusOfWrongCall = 2;

std::string suggestChoices(std::string_view given, const std::vector<std::string>& candidates) {
    constexpr std::size_t mostListedWhole = 8;
    constexpr std::size_t nearestShown = 5;
    if (candidates.empty())
        return "The input has none.";
    if (candidates.size() <= mostListedWhole)
        return fmt::format("Choose from {}.", listed(candidates, mostListedWhole));
    return fmt::format("The nearest are {}.", listed(nearest(given, candidates, nearestShown), nearestShown));
}

} // namespace

Diagnostic makeError(Stage stage, Code code, std::string message, std::string hint, std::optional<SourceRange> where,
                     std::string address) {
    return {.severity = Severity::Error,
            .stage = stage,
            .code = code,
            .message = std::move(message),
            .hint = std::move(hint),
            .where = where,
            .address = std::move(address)};
}

Diagnostic makeWarning(Stage stage, Code code, std::string message, std::string hint, std::optional<SourceRange> where,
                       std::string address) {
    Diagnostic warning = makeError(stage, code, std::move(message), std::move(hint), where, std::move(address));
    warning.severity = Severity::Warning;
    return warning;
}

Diagnostic wrongOption(std::string message, std::string hint) {
    return makeError(Stage::Call, Code::Option, std::move(message), std::move(hint));
}

Diagnostic unknownChoice(std::string_view option, std::string_view what, std::string_view given,
                         const std::vector<std::string>& candidates) {
    return wrongOption(fmt::format("{}: there is no {} {}", option, what, given), suggestChoices(given, candidates));
}

Diagnostic duplicateOf(const std::string& what, SourceRange first, SourceRange again, std::string hint) {
    Diagnostic diagnostic =
        makeError(Stage::Parse, Code::Duplicate, what + " is declared twice", std::move(hint), again);
    diagnostic.notes.push_back({"first declared here", first});
    return diagnostic;
}

Diagnostic describeFailure(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error))
        return makeError(Stage::Call, Code::Limit, "there is not enough memory for this input",
                         "Open a part of it at a time.");
    return makeError(Stage::Call, Code::Internal, error.what(), "If this stays, please report it with the input.");
}

bool tellsOfAHole(const Diagnostic& diagnostic) {
    return diagnostic.code == Code::IncompleteGraph && diagnostic.address.empty();
}

bool hasErrors(const Diagnostics& diagnostics) {
    return exitStatus(diagnostics) != statusWhenFine;
}

bool isWhole(const Diagnostics& diagnostics) {
    return std::ranges::none_of(diagnostics, [](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::Error && diagnostic.stage < Stage::Type;
    });
}

int exitStatus(const Diagnostics& diagnostics) {
    int status = statusWhenFine;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity != Severity::Error)
            continue;
        if (diagnostic.stage == Stage::Call)
            return statusOfWrongCall;
        status = statusOfFaultyInput;
    }
    return status;
}

std::string_view nameOf(Stage stage) {
    constexpr std::array names{"call", "parse", "type", "value", "graph", "plan", "apply"};
    return names[static_cast<std::size_t>(stage)];
}

std::string_view nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

} // namespace rehearse
