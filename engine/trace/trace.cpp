#include "engine/trace/trace.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace rehearse {
namespace {

std::vector<OperationId> findCriticalPath(const Operations& operations, const Trace& trace) {
    std::vector<double> total(operations.nodeCount);
    // The last operation of the longest chain that ends at or before each node, and the one before each operation.
    std::vector<OperationId> last(operations.nodeCount, noNode);
    std::vector<OperationId> previous(operations.count(), noNode);
    OperationId longest = noNode;
    for (const NodeId node : operations.sorted) {
        for (const NodeId need : operations.order.next(node))
            if (last[need] != noNode && (last[node] == noNode || total[need] > total[node])) {
                total[node] = total[need];
                last[node] = last[need];
            }
        if (node >= operations.count() || !trace.runs[node].ran())
            continue;
        total[node] += trace.runs[node].end - trace.runs[node].start;
        previous[node] = std::exchange(last[node], node);
        if (longest == noNode || total[node] > total[longest] ||
            (total[node] == total[longest] && previous[node] == longest))
            longest = node;
    }
    std::vector<OperationId> path;
    for (OperationId id = longest; id != noNode; id = previous[id])
        path.push_back(id);
    std::ranges::reverse(path);
    return path;
}

} // namespace

std::string_view nameOf(Outcome outcome) {
    constexpr std::array names{"applied", "failed", "skipped", "rolled-back", "unfinished", "not-logged"};
    return names[static_cast<std::size_t>(outcome)];
}

std::size_t Trace::count(Outcome outcome) const {
    return static_cast<std::size_t>(std::ranges::count(runs, outcome, &Run::outcome));
}

bool Trace::roundsOverlap() const {
    return std::ranges::any_of(runs, [&](const Run& run) {
        return run.ran() && run.round > 0 && run.start < roundEnds[static_cast<std::size_t>(run.round - 1)];
    });
}

std::vector<OperationId> Trace::byStart() const {
    std::vector<OperationId> order(runs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](OperationId id) {
        return std::tuple(!runs[id].ran(), runs[id].ran() ? runs[id].start : 0, runs[id].round);
    });
    return order;
}

void summarise(const Operations& operations, Trace& trace) {
    for (const Run& run : trace.runs)
        if (run.ran()) {
            const auto round = static_cast<std::size_t>(run.round);
            trace.roundEnds.resize(std::max(trace.roundEnds.size(), round + 1));
            trace.roundEnds[round] = std::max(trace.roundEnds[round], run.end);
        }
    for (double& end : trace.roundEnds)
        trace.seconds = end = std::max(trace.seconds, end);
    trace.shortest = trace.longest = trace.seconds;
    trace.criticalPath = findCriticalPath(operations, trace);
}

void numberRoundsByLevel(const Operations& operations, Trace& trace) {
    std::vector<int> levels(operations.nodeCount);
    for (const NodeId node : operations.sorted) {
        for (const NodeId need : operations.order.next(node))
            levels[node] = std::max(levels[node], levels[need] + (need < operations.count() ? 1 : 0));
        if (node < operations.count() && trace.runs[node].ran())
            trace.runs[node].round = levels[node];
    }
}

} // namespace rehearse
