#include "app/paint/timeline_painter.h"

#include "app/paint/chart_parts.h"
#include "engine/base/text.h"

#include <algorithm>
#include <cmath>

namespace rehearse {

TimelinePainter::TimelinePainter(const Scene& scene, const QRectF& area, std::vector<const Capacity*> pools,
                                 std::optional<TimeAxis> span, double scrolled)
    : scene_(scene), theme_(*scene.theme), area_(area), pools_(std::move(pools)),
      axis_(span.value_or(TimeAxis{0, lengthOf(scene)})), scrolled_(scrolled) {
    std::size_t longest = 0;
    for (const TimelineRow& row : scene.presentation->rows)
        longest = std::max(longest, row.label.size());
    const double names =
        std::clamp(static_cast<double>(longest) * 6.6 + 40, 230.0, std::max(230.0, area.width() * 0.3));
    axis_.left = area.left() + names;
    axis_.width = std::max(area.width() - names - 16, 1.0);
}

double TimelinePainter::lengthOf(const Scene& scene) {
    const double seconds = scene.presentation->pace.end();
    const double longest = std::max(seconds, scene.rehearsal().prediction ? scene.rehearsal().prediction->seconds : 0);
    return longest > 0 ? longest * 1.04 : 1;
}

QRectF TimelinePainter::rectOf(std::size_t row) const {
    return {area_.left(), rowsArea().top() + 2 + rowHeight * static_cast<double>(row) - scrolled_, area_.width(),
            rowHeight};
}

const TimelineRow* TimelinePainter::rowAt(QPointF point) const {
    const double index = (point.y() - rectOf(0).top()) / rowHeight;
    const std::vector<TimelineRow>& rows = scene_.presentation->rows;
    return rowsArea().contains(point) && index >= 0 && index < static_cast<double>(rows.size())
               ? &rows[static_cast<std::size_t>(index)]
               : nullptr;
}

OperationId TimelinePainter::operationAt(QPointF point) const {
    OperationId found = noNode;
    if (const TimelineRow* row = rowAt(point))
        for (const OperationId id : row->operations) {
            const QRectF bar = barOf(scene_.rehearsal().trace.runs[id], axis_, rowsArea());
            const double slack = found == noNode ? 2 : 0; // A thin bar must be within reach.
            found = !bar.isEmpty() && point.x() >= bar.left() - slack && point.x() <= bar.right() + slack ? id : found;
        }
    return found;
}

void TimelinePainter::paintRows(Surface& surface) const {
    const QRectF rows = rowsArea();
    const std::vector<double>& ends = scene_.rehearsal().trace.roundEnds;
    for (std::size_t round = 1; round < ends.size(); round += 2) {
        const QRectF band(QPointF(axis_.xOf(std::max(ends[round - 1], axis_.from)), rows.top()),
                          QPointF(axis_.xOf(std::min(ends[round], axis_.to)), rows.bottom()));
        if (band.width() > 2)
            surface.fill(band, mix(theme_.band, theme_.border, 0.12));
    }
    for (const double tick : axis_.ticks(70))
        surface.line({{axis_.xOf(tick), rows.top()}, {axis_.xOf(tick), rows.bottom()}},
                     {theme_.tint(theme_.border, 0.45)});
    for (auto row = static_cast<std::size_t>(scrolled_ / rowHeight);
         row < scene_.presentation->rows.size() && rectOf(row).top() < rows.bottom(); ++row)
        paintRow(surface, row);
}

void TimelinePainter::paintRow(Surface& surface, std::size_t index) const {
    const Rehearsal& rehearsal = scene_.rehearsal();
    const TimelineRow& row = scene_.presentation->rows[index];
    const QRectF rect = rectOf(index);
    const bool selected = row.resource == scene_.selection.resource;
    const bool critical =
        std::ranges::any_of(row.operations, [&](OperationId id) { return scene_.presentation->isCritical[id]; });
    if (selected)
        surface.fill(rect, theme_.tint(theme_.accent, 0.13));
    if (rehearsal.prediction) // Or it would be unclear to which row a predicted bar belongs.
        surface.line({rect.bottomLeft(), rect.bottomRight()}, {theme_.tint(theme_.border, 0.6)});
    surface.label({rect.left() + 14, rect.top(), axis_.left - rect.left() - 26, rect.height()}, shown(row.label),
                  {12, critical || selected ? theme_.text : theme_.muted, critical});

    double used = axis_.left;
    QStringList skipped;
    for (const OperationId id : row.operations) {
        const Run& run = rehearsal.trace.runs[id];
        const Verb verb = rehearsal.operations.list[id].verb;
        QRectF bar = barOf(run, axis_, rect);
        if (const Run* forecast = rehearsal.predictionOf(id)) {
            if (const QRectF predicted = barOf(*forecast, axis_, rect); !predicted.isEmpty())
                surface.fill({predicted.left(), rect.bottom() - 5.5, predicted.width(), 3.5}, theme_.muted, 1.5);
            bar.adjust(0, -1, 0, bar.isEmpty() ? -1 : -4.5);
        }
        if (const QRectF undo = barOf({run.undoStart, run.undoEnd, 0, Outcome::Applied}, axis_, rect);
            run.outcome == Outcome::RolledBack && !undo.isEmpty())
            paintBar(surface, theme_, undo, Verb::Destroy, Outcome::RolledBack,
                     {tr("undo %1").arg(shown(nameOf(verb))), tr("undo")}, 1);
        if (run.outcome == Outcome::Skipped)
            skipped.append(shown(nameOf(verb)));
        if (bar.isEmpty())
            continue;
        const QString word =
            shown(nameOf(verb)) + (run.outcome == Outcome::Applied ? "" : " " + shown(nameOf(run.outcome)));
        const QString timed = word + "  " + shown(formatDuration(run.end - run.start));
        const QString continued = (run.start < axis_.from ? "‹‹  " : "") + timed + (run.end > axis_.to ? "  ››" : "");
        paintBar(surface, theme_, bar, verb, run.outcome, {continued, timed, word},
                 scene_.seconds && run.start >= *scene_.seconds && run.end > *scene_.seconds ? 0.38 : 1);
        if (scene_.presentation->isCritical[id] || id == scene_.selection.operation)
            surface.box(bar.adjusted(-0.5, -0.5, 0.5, 0.5), 3, {},
                        id == scene_.selection.operation ? Stroke{theme_.accent, 2.4} : Stroke{theme_.text, 1.4});
        used = bar.right() + 6;
    }
    if (const Run& only = rehearsal.trace.runs[row.operations[0]];
        row.operations.size() == 1 && only.ran() && used > axis_.left && barOf(only, axis_, rect).width() < 44) {
        const QString text = shown(nameOf(rehearsal.operations.list[row.operations[0]].verb)) + "  " +
                             shown(formatDuration(only.end - only.start));
        if (used + widthOf(text, {11}) < rect.right())
            surface.label({QPointF(used, rect.top()), rect.bottomRight()}, text, {11, theme_.muted});
        else
            surface.label({rect.topLeft(), QPointF(barOf(only, axis_, rect).left() - 6, rect.bottom())}, text,
                          {11, theme_.muted, false, Qt::AlignRight});
    }
    if (!skipped.isEmpty())
        surface.label({QPointF(used, rect.top()), rect.bottomRight()},
                      tr("skipped: %1").arg(skipped.mid(0, 4).join(", ")), {11, theme_.caution});
}

void TimelinePainter::paintRuler(Surface& surface) const {
    const double top = area_.top();
    const double bottom = top + rulerHeight - 0.5;
    surface.fill({area_.topLeft(), QSizeF(area_.width(), rulerHeight)}, theme_.ground);
    surface.line({{area_.left(), bottom}, {area_.right(), bottom}}, {theme_.border});
    for (const double tick : axis_.ticks(70)) {
        surface.line({{axis_.xOf(tick), bottom - 4}, {axis_.xOf(tick), bottom}}, {theme_.faint});
        surface.text({axis_.xOf(tick), bottom - 7}, tickLabel(tick, axis_),
                     {10, theme_.muted, false, Qt::AlignHCenter});
    }
    double start = 0;
    int round = 0;
    const bool overlap = scene_.rehearsal().trace.roundsOverlap();
    for (const double end : scene_.rehearsal().trace.roundEnds) {
        const QRectF span(QPointF(axis_.xOf(std::max(start, axis_.from)) + 1, top + 4),
                          QPointF(axis_.xOf(std::min(end, axis_.to)) - 1, top + 20));
        const bool current = scene_.seconds && scene_.presentation->pace.roundAt(*scene_.seconds) == round;
        const TextStyle style{10, current ? theme_.accent : theme_.muted, current, Qt::AlignHCenter};
        if (span.width() > 1)
            surface.fill(span, current ? theme_.tint(theme_.accent, 0.16) : theme_.tint(theme_.border, 0.4), 3);
        // Later rounds run meanwhile too, so there a stretch is not a round: it only ends with one.
        const QStringList titles = overlap ? QStringList{tr("until round %1 ends").arg(round), tr("%1 ends").arg(round)}
                                           : QStringList{tr("Round %1").arg(round), QString::number(round)};
        for (const QString& title : titles)
            if (widthOf(title, style) + 6 < span.width()) {
                surface.label(span, title, style);
                break;
            }
        start = end;
        ++round;
    }
    const double keyTop = scene_.rehearsal().prediction ? top + 7 : top + 15;
    surface.box({area_.left() + 14, keyTop, 20, 10}, 3, {}, {theme_.text, 1.4});
    surface.text({area_.left() + 41, keyTop + 9}, tr("critical path"), {11, theme_.muted});
    if (scene_.rehearsal().prediction) {
        surface.fill({area_.left() + 14, top + 26, 20, 3.5}, theme_.muted, 1.5);
        surface.text({area_.left() + 41, top + 32}, tr("predicted"), {11, theme_.muted});
    }
}

void TimelinePainter::paintPool(Surface& surface, const Capacity& pool, const QRectF& strip) const {
    surface.fill(strip, theme_.ground);
    surface.line({strip.topLeft() + QPointF(0, 0.5), strip.topRight() + QPointF(0, 0.5)}, {theme_.border});
    const QRectF line(strip.left() + 14, strip.top() + 8, axis_.left - strip.left() - 42, 18);
    const Remark loss = pool.full > 0 ? describeLoss(pool) : Remark{tr("no capacity to keep").toStdString()};
    surface.label(line, shown(pool.name), {12, theme_.text, true});
    surface.label(line.translated(0, 19), shown(loss.text), {12, theme_.of(loss.tone)});
    paintCapacityKey(surface, theme_, {line.left() + 142, strip.top() + 60});
    paintCapacity(surface, theme_, pool, scene_.rehearsal().trace.withUndos(), axis_, strip.adjusted(0, 12, 0, -10),
                  pool.mostStanding);
}

void TimelinePainter::paintPlayhead(Surface& surface) const {
    if (!scene_.seconds || *scene_.seconds < axis_.from || *scene_.seconds > axis_.to)
        return;
    const double x = axis_.xOf(*scene_.seconds);
    const QString time = tickLabel(
        axis_.to - axis_.from > 20 ? std::round(*scene_.seconds) : std::round(*scene_.seconds * 10) / 10, axis_);
    const TextStyle style{10, theme_.ground, true, Qt::AlignHCenter};
    const QRectF handle(x - widthOf(time, style) / 2 - 6, area_.top() + 22, widthOf(time, style) + 12, 16);
    surface.line({{x, handle.bottom()}, {x, area_.bottom()}}, {theme_.accent, 1.5});
    surface.fill(handle, theme_.accent, 4);
    surface.label(handle, time, style);
}

void TimelinePainter::paintFrame(Surface& surface) const {
    paintRuler(surface);
    QRectF strip(rowsArea().bottomLeft(), QSizeF(area_.width(), poolHeight));
    for (const Capacity* pool : pools_) {
        paintPool(surface, *pool, strip);
        strip.translate(0, poolHeight);
    }
    paintPlayhead(surface);
}

} // namespace rehearse
