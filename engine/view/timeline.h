#pragma once

#include "engine/rehearsal/rehearsal.h"
#include "engine/view/time_axis.h"

// The operations of an apply, in rows along a time axis.

namespace rehearse {

/// The operations of one resource, or of one of its units. They never overlap in time.
struct TimelineRow {
    ResourceId resource = none;
    std::string label{};
    std::vector<OperationId> operations{};
    /// The rows of alike resources that it also stands for. Their operations match its own, one for one.
    std::vector<TimelineRow> alike{};

    bool holds(ResourceId wanted) const;
};

/// One of a row's operations, from the first start to the last end among its like.
Run spanOf(const Trace& trace, const TimelineRow& row, std::size_t index);

/// By their first start; rows that are skipped whole come last.
std::vector<TimelineRow> timelineRows(const Rehearsal& rehearsal);

/// A row for each unit of a pool that has operations, with those of its attachment, in the order of the pool.
std::vector<TimelineRow> unitRows(const Rehearsal& rehearsal, const Capacity& pool);

/// When each apply ends, where there are several. Else empty.
std::vector<double> endsOfApplies(const Rehearsal& rehearsal);

} // namespace rehearse
