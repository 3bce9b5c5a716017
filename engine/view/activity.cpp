#include "engine/view/activity.h"

#include "engine/base/containers.h"
#include "engine/view/progress.h"

namespace rehearse {
namespace {

// How long a failure takes to spread by one column, in seconds of playback.
constexpr double spreadTimePerColumn = 0.2;

bool isHitAt(const Rehearsal& rehearsal, const ViewNode& node, double seconds) {
    const State state = progressAt(rehearsal, node.resource, node.operation, seconds).state;
    return state == State::Failed || state == State::Skipped;
}

/// The operation that failed first on the way to a node, or `none`.
OperationId failureBehind(const Rehearsal& rehearsal, const ViewNode& node) {
    OperationId own = node.operation;
    if (own == none)
        own = rehearsal.operations.mainOf(node.resource);
    if (own == none)
        return none;
    return rehearsal.trace.runs[own].cause;
}

bool hasFailureSpreadTo(const Rehearsal& rehearsal, const View& view, const ViewNode& node, const Pace& pace,
                        double position) {
    const OperationId failure = failureBehind(rehearsal, node);
    if (failure == none)
        return true;
    const CardId failedCard = view.cardOf(rehearsal, failure);
    if (failedCard == none)
        return true;

    const auto failedColumn = static_cast<double>(view.cards[failedCard].column);
    const auto ownColumn = static_cast<double>(view.cards[node.card].column);
    const double columnsBetween = ownColumn - failedColumn - 1;
    const double sinceFailure = position - pace.positionOf(rehearsal.trace.runs[failure].end);
    return sinceFailure >= spreadTimePerColumn * columnsBetween;
}

OperationId mainOperationOf(const Operations& operations, const ViewNode& node) {
    if (node.operation != none)
        return node.operation;
    const OperationId main = operations.mainOf(node.resource);
    if (main == none || operations.list[main].verb == Verb::Destroy)
        return none;
    return main;
}

OperationId refreshOf(const Operations& operations, const ViewNode& node) {
    if (node.operation != none)
        return node.operation;
    return operations.find(node.resource, Verb::Refresh);
}

} // namespace

IdVector<CardId, FirstStarts> firstStartsOf(const Rehearsal& rehearsal, const View& view) {
    const Trace& trace = rehearsal.trace;
    IdVector<CardId, FirstStarts> starts(view.cards.size());
    if (trace.runs.empty())
        return starts;
    const auto note = [&](OperationId operation, std::optional<double>& first) {
        if (operation != none && trace.runs[operation].ran())
            first = std::min(first.value_or(trace.seconds), trace.runs[operation].start);
    };
    for (const CardId card : view.cards.ids())
        for (const NodeId node : view.cards[card].nodes) {
            note(mainOperationOf(rehearsal.operations, view.nodes[node]), starts[card].main);
            note(refreshOf(rehearsal.operations, view.nodes[node]), starts[card].refresh);
        }
    return starts;
}

std::vector<CardId> cardsAtWork(const Rehearsal& rehearsal, const View& view, double seconds) {
    std::vector<CardId> cards;
    for (const OperationId id : rehearsal.trace.runs.ids()) {
        const Run& run = rehearsal.trace.runs[id];
        const bool isDone = run.ran() && run.start <= seconds && seconds <= run.end;
        const bool isUndone = run.outcome == Outcome::RolledBack && run.undoStart <= seconds && seconds <= run.undoEnd;
        if (isDone || isUndone)
            cards.push_back(view.cardOf(rehearsal, id));
    }
    sortUnique(cards);
    std::erase(cards, CardId(none));
    return cards;
}

FailureSpread spreadOfFailure(const Rehearsal& rehearsal, const View& view, const Pace& pace, double seconds,
                              std::optional<double> position) {
    FailureSpread spread;
    spread.isHit.resize(view.cards.size());
    spread.isReached.resize(view.cards.size());
    for (const ViewNode& node : view.nodes) {
        if (node.card == none || !isHitAt(rehearsal, node, seconds))
            continue;
        spread.isHit[node.card] = true;
        spread.isReached[node.card] = !position || hasFailureSpreadTo(rehearsal, view, node, pace, *position);
    }
    return spread;
}

} // namespace rehearse
