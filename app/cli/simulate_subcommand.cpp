#include "app/cli/shared_options.h"
#include "app/cli/subcommand.h"
#include "engine/base/containers.h"
#include "engine/readers/saved_state.h"
#include "engine/report/json_report.h"
#include "engine/rerun/world_after.h"
#include "engine/trace/replay.h"

namespace rehearse {
namespace {

void declareSimulateOptions(Options& options) {
    Arguments& arguments = options.arguments();
    addInputs(options);
    addSimulation(options);
    addOutput(options);
    addJunctions(options);
    addShowValues(options);
    addSaveState(options);
    options.flag("--scenarios", arguments.scenarios, "Compare the four lifecycle scenarios");
    options.flag("--sweep", arguments.sweep, "Show duration and downtime for each parallelism");
    options.number("--max-downtime", "SECONDS", "Fail if a pool is at zero for longer", anySeconds,
                   [&arguments](double seconds) { arguments.mostDowntime = seconds; });
}

bool hasRunToShow(const Rehearsal& rehearsal) {
    if (isWrongCall(rehearsal.diagnostics))
        return false;
    return !rehearsal.trace.runs.empty() || !hasErrors(rehearsal.diagnostics);
}

Answer runSimulate(const Invocation& call) {
    const Arguments& arguments = call.arguments;
    if (Diagnostics refusal; !arguments.saveState.empty() && !fitsASavedState(call.loaded->model, refusal))
        return call.answer(refusal);
    auto [rehearsal, review] = simulateAndReview(call.loaded, arguments.apply);
    Diagnostics& diagnostics = rehearsal.diagnostics;
    // Asked first, since the run is shown even if the gate or the saving then fails.
    const bool ran = hasRunToShow(rehearsal);

    std::vector<Scenario> scenarios;
    if (arguments.scenarios && rehearsal.isPlanned() && !rehearsal.plan.rejected)
        scenarios = compareLifecycles(call.loaded, arguments.apply);
    std::vector<SweepPoint> sweep;
    if (arguments.sweep)
        sweep = sweepParallelism(rehearsal);
    if (call.loaded->log && arguments.showValues)
        quoteLoggedErrors(*call.loaded->log, diagnostics);
    if (arguments.mostDowntime)
        append(diagnostics, gateDowntime(rehearsal, *arguments.mostDowntime));
    if (!arguments.saveState.empty() && rehearsal.isPlanned() && !isWrongCall(diagnostics))
        writeSavedState(arguments.saveState, worldAfter(rehearsal), call.loaded->sources, diagnostics);
    if (arguments.json)
        return call.answer(diagnostics, simulationJson(rehearsal, scenarios, sweep, call.jsonOutput()));

    const TextReport text = call.text();
    std::string output;
    if (ran)
        output = text.simulation(rehearsal, review);
    else if (rehearsal.plan.rejected)
        output = text.plan(rehearsal, arguments.showValues);
    if (!scenarios.empty())
        output += text.scenarios(rehearsal, scenarios);
    if (!sweep.empty())
        output += text.sweep(sweep);
    if (ran && call.loaded->script)
        output += "\nAs a script: " + text.script(*call.loaded, runScript(rehearsal, arguments.apply));
    return call.answer(diagnostics, std::move(output));
}

} // namespace

Subcommand simulateSubcommand() {
    return {.name = "simulate",
            .summary = "The apply round by round, and what it does to capacity",
            .declareOptions = declareSimulateOptions,
            .run = runSimulate};
}

} // namespace rehearse
