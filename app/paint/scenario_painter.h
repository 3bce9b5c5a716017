#pragma once

#include "app/paint/scene.h"
#include "app/paint/surface.h"

#include <QCoreApplication>

namespace rehearse {

/// The lifecycle scenarios for the scene's pool, all on one scale, and the parallelism sweep. Each is a panel.
class ScenarioPainter {
    Q_DECLARE_TR_FUNCTIONS(ScenarioPainter)

public:
    explicit ScenarioPainter(const Scene& scene);

    /// "110 s · down for 105 s"
    Remark summaryOf(const Scenario& scenario) const;

    /// One with a `mark` stands out.
    void paintScenario(Surface& surface, const Scenario& scenario, const QRectF& panel, const QString& mark) const;
    void paintSweep(Surface& surface, const QRectF& panel) const;
    /// Null outside the chart.
    const SweepPoint* sweepPointAt(const QRectF& panel, QPointF point) const;
    QString describe(const SweepPoint& point) const;

private:
    void paintPanel(Surface& surface, const QRectF& panel, const QString& title, const Remark& summary,
                    bool emphasised) const;
    void paintBars(Surface& surface, const Rehearsal& rehearsal, const TimeAxis& axis, QRectF row) const;
    double xOfSweepPoint(const QRectF& panel, std::size_t index) const;
    const Capacity* poolIn(const std::vector<Capacity>& pools) const;

    const Scene& scene_;
    const Theme& theme_;
    double longest_ = 1;
    int mostUnits_ = 1;
    /// Of bars under each chart, one for each unit.
    std::size_t rowCount_ = 0;
};

} // namespace rehearse
