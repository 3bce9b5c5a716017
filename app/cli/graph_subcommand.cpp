#include "app/cli/shared_options.h"
#include "app/cli/subcommand.h"
#include "engine/report/graph_languages.h"
#include "engine/report/json_report.h"

namespace rehearse {
namespace {

void declareGraphOptions(Options& options) {
    Arguments& arguments = options.arguments();
    addInputs(options);
    addOutput(options);
    options.flag("--dot", arguments.dot, "Print the graph as DOT")->excludes("--json");
    addJunctions(options);
    options.flag("--layout", arguments.layout, "With --json: boxes and curves too")
        ->needs("--json")
        ->excludes("--junctions");
}

View unfoldedViewOf(const Rehearsal& rehearsal) {
    return makeView(rehearsal, {.folding = Folding::None});
}

std::string graphAsJson(const Invocation& call) {
    if (!call.arguments.layout)
        return graphJson(*call.loaded, nullptr, nullptr, call.jsonOutput());
    const Rehearsal unplanned{.loaded = call.loaded};
    const View view = unfoldedViewOf(unplanned);
    const Layout layout = layOut(view, call.terminal.progressOf("Laying out")).value();
    return graphJson(*call.loaded, &view, &layout, call.jsonOutput());
}

Answer runGraph(const Invocation& given) {
    const Invocation call{given.arguments, withCyclesOfOperations(given.loaded), given.terminal};
    const Diagnostics& diagnostics = call.loaded->diagnostics;
    if (call.arguments.json)
        return call.answer(diagnostics, graphAsJson(call));
    if (!isWhole(diagnostics))
        return call.answer(diagnostics);
    if (!call.arguments.dot)
        return call.answer(diagnostics, call.text().graph(*call.loaded));
    const Rehearsal unplanned{.loaded = call.loaded};
    return call.answer(diagnostics, toDot(unplanned, unfoldedViewOf(unplanned)));
}

} // namespace

Subcommand graphSubcommand() {
    return {.name = "graph",
            .summary = "The resources by round, with what each waits for",
            .declareOptions = declareGraphOptions,
            .run = runGraph};
}

} // namespace rehearse
