#pragma once

#include "engine/base/json_writer.h"
#include "engine/layout/sight.h"
#include "engine/rerun/script.h"
#include "engine/review/gate.h"
#include "engine/study/remedies/remedy.h"
#include "engine/study/scenarios.h"
#include "engine/study/sweep.h"

namespace rehearse {

// The output of --json. Scripts rely on these keys: add to them, never change them. docs/command-line.md lists them.
// Each subcommand has a file of its own, such as plan_json.cpp, and builds on json_envelope.h and json_parts.h.

/// For the reports that can be far larger than their input.
struct JsonOutput {
    /// It gets the text as that is made. The function then gives only the rest.
    TextSink sink{};
    /// Where many wait for many, they wait through a junction, and the pairs are not written.
    bool keepsJunctions = false;
};

/// Only `format` and `diagnostics`.
std::string diagnosticsJson(const Sources& sources, const Diagnostics& diagnostics);
std::string checkJson(const Loaded& loaded);
/// With a view and its layout, geometry too.
std::string graphJson(const Loaded& loaded, const View* view = nullptr, const Layout* layout = nullptr,
                      const JsonOutput& output = {});
std::string firstViewJson(const Sources& sources, const Diagnostics& diagnostics, const Sight& sight,
                          double smallestText);
std::string scriptJson(const Loaded& loaded, const ScriptRun& run, const Diagnostics& diagnostics);
std::string planJson(const Rehearsal& rehearsal, bool showValues, const JsonOutput& output = {});
std::string reviewJson(const Rehearsal& rehearsal, const Review& review, const GateResult& gate,
                       const Diagnostics& diagnostics, const JsonOutput& output = {});
std::string remediesJson(const Loaded& loaded, const Remedies& remedies, const Diagnostics& diagnostics);
std::string simulationJson(const Rehearsal& rehearsal, const std::vector<Scenario>& scenarios,
                           const std::vector<SweepPoint>& sweep, const JsonOutput& output = {});

} // namespace rehearse
