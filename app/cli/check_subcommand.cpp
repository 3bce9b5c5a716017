#include "app/cli/shared_options.h"
#include "app/cli/subcommand.h"
#include "engine/report/json_report.h"

namespace rehearse {
namespace {

void declareCheckOptions(Options& options) {
    addInputs(options);
    addOutput(options);
    options.flag("--strict", options.arguments().strict, "Fail on warnings too");
}

Answer runCheck(const Invocation& call) {
    const std::shared_ptr<const Loaded> input = withCyclesOfOperations(call.loaded);
    const Loaded& loaded = *input;
    std::string output = call.arguments.json ? checkJson(loaded) : call.text().check(loaded);
    Answer answer = call.answer(loaded.diagnostics, std::move(output));
    if (call.arguments.strict && !loaded.diagnostics.empty())
        answer.status = std::max(answer.status, 1);
    answer.errorsFirst = true;
    return answer;
}

} // namespace

Subcommand checkSubcommand() {
    return {.name = "check",
            .summary = "Every problem of the input, and a record's metrics",
            .declareOptions = declareCheckOptions,
            .run = runCheck};
}

} // namespace rehearse
