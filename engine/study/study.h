#pragma once

#include "engine/rerun/script.h"
#include "engine/review/review.h"
#include "engine/study/comparisons.h"
#include "engine/study/remedies/remedy.h"
#include "engine/study/scenarios.h"
#include "engine/study/sweep.h"

namespace rehearse {

/// One apply as it was asked for, with what it is to be held against. It never changes, so every picture of it shares
/// it.
struct Study {
    /// As it was read. The rehearsal has another where a remedy is rehearsed.
    std::shared_ptr<const Loaded> input{};
    Rehearsal rehearsal{};
    Review review{};
    /// What it is held against, if anything, and with which options.
    std::optional<Reviewed> before{};
    ApplyOptions optionsBefore{};

    /// With a step list: its run, and the record's count beside it.
    std::optional<ScriptRun> script{};
    Items items{};

    /// Then `before` is the same apply without it.
    bool rehearsesARemedy() const { return rehearsal.loaded != input; }
};

/// Without `before`, a what-if is held against the input as it is written.
Study makeStudy(const std::shared_ptr<const Loaded>& loaded, const ApplyOptions& options,
                const std::optional<ApplyOptions>& before = {});

/// Other ways to apply the same change. They take many runs, so they are worked out apart from the study.
struct Alternatives {
    std::vector<Comparison> comparisons{};
    std::vector<SweepPoint> sweep{};
    /// Those of the input as it is, also while one of them is rehearsed.
    Remedies remedies{};

    /// Null if that choice makes no difference here.
    const Comparison* find(Choice choice) const;

    /// Empty where nothing is destroyed.
    const std::vector<Scenario>& lifecycles() const;
};

Alternatives findAlternatives(const Study& study, const ApplyOptions& options, const IsStillWanted& isStillWanted = {});

} // namespace rehearse
