#include "engine/view/activity.h"

#include "engine/view/progress.h"

namespace rehearse {

std::vector<bool> activeColumns(const Rehearsal& rehearsal, const View& view, double seconds) {
    std::vector<bool> active(view.columnCount);
    for (OperationId id = 0; seconds < rehearsal.trace.seconds && id < rehearsal.trace.runs.size(); ++id)
        if (const Run& run = rehearsal.trace.runs[id]; run.ran() && run.start < seconds && seconds <= run.end)
            if (const NodeId card = view.cardOf(rehearsal, id); card != noNode)
                active[view.cards[card].column] = true;
    return active;
}

FailureSpread spreadOfFailure(const Rehearsal& rehearsal, const View& view, const Pace& pace, double seconds,
                              std::optional<double> position) {
    constexpr double timePerColumn = 0.2;
    const std::vector<Run>& runs = rehearsal.trace.runs;
    FailureSpread spread{std::vector<bool>(view.cards.size()), std::vector<bool>(view.cards.size())};
    for (const ViewNode& node : view.nodes) {
        const State state = progressAt(rehearsal, node.resource, node.operation, seconds).state;
        if (node.card == noNode || (state != State::Failed && state != State::Skipped))
            continue;
        spread.isHit[node.card] = spread.isReached[node.card] = true;
        const OperationId own = view.showsOperations ? node.operation : rehearsal.operations.mainOf(node.resource);
        const OperationId cause = own == noNode ? noNode : runs[own].cause;
        const NodeId origin = cause == noNode ? noNode : view.cardOf(rehearsal, cause);
        if (!position || origin == noNode)
            continue;
        const double columns =
            static_cast<double>(view.cards[node.card].column) - static_cast<double>(view.cards[origin].column);
        spread.isReached[node.card] = *position - pace.positionOf(runs[cause].end) >= timePerColumn * (columns - 1);
    }
    return spread;
}

} // namespace rehearse
