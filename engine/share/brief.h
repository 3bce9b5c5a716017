#pragma once

#include "engine/editing/diff.h"
#include "engine/review/gate.h"
#include "engine/study/remedies/remedy.h"

// What someone who approves a change is told of it. The comment and the page set the same words.

namespace rehearse {

/// What is shared, and how.
struct Sharing {
    const Rehearsal& rehearsal;
    const Review& review;
    const Remedies& remedies;
    /// Of the input.
    std::string name{};
    /// The what-ifs and the readings that are not the default. Without them, a verdict would pass for the input's own.
    std::string settings{};
    bool showsValues = false;
    /// If findings were held against one.
    const GateResult* gate = nullptr;
};

/// Alike findings, or alike changes that are not assessed.
struct BriefEntry {
    /// "Outage, 40 s"
    Remark label{};
    /// "aws_instance.web × 3"
    std::string title{};
    ResourceId resource = none;
    /// "Cause: the change of ami.", and then what happens.
    std::string sentence{};
    /// Empty unless values are asked for.
    std::vector<std::string> values{};
    /// "May reach a and b." May be empty.
    std::string reach{};
    std::string source{};
};

struct BriefRemedy {
    std::string summary{};
    std::vector<std::string> costs{};
    bool isRecommended = false;
    /// For people, and not for `patch`: "@@ main.tf:12 @@", and each changed line behind its sign.
    std::vector<std::string> diff{};
};

struct Brief {
    /// Never empty.
    Remark verdict{};
    /// The changes, the duration and the downtime, where they are known.
    std::vector<std::string> facts{};
    /// "1 failure", "6 outages", "2 not assessed": every kind that there is.
    std::vector<std::string> tally{};
    /// What the verdict must be read with.
    std::vector<Remark> caveats{};

    /// The worst first, and what is not assessed last.
    std::vector<BriefEntry> entries{};
    std::size_t entriesLeftOut = 0;

    /// Empty where there is nothing to remedy.
    Remark outlook{};
    /// The recommended ones, or the others if there are none.
    std::vector<BriefRemedy> remedies{};
    std::size_t remediesLeftOut = 0;
    /// Where it takes several applies.
    std::vector<std::string> commands{};

    /// The small print.
    std::vector<std::string> notes{};
};

Brief briefOf(const Sharing& sharing);

} // namespace rehearse
