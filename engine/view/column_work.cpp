#include "engine/view/column_work.h"

#include <algorithm>

namespace rehearse {

ColumnWork::ColumnWork(const Rehearsal& rehearsal, const View& view)
    : stretches_(view.columnCount), endOfApply_(rehearsal.trace.seconds) {
    const Trace::Runs& runs = rehearsal.trace.runs;
    std::vector<std::vector<Stretch>> each(view.columnCount);
    for (const OperationId id : runs.ids()) {
        const CardId card = view.cardOf(rehearsal, id);
        if (runs[id].ran() && card != none)
            each[view.cards[card].column].push_back({runs[id].start, runs[id].end});
    }
    for (std::size_t column = 0; column < view.columnCount; ++column) {
        std::vector<Stretch>& merged = stretches_[column];
        std::ranges::sort(each[column], {}, &Stretch::start);
        for (const Stretch stretch : each[column]) {
            if (merged.empty() || merged.back().end < stretch.start)
                merged.push_back(stretch);
            merged.back().end = std::max(merged.back().end, stretch.end);
        }
    }
}

bool ColumnWork::goesOnAt(std::size_t column, double seconds) const {
    if (column >= stretches_.size() || seconds >= endOfApply_)
        return false;
    const auto next = std::ranges::lower_bound(stretches_[column], seconds, {}, &Stretch::end);
    return next != stretches_[column].end() && next->start < seconds;
}

} // namespace rehearse
