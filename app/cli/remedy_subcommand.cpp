#include "app/cli/subcommand.h"

#include "app/cli/shared_options.h"
#include "engine/base/files.h"
#include "engine/editing/diff.h"
#include "engine/report/json_report.h"

namespace rehearse {
namespace {

void declareRemedyOptions(Options& options) {
    addInputs(options);
    addWhatIfs(options);
    addDuration(options);
    addScheduling(options);
    addOutput(options);
    options.text("--patch", "FILE", "Write the recommended edits as a diff, for patch -p1 in the source folder",
                 options.arguments().output);
}

Answer runRemedy(const Invocation& call) {
    const Arguments& arguments = call.arguments;
    const auto [rehearsal, review] = simulateAndReview(call.loaded, arguments.apply);
    Diagnostics diagnostics = diagnosticsBesideFindings(rehearsal);
    if (review.obstacle == Obstacle::Errors)
        return call.answer(diagnostics);

    // A cycle or a rejected plan is what the remedies are about, and no fault of the call.
    std::erase_if(diagnostics, [](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::Error && diagnostic.stage >= Stage::Graph;
    });
    const Remedies remedies = findRemedies(rehearsal, review, arguments.apply);
    if (!arguments.output.empty()) {
        const std::string patch = unifiedDiff(hunksOf(*call.loaded, remedies.patch()));
        if (!writeOutput(arguments.output, patch, call.loaded->sources, diagnostics))
            return call.answer(diagnostics);
    }
    if (arguments.json)
        return call.answer(diagnostics, remediesJson(*call.loaded, remedies, diagnostics));
    return call.answer(diagnostics, call.text().remedies(rehearsal, review, remedies, arguments.output));
}

} // namespace

Subcommand remedySubcommand() {
    return {.name = "remedy",
            .summary = "The safe way: how to reach the same end state with less harm, as a patch",
            .declareOptions = declareRemedyOptions,
            .run = runRemedy,
            .evaluates = true};
}

} // namespace rehearse
