#pragma once

#include "engine/report/headline.h"
#include "engine/report/terminal_style.h"
#include "engine/rerun/script.h"
#include "engine/review/gate.h"
#include "engine/study/remedies/remedy.h"
#include "engine/study/scenarios.h"
#include "engine/study/sweep.h"

namespace rehearse {

/// Output for people at a terminal. Text from a file never reaches it with its control characters.
/// Each subcommand has a file of its own, such as plan_text.cpp.
class TextReport {
public:
    explicit TextReport(bool coloured) : style_(coloured) {}

    std::string diagnostics(const Sources& sources, const Diagnostics& diagnostics) const;
    std::string check(const Loaded& loaded) const;
    std::string graph(const Loaded& loaded) const;
    std::string plan(const Rehearsal& rehearsal, bool showValues) const;
    std::string review(const Rehearsal& rehearsal, const Review& review, const GateResult& gate,
                       const Remedies& remedies, bool showValues) const;
    /// `patchFile` is where the patch has been written, if anywhere.
    std::string remedies(const Rehearsal& rehearsal, const Review& review, const Remedies& remedies,
                         const std::string& patchFile) const;
    std::string simulation(const Rehearsal& rehearsal, const Review& review) const;
    std::string scenarios(const Rehearsal& rehearsal, const std::vector<Scenario>& scenarios) const;
    std::string script(const Loaded& loaded, const ScriptRun& run) const;
    std::string sweep(const std::vector<SweepPoint>& points) const;

private:
    TerminalStyle style_;
};

} // namespace rehearse
