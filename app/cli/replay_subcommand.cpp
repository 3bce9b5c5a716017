#include "app/cli/shared_options.h"
#include "app/cli/subcommand.h"

namespace rehearse {
namespace {

void declareReplayOptions(Options& options) {
    options.positional("LOG", options.arguments().request.log, "What `apply` printed, with or without -json");
    addInputs(options, InputsAre::Optional);
    addScheduling(options);
    addOutput(options);
    addShowValues(options);
}

} // namespace

Subcommand replaySubcommand() {
    // With a log among its inputs, a simulation follows that log.
    return {.name = "replay",
            .summary = "The log of a real apply as a trace, beside the prediction if its plan is given",
            .declareOptions = declareReplayOptions,
            .run = simulateSubcommand().run};
}

} // namespace rehearse
