#include "engine/report/headline.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/review_wording.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace rehearse {
namespace {

// Up to here a range that starts in seconds also ends in seconds.
constexpr double longestRangeInSeconds = 1000;

/// "3 min", or a range where the order of unrelated operations matters.
std::string describeSpread(const Trace& trace) {
    const std::string shortest = formatDuration(trace.shortest);
    const std::string longest = formatDuration(trace.longest);
    if (shortest == longest)
        return shortest;
    const bool mixesUnits = contains(longest, "min") && !contains(shortest, "min");
    if (mixesUnits && trace.longest < longestRangeInSeconds)
        return fmt::format("{:.0f} s to {:.0f} s", trace.shortest, trace.longest);
    return fmt::format("{} to {}", shortest, longest);
}

/// Beside a prediction every duration is measured, so it is the basis of the predicted one that tells something.
Duration::Basis basisOf(const Rehearsal& rehearsal, const Operation& operation) {
    if (!rehearsal.prediction)
        return operation.duration.basis;
    const Resource& resource = rehearsal.model().resources[operation.resource];
    return rehearsal.plan.behaviors.durationOf(resource, operation.verb).basis;
}

/// A total whose critical path rests on a guess is not "about" anything.
std::string describeEstimate(const Rehearsal& rehearsal, const Trace& trace) {
    if (!rehearsal.knowsItsLength())
        return "an unknown time";
    const auto isGuessed = [&](OperationId id) {
        return basisOf(rehearsal, rehearsal.operations.list[id]) == Duration::Basis::Default;
    };
    if (std::ranges::none_of(trace.criticalPath, isGuessed))
        return "about " + describeSpread(trace);
    const bool isAllGuessed = std::ranges::all_of(trace.criticalPath, isGuessed);
    return describeSpread(trace) + (isAllGuessed ? " (a guess)" : " (partly guessed)");
}

std::string describeMeasured(const Trace& trace, const ApplyLog& log) {
    std::string text = "took " + formatDuration(trace.shortest);
    if (!log.isOver)
        text += " so far";
    return text;
}

std::string describeDuration(const Rehearsal& rehearsal) {
    const std::optional<ApplyLog>& log = rehearsal.loaded->log;
    std::string text = log ? describeMeasured(rehearsal.trace, *log) : describeEstimate(rehearsal, rehearsal.trace);
    const Trace& trace = rehearsal.trace;
    if (!log && trace.count(Outcome::Failed) > 0)
        text = "stops unfinished after " + text;
    if (trace.count(Outcome::RolledBack) > 0)
        text += ", undone by " + formatDuration(trace.undoneAt);
    if (rehearsal.prediction)
        text += ", predicted " + describeEstimate(rehearsal, *rehearsal.prediction);
    return text;
}

/// That no pool loses capacity is good news only if the review agrees.
Remark describeDowntime(const Rehearsal& rehearsal, const Review& review) {
    // That something serves is only assumed until a fact says that it does not.
    const auto counts = [&](const Capacity& pool) {
        return pool.losesCapacity() && !(pool.isAssumed && review.verdict == Verdict::Safe);
    };
    if (std::ranges::any_of(rehearsal.pools, counts)) {
        const auto gravityOf = [&](const Capacity& pool) {
            return std::tuple(counts(pool), pool.endsDown(), pool.isAssumed ? 0 : pool.secondsZero);
        };
        Remark worst = describeLoss(*std::ranges::max_element(rehearsal.pools, {}, gravityOf));
        const auto goesDown = [](const Capacity& pool) {
            return pool.secondsZero > 0 && pool.kind < Pool::Kind::Block;
        };
        if (const auto pools = std::ranges::count_if(rehearsal.pools, goesDown); pools > 1)
            worst.text += fmt::format(", the worst of {} pools", pools);
        return worst;
    }
    const auto isDestroyed = [](const Change& change) { return change.action == Action::Destroy; };
    if (std::ranges::all_of(rehearsal.plan.changes, isDestroyed) && rehearsal.trace.count(Outcome::Failed) == 0)
        return {"nothing is left", Tone::Caution};
    if (!rehearsal.knowsItsDowntime())
        return {};
    if (review.verdict == Verdict::Safe && !review.finds(FindingKind::Deferred))
        return {"no downtime", Tone::Good};
    if (rehearsal.model().traits.isItsOwnPlatform && rehearsal.plan.summary().destroy > 0)
        return {"no downtime for what stays"};
    return {};
}

std::string_view describeBasis(Duration::Basis basis) {
    if (basis == Duration::Basis::Default)
        return "guessed";
    return nameOf(basis);
}

std::string describeBases(const Rehearsal& rehearsal) {
    std::map<Duration::Basis, std::size_t> counts;
    for (const Operation& operation : rehearsal.operations.list)
        ++counts[basisOf(rehearsal, operation)];

    std::vector<std::string> parts;
    for (const auto& [basis, count] : counts)
        parts.push_back(fmt::format("{} {}", groupedDigits(count), describeBasis(basis)));
    if (rehearsal.prediction)
        return fmt::format("Durations are measured; those of the prediction: {}.", join(parts, ", "));
    return fmt::format("Durations: {}.", join(parts, ", "));
}

std::vector<std::string> listAssumptions(const Rehearsal& rehearsal) {
    std::vector<std::string> assumptions{describeBases(rehearsal)};
    if (rehearsal.loaded->log && rehearsal.loaded->log->startsAreReconstructed)
        assumptions.emplace_back("The log has no clock, so starts are reconstructed from the order of its lines.");
    if (rehearsal.trace.shortest < rehearsal.trace.longest)
        assumptions.emplace_back(
            "The range is over the orders that unrelated operations may take; one of them is played.");
    if (rehearsal.scheduling.contention > 0)
        assumptions.push_back(fmt::format("A contention of {} stretches those of operations that run together.",
                                          formatNumber(rehearsal.scheduling.contention)));

    const Traits& traits = rehearsal.model().traits;
    if (rehearsal.plan.summary().update > 0 && !traits.hasProviderValues)
        assumptions.emplace_back("An update in place is assumed to keep serving; the input does not tell.");
    if (traits.hasProviderValues && traits.isAheadOfItsApply && !rehearsal.loaded->log)
        assumptions.emplace_back("What a change does comes from documents, and was not observed in a real cloud.");
    const auto isAssumedAndAtStake = [](const Capacity& pool) { return pool.isAssumed && pool.isAtStake(); };
    if (std::ranges::any_of(rehearsal.pools, isAssumedAndAtStake))
        assumptions.emplace_back("Where no fact says what serves, each block that changes is assumed to be a pool.");
    if (!rehearsal.plan.notified.empty())
        assumptions.emplace_back("A refresh is assumed to keep serving too, though a restart may not.");
    return assumptions;
}

std::size_t countWidestRound(const Trace& trace) {
    std::vector<std::size_t> widths(trace.roundEnds.size() + 1);
    for (const Run& run : trace.runs)
        if (run.ran())
            ++widths[static_cast<std::size_t>(run.round)];
    return std::ranges::max(widths);
}

void addSizeOfRun(const Rehearsal& rehearsal, Headline& headline) {
    const Trace& trace = rehearsal.trace;
    headline.rounds = counted(trace.roundEnds.size(), "round");
    if (const std::size_t undos = trace.count(Outcome::RolledBack); undos > 0)
        headline.rounds += ", " + counted(undos, "undo");
    headline.widestRound = groupedDigits(countWidestRound(trace)) + " wide";

    const auto changes = static_cast<std::size_t>(std::ranges::count_if(rehearsal.plan.changes, &Change::isItem));
    if (changes > 0 && trace.runs.size() > changes)
        headline.operations = counted(trace.runs.size(), "operation");

    // A resource with a count is one change, however many machines that is.
    const auto replacesAUnit = [&](const Operation& operation) {
        const bool isReplaced = rehearsal.plan.changes[operation.resource].action == Action::Replace;
        return isReplaced && operation.isOfOneUnit() && operation.verb == Verb::Create;
    };
    const auto units = static_cast<std::size_t>(std::ranges::count_if(rehearsal.operations.list, replacesAUnit));
    if (units > 1)
        headline.operations = counted(units, "unit") + " replaced, " + headline.operations;
}

std::string joinKnown(std::vector<std::string> parts, std::string_view separator) {
    std::erase(parts, "");
    return join(parts, separator);
}

} // namespace

std::string Headline::facts() const {
    return joinKnown({edges, rounds, duration, downtime.text}, "  ·  ");
}

std::string Headline::outcome() const {
    return joinKnown({changes, duration, downtime.text}, ", ");
}

std::vector<std::string> assumptionsOf(const Rehearsal& rehearsal) {
    std::vector<std::string> assumptions = rehearsal.model().assumptions;
    if (!rehearsal.trace.runs.empty())
        append(assumptions, listAssumptions(rehearsal));
    return assumptions;
}

Headline headlineOf(const Rehearsal& rehearsal, const Review& review) {
    Headline headline{.verdict = describeVerdict(rehearsal, review)};
    headline.changes = describeChanges(rehearsal);
    headline.problems = rankProblems(rehearsal);
    headline.assumptions = assumptionsOf(rehearsal);
    if (rehearsal.model().resources.empty())
        return headline;

    headline.edges = describeEdges(countEdges(rehearsal.graph().edges));
    const std::size_t lines = rehearsal.model().metrics ? countLinesOfRecord(*rehearsal.loaded) : 0;
    if (lines > 0)
        headline.lines = counted(lines, "line");
    if (const Plan& plan = rehearsal.plan; !plan.protectedResources.empty())
        headline.duration = fmt::format("0 of {} apply", plan.protectedResources.size() + plan.waiting.size());
    if (rehearsal.trace.runs.empty())
        return headline;

    addSizeOfRun(rehearsal, headline);
    headline.duration = describeDuration(rehearsal);
    headline.downtime = describeDowntime(rehearsal, review);
    return headline;
}

} // namespace rehearse
