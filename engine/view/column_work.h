#pragma once

#include "engine/view/view.h"

namespace rehearse {

/// When operations run in each column of a view. Every frame of a playback asks, so it is worked out ahead.
class ColumnWork {
public:
    ColumnWork() = default;
    ColumnWork(const Rehearsal& rehearsal, const View& view);

    bool goesOnAt(std::size_t column, double seconds) const;

private:
    /// From just after its start, up to its end.
    struct Stretch {
        double start = 0;
        double end = 0;
    };

    /// By column, in order and apart.
    std::vector<std::vector<Stretch>> stretches_;
    double endOfApply_ = 0;
};

} // namespace rehearse
