#include "engine/view/timeline.h"

#include "engine/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace rehearse {
namespace {

// An overlap of up to this many seconds is taken for rounding.
constexpr double overlapIgnored = 1e-3;

using OperationsByUnit = std::map<int, std::vector<OperationId>>;

std::string rowLabel(const std::string& name, int unit) {
    if (unit < 0)
        return printable(name);
    return fmt::format("{}[{}]", printable(name), unit);
}

bool hasRoomFor(const Trace& trace, const TimelineRow& row, const Run& run) {
    if (!run.ran())
        return true;
    const Run& last = trace.runs[row.operations.back()];
    return last.end <= run.start + overlapIgnored;
}

void addByUnit(const Operations& operations, ResourceId resource, OperationsByUnit& byUnit) {
    if (resource == none)
        return;
    for (const OperationId id : operations.of(resource))
        byUnit[operations.list[id].unit].push_back(id);
}

} // namespace

bool TimelineRow::holds(ResourceId wanted) const {
    return resource == wanted || std::ranges::count(alike, wanted, &TimelineRow::resource) > 0;
}

Run spanOf(const Trace& trace, const TimelineRow& row, std::size_t index) {
    Run span = trace.runs[row.operations[index]];
    for (const TimelineRow& other : row.alike) {
        span.start = std::min(span.start, trace.runs[other.operations[index]].start);
        span.end = std::max(span.end, trace.runs[other.operations[index]].end);
    }
    return span;
}

std::vector<TimelineRow> timelineRows(const Rehearsal& rehearsal) {
    const Trace& trace = rehearsal.trace;
    std::vector<TimelineRow> rows;
    std::map<std::pair<ResourceId, int>, std::vector<std::size_t>> rowsOfUnit;
    for (const OperationId id : trace.byStart()) {
        const Operation& operation = rehearsal.operations.list[id];
        std::vector<std::size_t>& ownRows = rowsOfUnit[{operation.resource, operation.unit}];

        const auto hasRoom = [&](std::size_t row) { return hasRoomFor(trace, rows[row], trace.runs[id]); };
        const auto free = std::ranges::find_if(ownRows, hasRoom);
        if (free != ownRows.end()) {
            rows[*free].operations.push_back(id);
            continue;
        }
        const std::string& address = rehearsal.model().nameOf(operation.resource);
        ownRows.push_back(rows.size());
        rows.push_back({operation.resource, rowLabel(address, operation.unit), {id}});
    }
    return rows;
}

std::vector<TimelineRow> unitRows(const Rehearsal& rehearsal, const Capacity& pool) {
    const PoolWiring& wiring = rehearsal.operations.pools[pool.wiring];
    const bool hasAttachments = wiring.attachments.size() == wiring.members.size();
    std::vector<TimelineRow> rows;
    for (std::size_t i = 0; i < wiring.members.size(); ++i) {
        const ResourceId member = wiring.members[i];
        OperationsByUnit byUnit;
        addByUnit(rehearsal.operations, member, byUnit);
        if (hasAttachments)
            addByUnit(rehearsal.operations, wiring.attachments[i], byUnit);

        for (auto& [unit, operations] : byUnit) {
            const std::string& name = rehearsal.model().resources[member].name;
            rows.push_back({member, rowLabel(name, unit), std::move(operations)});
        }
    }
    return rows;
}

std::vector<double> endsOfApplies(const Rehearsal& rehearsal) {
    if (rehearsal.model().targetsOfApplies.empty())
        return {};
    std::vector<double> ends(rehearsal.model().targetsOfApplies.size() + 1);
    for (const OperationId id : rehearsal.trace.runs.ids()) {
        double& end = ends[rehearsal.operations.list[id].apply];
        end = std::max(end, rehearsal.trace.runs[id].end);
    }
    return ends;
}

} // namespace rehearse
