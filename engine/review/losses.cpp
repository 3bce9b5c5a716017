#include "engine/review/losses.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <cmath>
#include <fmt/format.h>

namespace rehearse {
namespace {

/// Whether the pool has only one level below full.
bool dipsEvenly(const Capacity& pool) {
    for (const Capacity::Point& point : pool.timeline)
        if (point.serving < pool.full && point.serving != pool.leastServing)
            return false;
    return true;
}

std::string describeDip(const Capacity& pool) {
    const std::string time = formatDuration(pool.secondsDegraded);
    if (!dipsEvenly(pool))
        return fmt::format("below {} for {}, at worst {}", pool.full, time, pool.leastServing);
    if (2 * pool.leastServing == pool.full)
        return "half capacity for " + time;
    return fmt::format("{} of {} serving for {}", pool.leastServing, pool.full, time);
}

bool losesMembersForGood(const Rehearsal& rehearsal, const PoolWiring& wiring) {
    if (wiring.kind == Pool::Kind::Single)
        return false;
    for (const ResourceId member : wiring.members)
        if (rehearsal.changeOf(member).action == Action::Destroy)
            return true;
    return false;
}

bool isPartOf(const PoolWiring& wiring, ResourceId resource) {
    return wiring.owner == resource || has(wiring.members, resource) || has(wiring.attachments, resource);
}

double roundedToMilliseconds(double seconds) {
    return std::round(seconds * 1000) / 1000;
}

/// Empty if the pool passes.
std::string describeExcessDowntime(const Capacity& pool, double mostSeconds) {
    // A sum of durations may exceed a limit that it equals on paper.
    constexpr double roundingError = 1e-9;
    if (pool.endsDown())
        return fmt::format("{} is left with nothing serving", pool.name);
    if (pool.secondsZero > mostSeconds + roundingError)
        return fmt::format("{} is down for {} s, more than the {} s allowed", pool.name,
                           formatNumber(roundedToMilliseconds(pool.secondsZero)), formatNumber(mostSeconds));
    return {};
}

} // namespace

std::string describeTimeDown(const Capacity& pool, double seconds) {
    return (pool.hasRestart ? "down for up to " : "down for ") + formatDuration(seconds);
}

Remark describeLoss(const Capacity& pool) {
    if (pool.endsDown())
        return {"left down", Tone::Bad};
    if (!pool.losesCapacity() && (pool.isAssumed || pool.isInDoubt))
        return {"assumed to keep serving"};
    if (!pool.losesCapacity())
        return {"keeps serving", Tone::Good};

    std::vector<std::string> parts;
    Tone tone = Tone::Caution;
    if (pool.secondsZero > 0) {
        parts.push_back(describeTimeDown(pool, pool.secondsZero));
        tone = Tone::Bad;
    } else if (pool.secondsDegraded > 0) {
        parts.push_back(describeDip(pool));
    }
    if (pool.servingAtEnd < pool.full)
        parts.push_back(fmt::format("left at {} of {}", pool.servingAtEnd, pool.full));
    if (pool.isAssumed)
        return {join(parts, ", ") + ", if it serves", Tone::Caution};
    return {join(parts, ", "), tone};
}

Remark describeServing(const Capacity& pool, double seconds) {
    const int serving = pool.at(seconds).serving;
    std::string text = fmt::format("{} of {} serving", serving, pool.full);
    if (serving > pool.full)
        text = fmt::format("{} serving, {} needed", serving, pool.full);
    if (serving == 0 && pool.full > 0)
        return {text, Tone::Bad};
    if (serving < pool.full)
        return {text, Tone::Caution};
    return {text, pool.isAssumed || pool.isInDoubt || serving == 0 ? Tone::Neutral : Tone::Good};
}

std::string describeDataLoss(const Change& change) {
    if (change.dataLoss.empty())
        return {};
    switch (change.backup) {
    case Backup::Skipped:
        return change.dataLoss + ", with no final snapshot";
    case Backup::Taken:
        return change.dataLoss + ", but for a final snapshot";
    case Backup::NotTold:
        break;
    }
    return change.dataLoss;
}

std::vector<ResourceId> causesOfLoss(const Rehearsal& rehearsal, const Capacity& pool) {
    if (!pool.losesCapacity())
        return {};
    const PoolWiring& wiring = rehearsal.operations.pools[pool.wiring];
    // Where members are swapped for others, the new ones are a cause too: they come late.
    const bool swapsMembers = losesMembersForGood(rehearsal, wiring);
    std::vector<ResourceId> causes;
    for (const ResourceId id : wiring.parts()) {
        // No order keeps what is stopped or restarted from being so.
        const Assessment& assessment = rehearsal.plan.assessmentOf(id);
        if (assessment.find(Effect::Stop) || assessment.find(Effect::Restart))
            continue;
        const Change& change = rehearsal.changeOf(id);
        if (change.createFirst)
            continue;
        if (change.destroys() || (swapsMembers && change.makesNew()))
            causes.push_back(id);
    }
    return causes;
}

std::vector<const Capacity*> poolsOf(const Rehearsal& rehearsal, ResourceId resource) {
    std::vector<const Capacity*> pools;
    for (const Capacity& pool : rehearsal.pools)
        if (pool.isAtStake() && isPartOf(rehearsal.operations.pools[pool.wiring], resource))
            pools.push_back(&pool);
    return pools;
}

ResourceId representativeOf(const Rehearsal& rehearsal, const Capacity& pool) {
    const PoolWiring& wiring = rehearsal.operations.pools[pool.wiring];
    if (wiring.owner != none)
        return wiring.owner;
    const std::vector<ResourceId> causes = causesOfLoss(rehearsal, pool);
    if (!causes.empty())
        return causes[0];
    if (!wiring.members.empty())
        return wiring.members[0];
    return none;
}

Diagnostics gateDowntime(const Rehearsal& rehearsal, double mostSeconds) {
    Diagnostics errors;
    if (!rehearsal.knowsItsDowntime() && rehearsal.isPlanned()) {
        errors.push_back(makeWarning(Stage::Apply, Code::CannotJudge, "--max-downtime cannot be judged on this input",
                                     "It does not tell all that changes, or what serves meanwhile."));
        if (rehearsal.plan.summary().unknown > 0)
            errors.back().severity = Severity::Error;
    }
    for (const Capacity& pool : rehearsal.pools) {
        const std::string message = describeExcessDowntime(pool, mostSeconds);
        if (!message.empty())
            errors.push_back(makeError(Stage::Apply, Code::Downtime, message,
                                       "Compare the ways to apply it with --scenarios.", {}, pool.name));
    }
    return errors;
}

} // namespace rehearse
