#include "app/cli/subcommand.h"

#include "app/cli/shared_options.h"
#include "app/export/exporter.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/json_report.h"
#include "engine/share/comment.h"

#include <CLI/Error.hpp>
#include <fmt/format.h>

namespace rehearse {

namespace {

void requireKind(const std::string& option, const std::string& kind) {
    const std::vector<std::string> kinds = Gate::kindNames();
    if (!has(kinds, kind))
        throw CLI::ValidationError(option,
                                   fmt::format("{} is no kind of finding. {}", quote(kind),
                                               didYouMean(kind, kinds, "There are " + join(kinds, ", ") + ".")));
}

/// From "failure,outage", or "none".
void takeFailOn(const std::string& value, Gate& gate) {
    gate.failsOn.clear();
    if (value == "none")
        return;
    for (const std::string_view part : split(value, ',')) {
        const std::string kind(trimmed(part));
        requireKind("--fail-on", kind);
        gate.failsOn.insert(kind);
    }
}

/// From "aws_instance.*=outage". An instance key may hold a sign too, but only inside its brackets.
Allowance parseAllowance(const std::string& value) {
    const std::size_t sign = value.rfind('=');
    if (sign == std::string::npos || value.find_first_of("\"]*", sign) != std::string::npos)
        return {.text = value, .pattern = value};
    const std::string kind = value.substr(sign + 1);
    requireKind("--allow", kind);
    return {.text = value, .pattern = value.substr(0, sign), .kind = kind};
}

void declareReviewOptions(Options& options) {
    Gate& gate = options.arguments().gate;
    addInputs(options);
    options.beginGroup("Gate");
    options.text("--fail-on", "KIND,...",
                 "Fail on these; failure,outage,removal,data-loss by default. Also degraded, "
                 "deferred, risk, not-assessed, or none",
                 [&gate](const std::string& value) { takeFailOn(value, gate); });
    options.repeated("--allow", "PATTERN[=KIND]", "Accept the findings at an address, in which * stands for any text",
                     [&gate](const std::string& value) { gate.allowances.push_back(parseAllowance(value)); });
    options.number("--max-downtime", "SECONDS", "Accept outages that are known to be no longer", anySeconds,
                   [&gate](double seconds) { gate.mostDowntime = seconds; });
    addWhatIfs(options);
    addDuration(options);
    addFaults(options);
    addScheduling(options);
    addOutput(options);
    options.flag("--markdown", options.arguments().markdown, "Print a comment for a pull request")->excludes("--json");
    addShowValues(options);
}

std::string commentOfCall(const Arguments& arguments, const Rehearsal& rehearsal, const Review& review,
                          const GateResult& gate) {
    const Page page = pageFor(arguments.request, {});
    const Remedies remedies = findRemedies(rehearsal, review, arguments.apply);
    return commentOf({.rehearsal = rehearsal,
                      .review = review,
                      .remedies = remedies,
                      .name = page.name.toStdString(),
                      .settings = describeSettings(page, arguments.apply, rehearsal.model().traits),
                      .showsValues = arguments.showValues,
                      .gate = &gate});
}

Answer runReview(const Invocation& call) {
    const Arguments& arguments = call.arguments;
    const auto [rehearsal, review] = simulateAndReview(call.loaded, arguments.apply);
    const GateResult gate = applyGate(rehearsal.model(), review, arguments.gate);

    Diagnostics diagnostics = diagnosticsBesideFindings(rehearsal);
    if (review.obstacle != Obstacle::Errors)
        append(diagnostics, gate.diagnostics);

    Answer answer;
    if (arguments.json)
        answer = call.answer(diagnostics, reviewJson(rehearsal, review, gate, diagnostics, call.jsonOutput()));
    else if (arguments.markdown) // Also of errors, or a pipeline would leave its last comment standing.
        answer = call.answer(diagnostics, commentOfCall(arguments, rehearsal, review, gate));
    else if (review.obstacle == Obstacle::Errors)
        answer = call.answer(diagnostics);
    else
        answer = call.answer(diagnostics, call.text().review(rehearsal, review, gate,
                                                             findRemedies(rehearsal, review, arguments.apply),
                                                             arguments.showValues));
    answer.errorsFirst = true;
    if (answer.status == 0 && !gate.passes)
        answer.status = 1;
    return answer;
}

} // namespace

Subcommand reviewSubcommand() {
    return {.name = "review",
            .summary = "The verdict: will it fail, what goes down, and what is lost",
            .declareOptions = declareReviewOptions,
            .run = runReview,
            .evaluates = true};
}

} // namespace rehearse
