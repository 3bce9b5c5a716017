#pragma once

#include "app/paint/scene.h"
#include "app/paint/surface.h"

#include <QCoreApplication>

namespace rehearse {

/// A ruler, a row of bars for each resource, and below them the capacity of some pools, all on one time axis.
class TimelinePainter {
    Q_DECLARE_TR_FUNCTIONS(TimelinePainter)

public:
    static constexpr double rulerHeight = 40;
    static constexpr double rowHeight = 21;
    static constexpr double poolHeight = 56;

    /// `span` is the stretch of time to show; all of it if there is none.
    TimelinePainter(const Scene& scene, const QRectF& area, std::vector<const Capacity*> pools,
                    std::optional<TimeAxis> span = {}, double scrolled = 0);

    /// A little more than the apply takes, so that the state at its end shows.
    static double lengthOf(const Scene& scene);
    /// Where a remedy is rehearsed, its pool takes their place, with and without it.
    static double heightOfPools(const Scene& scene, std::size_t count);
    const TimeAxis& axis() const { return axis_; }
    QRectF rowsArea() const { return area_.adjusted(0, rulerHeight, 0, -heightOfPools(scene_, pools_.size())); }
    const TimelineRow* rowAt(QPointF point) const;
    OperationId operationAt(QPointF point) const;

    /// Rows may spill over their area when scrolled, so the rest is painted after them.
    void paintRows(Surface& surface) const;
    void paintFrame(Surface& surface) const;

    /// Only the pools and the playhead, for an area that has no room for rows.
    void paintPools(Surface& surface) const;

private:
    static constexpr double comparedPoolHeight = 38;

    /// The scene's pool as it was planned, if a remedy is rehearsed.
    static const Capacity* poolWithoutRemedy(const Scene& scene);
    void paintApplies(Surface& surface) const;
    void paintComparedPool(Surface& surface, const Rehearsal& run, const QString& title, const QRectF& strip) const;
    QRectF rectOf(std::size_t row) const;
    void paintGrid(Surface& surface) const;
    void paintRuler(Surface& surface) const;
    void paintRounds(Surface& surface) const;
    void paintStep(Surface& surface, const Step& step, const QRectF& span) const;
    void paintKeyToBars(Surface& surface) const;
    void paintPool(Surface& surface, const Capacity& pool, const QRectF& strip) const;
    void paintPlayhead(Surface& surface, double seconds) const;

    const Scene& scene_;
    const Theme& theme_;
    QRectF area_;
    std::vector<const Capacity*> pools_;
    TimeAxis axis_;
    double scrolled_;
};

} // namespace rehearse
