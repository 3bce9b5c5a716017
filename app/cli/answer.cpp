#include "app/cli/answer.h"

#include "app/cli/subcommand.h"
#include "engine/report/json_report.h"

namespace rehearse {
namespace {

Answer answerOfDiagnostics(const Sources& sources, const Diagnostics& diagnostics, bool json,
                           const Terminal& terminal) {
    Answer answer{.status = exitStatus(diagnostics)};
    if (json)
        answer.output = diagnosticsJson(sources, diagnostics);
    else
        answer.errors = TextReport(terminal.colourOnErrors).diagnostics(sources, diagnostics);
    return answer;
}

} // namespace

void Terminal::tell(std::string_view doing, std::optional<double> done) const {
    if (progress)
        progress(doing, done);
}

KeepGoing Terminal::progressOf(std::string_view doing) const {
    return [this, doing](double done) {
        tell(doing, done);
        return true;
    };
}

Answer Invocation::answer(const Diagnostics& diagnostics, std::string output) const {
    Answer result{.output = std::move(output), .status = exitStatus(diagnostics)};
    if (!arguments.json)
        result.errors = TextReport(terminal.colourOnErrors).diagnostics(loaded->sources, diagnostics);
    return result;
}

Answer Invocation::answer(const Diagnostics& diagnostics) const {
    return answerOfDiagnostics(loaded->sources, diagnostics, arguments.json, terminal);
}

bool isWrongCall(const Diagnostics& diagnostics) {
    return exitStatus(diagnostics) >= wrongCallStatus;
}

Answer runCommand(const Arguments& arguments, const Terminal& terminal) {
    terminal.tell("Reading");
    const std::shared_ptr<const Loaded> loaded = load(arguments.request);
    terminal.tell("Rehearsing");
    Answer answer = arguments.subcommand->run({arguments, loaded, terminal});
    answer.leftToFree.push_back(loaded);
    return answer;
}

Answer refusal(const Diagnostics& diagnostics, bool json, const Terminal& terminal) {
    return answerOfDiagnostics({}, diagnostics, json, terminal);
}

} // namespace rehearse
