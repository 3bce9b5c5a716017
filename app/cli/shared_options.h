#pragma once

#include "app/cli/options.h"
#include "engine/base/limits.h"

// The options that several subcommands have.

namespace rehearse {

constexpr NumberRange anySeconds{.most = limits::seconds};

enum class InputsAre { Required, Optional };

/// The files or folders, and how to read them.
void addInputs(Options& options, InputsAre need = InputsAre::Required);
/// How to read them, for a subcommand that names its inputs in a way of its own.
void addReading(Options& options);

/// Those that change the plan.
void addWhatIfs(Options& options);
void addDuration(Options& options);
void addFaults(Options& options);
void addScheduling(Options& options);
/// All four of these, and what follows a failure: everything that says how a simulated apply runs.
void addSimulation(Options& options);

/// Begins the group "Output", with --json.
void addOutput(Options& options);
void addJunctions(Options& options);
void addShowValues(Options& options);
void addSaveState(Options& options);
/// What a picture shows, and in which colours.
void addView(Options& options);

} // namespace rehearse
