#include "engine/trace/rollback.h"

#include <algorithm>
#include <set>

namespace rehearse {

void rollBack(const Operations& operations, const Faults& faults, Trace& trace) {
    std::vector<OperationId> applied;
    std::set<std::pair<NodeId, int>> withoutOldCopy;
    for (const OperationId id : operations.sorted)
        if (id < operations.count() && trace.runs[id].outcome == Outcome::Applied) {
            applied.push_back(id);
            if (const Operation& operation = operations.list[id];
                operation.verb == Verb::Destroy && !operation.isOldCopy())
                withoutOldCopy.emplace(operation.resource, operation.unit);
        }
    std::vector<OperationId> staying;
    for (const OperationId id : applied)
        if (!faults.undoSeconds[id] ||
            withoutOldCopy.contains({operations.list[id].resource, operations.list[id].unit}))
            staying.push_back(id);
    std::vector<bool> stays = reachedFrom(operations.order, staying);
    for (const OperationId id : staying)
        stays[id] = true;

    std::ranges::stable_sort(applied, {}, [&](OperationId id) { return trace.runs[id].end; });
    double now = trace.seconds;
    for (auto id = applied.rbegin(); id != applied.rend(); ++id)
        if (!stays[*id]) {
            Run& run = trace.runs[*id];
            run.outcome = Outcome::RolledBack;
            run.undoStart = now;
            trace.undoneAt = run.undoEnd = now += faults.undoSeconds[*id].value_or(0);
        }
}

} // namespace rehearse
