#include "app/paint/chart_parts.h"

#include "engine/base/text.h"

#include <QCoreApplication>
#include <algorithm>
#include <cmath>

namespace rehearse {
namespace {

struct Texts {
    Q_DECLARE_TR_FUNCTIONS(Chart)
};

double clampedX(const TimeAxis& axis, double seconds) {
    return std::clamp(axis.xOf(seconds), axis.left, axis.left + axis.width);
}

void labelLoss(Surface& surface, const Theme& theme, const Capacity& pool, const Capacity::Loss& loss,
               const QRectF& room) {
    const TextStyle style{11, loss.least == 0 ? theme.bad : theme.caution, true, Qt::AlignHCenter};
    const QString length = shown(formatDuration(loss.to - loss.from));
    const QString whole = loss.least == 0 ? Texts::tr("down for %1").arg(length)
                                          : Texts::tr("%1 of %2 for %3").arg(loss.least).arg(pool.full).arg(length);
    const bool staysDown = pool.endsDown() && &loss == &pool.losses.back();
    for (const QString& text :
         {staysDown ? Texts::tr("down, and left so") : whole, staysDown ? Texts::tr("down") : length})
        if (widthOf(text, style) + 8 < room.width() && room.height() >= 12) {
            surface.label(room, text, style);
            return;
        }
}

} // namespace

void paintCapacity(Surface& surface, const Theme& theme, const Capacity& pool, double seconds, const TimeAxis& axis,
                   const QRectF& area, int most) {
    most = std::max(most, 1);
    const auto yOf = [&](int units) { return area.bottom() - area.height() * units / most; };
    const int step = static_cast<int>(std::ceil(most * 15 / area.height()));
    for (int units = 0; units <= most; units += step) {
        surface.line({{axis.left, yOf(units)}, {axis.left + axis.width, yOf(units)}},
                     {theme.tint(theme.border, units == 0 ? 1 : 0.5)});
        surface.text({axis.left - 7, yOf(units) + 3.6}, QString::number(units),
                     {10, theme.muted, false, Qt::AlignRight});
    }
    QPainterPath serving;
    QPainterPath standing;
    for (std::size_t i = 0; i < pool.timeline.size(); ++i) {
        const Capacity::Point& point = pool.timeline[i];
        const bool isLast = i + 1 == pool.timeline.size();
        const double from = clampedX(axis, point.at);
        const double to = clampedX(axis, isLast ? axis.to : pool.timeline[i + 1].at);
        if (to <= from)
            continue;
        surface.fill({QPointF(from - (i > 0 ? 0.5 : 0), yOf(point.serving)), QPointF(to, yOf(0) - 0.5)},
                     theme.tint(theme.good, 0.13));
        if (point.serving < pool.full)
            surface.fill({QPointF(from, yOf(pool.full)), QPointF(to + (isLast ? 0 : 0.5), yOf(point.serving))},
                         theme.tint(point.serving == 0 ? theme.bad : theme.of(Family::SecurityGroup),
                                    point.at >= seconds ? 0.1 : 0.2));
        for (const auto& [line, units] : {std::pair(&serving, point.serving), {&standing, point.standing}}) {
            line->elementCount() == 0 ? line->moveTo(from, yOf(units)) : line->lineTo(from, yOf(units));
            line->lineTo(to, yOf(units));
        }
    }
    surface.path(standing, {}, {theme.muted, 1.3, {4, 3}});
    surface.path(serving, {}, {theme.good, 2});
    for (const Capacity::Loss& loss : pool.losses)
        labelLoss(
            surface, theme, pool, loss,
            {QPointF(clampedX(axis, loss.from), yOf(pool.full)), QPointF(clampedX(axis, loss.to), yOf(loss.least))});
}

void paintCapacityKey(Surface& surface, const Theme& theme, QPointF right) {
    paintKey(surface, theme, right,
             {{Texts::tr("serving"), {theme.good, 2}}, {Texts::tr("standing"), {theme.muted, 1.3, {4, 3}}}});
}

void paintKey(Surface& surface, const Theme& theme, QPointF right, const Key& key) {
    const TextStyle style{11, theme.muted, false, Qt::AlignRight};
    for (const auto& [text, stroke] : Key(key.rbegin(), key.rend())) {
        surface.text(right + QPointF(0, 4), text, style);
        right.rx() -= widthOf(text, style) + 5;
        surface.line({right - QPointF(18, 0), right}, stroke);
        right.rx() -= 30;
    }
}

QRectF barOf(const Run& run, const TimeAxis& axis, const QRectF& row) {
    if (!run.ran() || run.end < axis.from || run.start > axis.to)
        return {};
    const double left = clampedX(axis, run.start);
    return {left + 0.5, row.top() + 2.5, std::max(clampedX(axis, run.end) - left - 1, 2.0), row.height() - 5};
}

void paintBar(Surface& surface, const Theme& theme, const QRectF& bar, Verb verb, Outcome outcome,
              const QStringList& texts, double strength) {
    const bool solid = outcome == Outcome::Applied;
    const QColor colour = outcome == Outcome::Failed ? theme.bad : theme.of(verb);
    const double radius = std::min(3.0, bar.width() / 2);
    if (solid)
        surface.fill(bar, theme.tint(colour, strength), radius);
    else
        surface.box(bar, radius, theme.tint(colour, 0.14),
                    {theme.tint(colour, strength), 1.4,
                     outcome == Outcome::Failed ? std::vector<double>() : std::vector{3.0, 2.0}});
    const TextStyle style{11, solid && strength > 0.6 ? QColor(Qt::white) : mix(colour, theme.text, 0.3), !solid};
    for (const QString& text : texts)
        if (bar.height() >= 12 && widthOf(text, style) + 10 < bar.width()) {
            surface.label(bar.adjusted(5, 0, 0, 0), text, style);
            return;
        }
}

QString tickLabel(double seconds, const TimeAxis& axis) {
    const bool asClock = axis.to >= 300 && axis.to - axis.from > 20;
    return shown(asClock ? formatClock(seconds) : formatNumber(std::round(seconds * 1000) / 1000) + " s");
}

} // namespace rehearse
