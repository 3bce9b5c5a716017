#pragma once

#include "engine/review/review.h"

#include <set>

namespace rehearse {

/// Accepts the findings at some addresses.
struct Allowance {
    /// As it was written.
    std::string text{};
    /// `*` is the only wildcard.
    std::string pattern{};
    /// The name of a kind of finding, or `not-assessed`. Empty for all.
    std::string kind{};
};

/// What a team lets through.
struct Gate {
    static constexpr std::string_view notAssessed = "not-assessed";

    /// Names of kinds of finding, or `not-assessed`.
    std::set<std::string, std::less<>> failsOn{"failure", "outage", "removal", "data-loss"};
    std::vector<Allowance> allowances{};
    /// Accepts outages that are known to be no longer.
    std::optional<double> mostDowntime{};

    /// Those of the findings, and `not-assessed`.
    static std::vector<std::string> kindNames();
};

struct GateResult {
    /// By finding, and by entry of `notAssessed`.
    std::vector<bool> isAllowed{};
    std::vector<bool> isGapAllowed{};
    /// How many of both stop the apply.
    std::size_t stopping = 0;
    bool passes = true;
    /// A warning for each allowance that matches nothing.
    Diagnostics diagnostics{};

    std::size_t countAllowed(FindingGroup group) const;
    bool allowsAll(FindingGroup group) const { return countAllowed(group) == group.count; }
    /// For a list that is cut short, where what is allowed must not crowd out what stops the apply.
    std::vector<FindingGroup> withAllowedLast(std::vector<FindingGroup> groups) const;
};

GateResult applyGate(const Model& model, const Review& review, const Gate& gate);

} // namespace rehearse
