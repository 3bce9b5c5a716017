#include "app/cli/shared_options.h"
#include "app/cli/subcommand.h"
#include "engine/report/json_report.h"

namespace rehearse {
namespace {

void declarePlanOptions(Options& options) {
    addInputs(options);
    addWhatIfs(options);
    addOutput(options);
    addShowValues(options);
}

Answer runPlan(const Invocation& call) {
    const Arguments& arguments = call.arguments;
    const Rehearsal rehearsal = prepare(call.loaded, arguments.apply);
    const Diagnostics& diagnostics = rehearsal.diagnostics;
    if (arguments.json)
        return call.answer(diagnostics, planJson(rehearsal, arguments.showValues, call.jsonOutput()));
    if (!rehearsal.isPlanned() || isWrongCall(diagnostics))
        return call.answer(diagnostics);
    return call.answer(diagnostics, call.text().plan(rehearsal, arguments.showValues));
}

} // namespace

Subcommand planSubcommand() {
    return {.name = "plan",
            .summary = "What would change, field by field",
            .declareOptions = declarePlanOptions,
            .run = runPlan};
}

} // namespace rehearse
