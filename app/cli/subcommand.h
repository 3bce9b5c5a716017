#pragma once

#include "app/cli/answer.h"
#include "engine/report/json_report.h"
#include "engine/report/text_report.h"

#include <span>

// To add a subcommand: write NAME_subcommand.cpp after the model of check_subcommand.cpp, declare its function at the
// end of this file, and give it a row in subcommands.cpp. Its own options get members in Arguments.

namespace rehearse {

class Options;

/// One call of a subcommand, with its input read.
struct Invocation {
    const Arguments& arguments;
    std::shared_ptr<const Loaded> loaded;
    Terminal terminal;

    TextReport text() const { return TextReport(terminal.colourOnOutput); }
    JsonOutput jsonOutput() const { return {.sink = terminal.output, .keepsJunctions = arguments.junctions}; }
    /// With --json the output holds the diagnostics, so they are not printed apart.
    Answer answer(const Diagnostics& diagnostics, std::string output) const;
    /// With nothing to say but these.
    Answer answer(const Diagnostics& diagnostics) const;
};

struct Subcommand {
    std::string name{};
    std::string summary{};
    /// In the order in which --help lists them.
    void (*declareOptions)(Options& options) = nullptr;
    Answer (*run)(const Invocation& call) = nullptr;
    /// It measures or draws text, so a QGuiApplication must exist while it runs.
    bool needsFonts = false;
    /// It works out the instances of a folder unless told not to. The first subcommands were released without that.
    bool evaluates = false;
};

/// In the order in which --help lists them.
std::span<const Subcommand> subcommands();
/// Null if there is none of that name.
const Subcommand* findSubcommand(std::string_view name);

Subcommand reviewSubcommand();
Subcommand remedySubcommand();
Subcommand checkSubcommand();
Subcommand graphSubcommand();
Subcommand planSubcommand();
Subcommand simulateSubcommand();
Subcommand replaySubcommand();
Subcommand stepsSubcommand();
Subcommand exportSubcommand();

} // namespace rehearse
