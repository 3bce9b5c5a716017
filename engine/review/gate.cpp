#include "engine/review/gate.h"

#include "engine/base/text.h"

#include <fmt/format.h>

namespace rehearse {

namespace {

class Allowances {
public:
    explicit Allowances(const std::vector<Allowance>& all) : all_(all), isUsed_(all.size()) {}

    bool accept(const std::string& address, std::string_view kind) {
        addresses_.push_back(address);
        bool isAccepted = false;
        for (std::size_t i = 0; i < all_.size(); ++i) {
            if (matchesPattern(all_[i].pattern, address) && (all_[i].kind.empty() || all_[i].kind == kind)) {
                isUsed_[i] = true;
                isAccepted = true;
            }
        }
        return isAccepted;
    }

    Diagnostics warnOfUnused() const {
        Diagnostics warnings;
        for (std::size_t i = 0; i < all_.size(); ++i)
            if (!isUsed_[i])
                warnings.push_back(makeWarning(Stage::Apply, Code::UnusedAllow,
                                               fmt::format("--allow {} matches nothing", all_[i].text),
                                               hintFor(all_[i])));
        return warnings;
    }

private:
    std::string hintFor(const Allowance& unused) const {
        for (const std::string& address : addresses_) {
            if (matchesPattern(unused.pattern, address))
                return fmt::format("What is found at {} is of another kind.", address);
            if (matchesPattern(unused.pattern + "[*", address))
                return fmt::format("For the instances of a block, write '{}[*]'.", unused.pattern);
        }
        return didYouMean(unused.pattern, addresses_, "Remove it, or it will one day accept what nobody has seen.");
    }

    const std::vector<Allowance>& all_;
    std::vector<bool> isUsed_;
    std::vector<std::string> addresses_;
};

bool isShortEnough(const Finding& finding, std::optional<double> mostSeconds) {
    constexpr double roundingError = 1e-9;
    if (finding.kind != FindingKind::Outage || !finding.seconds || !mostSeconds)
        return false;
    return finding.seconds->longest <= *mostSeconds + roundingError;
}

} // namespace

std::vector<std::string> Gate::kindNames() {
    std::vector<std::string> names(std::begin(findingKindNames), std::end(findingKindNames));
    names.emplace_back(notAssessed);
    return names;
}

std::size_t GateResult::countAllowed(FindingGroup group) const {
    const auto first = isAllowed.begin() + static_cast<std::ptrdiff_t>(group.first);
    return static_cast<std::size_t>(std::count(first, first + static_cast<std::ptrdiff_t>(group.count), true));
}

std::vector<FindingGroup> GateResult::withAllowedLast(std::vector<FindingGroup> groups) const {
    std::stable_partition(groups.begin(), groups.end(), [&](FindingGroup group) { return !allowsAll(group); });
    return groups;
}

GateResult applyGate(const Model& model, const Review& review, const Gate& gate) {
    GateResult result;
    Allowances allowances(gate.allowances);
    for (const Finding& finding : review.findings) {
        const bool isNamed = allowances.accept(model.nameOf(finding.resource), nameOf(finding.kind));
        result.isAllowed.push_back(isNamed || isShortEnough(finding, gate.mostDowntime));
        if (!result.isAllowed.back() && gate.failsOn.contains(nameOf(finding.kind)))
            ++result.stopping;
    }
    const bool failsOnGaps = gate.failsOn.contains(Gate::notAssessed);
    for (const NotAssessed& entry : review.notAssessed) {
        result.isGapAllowed.push_back(allowances.accept(model.nameOf(entry.resource), Gate::notAssessed));
        if (!result.isGapAllowed.back() && failsOnGaps)
            ++result.stopping;
    }

    const bool cannotRun = review.obstacle == Obstacle::Cycle || review.obstacle == Obstacle::Rejected ||
                           review.obstacle == Obstacle::Errors;
    const bool isUnjudged = review.obstacle != Obstacle::None && failsOnGaps;
    result.passes = result.stopping == 0 && !cannotRun && !isUnjudged;
    result.diagnostics = allowances.warnOfUnused();
    return result;
}

} // namespace rehearse
