#include "app/paint/timeline_painter.h"

#include "app/paint/chart_parts.h"
#include "app/paint/symbols.h"
#include "app/paint/timeline_row_painter.h"

#include "engine/view/short_names.h"
#include <algorithm>
#include <cmath>

namespace rehearse {
namespace {

constexpr double timelineTickSpacing = 80;

double widthOfNames(std::size_t longest, double wholeWidth) {
    constexpr double least = 230;
    constexpr double perLetter = 6.6;
    const double wanted = static_cast<double>(longest) * perLetter + 40;
    return std::clamp(wanted, least, std::max(least, wholeWidth * 0.3));
}

} // namespace

TimelinePainter::TimelinePainter(const Scene& scene, const QRectF& area, std::vector<const Capacity*> pools,
                                 std::optional<TimeAxis> span, double scrolled)
    : scene_(scene), theme_(*scene.theme), area_(area), pools_(std::move(pools)),
      axis_(span.value_or(TimeAxis{0, lengthOf(scene)})), scrolled_(scrolled) {
    const double names = widthOfNames(scene.presentation->longestLabel, area.width());
    axis_.left = area.left() + names;
    axis_.width = std::max(area.width() - names - 16, 1.0);
}

double TimelinePainter::lengthOf(const Scene& scene) {
    const std::optional<Trace>& prediction = scene.rehearsal().prediction;
    double longest = scene.presentation->pace.end();
    if (prediction)
        longest = std::max(longest, prediction->seconds);
    if (scene.presentation->study->rehearsesARemedy())
        longest = std::max(longest, scene.rehearsalBefore().trace.seconds);
    return longest > 0 ? longest * 1.04 : 1;
}

const Capacity* TimelinePainter::poolWithoutRemedy(const Scene& scene) {
    if (!scene.presentation->study->rehearsesARemedy())
        return nullptr;
    return scene.rehearsalBefore().findPool(scene.pool);
}

double TimelinePainter::heightOfPools(const Scene& scene, std::size_t count) {
    if (poolWithoutRemedy(scene))
        return 2 * comparedPoolHeight;
    return poolHeight * static_cast<double>(count);
}

QRectF TimelinePainter::rectOf(std::size_t row) const {
    const double top = rowsArea().top() + 2 + rowHeight * static_cast<double>(row) - scrolled_;
    return {area_.left(), top, area_.width(), rowHeight};
}

const TimelineRow* TimelinePainter::rowAt(QPointF point) const {
    const std::vector<TimelineRow>& rows = scene_.presentation->rows;
    const double index = (point.y() - rectOf(0).top()) / rowHeight;
    const bool isRow = index >= 0 && index < static_cast<double>(rows.size());
    if (!isRow || !rowsArea().contains(point))
        return nullptr;
    return &rows[static_cast<std::size_t>(index)];
}

OperationId TimelinePainter::operationAt(QPointF point) const {
    const TimelineRow* row = rowAt(point);
    if (!row)
        return none;
    OperationId found = none;
    double slack = 2; // A thin bar must be within reach, but only a direct hit beats an earlier find.
    for (std::size_t index = 0; index < row->operations.size(); ++index) {
        const QRectF bar = barOf(spanOf(scene_.rehearsal().trace, *row, index), axis_, rowsArea());
        if (!bar.isEmpty() && point.x() >= bar.left() - slack && point.x() <= bar.right() + slack) {
            found = row->operations[index];
            slack = 0;
        }
    }
    return found;
}

void TimelinePainter::paintRows(Surface& surface) const {
    paintGrid(surface);
    const std::vector<TimelineRow>& rows = scene_.presentation->rows;
    const auto first = static_cast<std::size_t>(scrolled_ / rowHeight);
    for (std::size_t row = first; row < rows.size() && rectOf(row).top() < rowsArea().bottom(); ++row)
        paintTimelineRow(surface, scene_, rows[row], axis_, rectOf(row));
}

/// A band behind every other round, and a line at each tick.
void TimelinePainter::paintGrid(Surface& surface) const {
    const QRectF rows = rowsArea();
    const std::vector<Step>& steps = scene_.presentation->pace.steps();
    for (std::size_t step = 1; step < steps.size(); step += 2) {
        const double left = axis_.xOf(std::max(steps[step - 1].seconds, axis_.from));
        const double right = axis_.xOf(std::min(steps[step].seconds, axis_.to));
        const QRectF band(QPointF(left, rows.top()), QPointF(right, rows.bottom()));
        if (band.width() > 2)
            surface.fill(band, mix(theme_.band, theme_.border, 0.12));
    }
    for (const double tick : axis_.ticks(timelineTickSpacing)) {
        const double x = axis_.xOf(tick);
        surface.line({{x, rows.top()}, {x, rows.bottom()}}, {theme_.tint(theme_.border, 0.45)});
    }
}

void TimelinePainter::paintRuler(Surface& surface) const {
    const double bottom = area_.top() + rulerHeight - 0.5;
    surface.fill({area_.topLeft(), QSizeF(area_.width(), rulerHeight)}, theme_.ground);
    surface.line({{area_.left(), bottom}, {area_.right(), bottom}}, {theme_.border});
    for (const double tick : axis_.ticks(timelineTickSpacing)) {
        const double x = axis_.xOf(tick);
        surface.line({{x, bottom - 4}, {x, bottom}}, {theme_.faint});
        surface.text({x, bottom - 7}, tickLabel(tick, axis_), tickStyle(theme_, Qt::AlignHCenter));
    }
}

void TimelinePainter::paintRounds(Surface& surface) const {
    double start = 0;
    for (const Step& step : scene_.presentation->pace.steps()) {
        const QPointF topLeft(axis_.xOf(std::max(start, axis_.from)) + 1, area_.top() + 4);
        const QPointF bottomRight(axis_.xOf(std::min(step.seconds, axis_.to)) - 1, area_.top() + 20);
        paintStep(surface, step, {topLeft, bottomRight});
        start = step.seconds;
    }
}

void TimelinePainter::paintApplies(Surface& surface) const {
    const std::vector<double>& ends = scene_.presentation->applyEnds;
    double start = 0;
    for (std::size_t index = 0; index < ends.size(); ++index) {
        const double end = std::max(start, ends[index]);
        const QRectF span(QPointF(axis_.xOf(std::max(start, axis_.from)) + 1, area_.top() + 4),
                          QPointF(axis_.xOf(std::min(end, axis_.to)) - 1, area_.top() + 20));
        const bool isCurrent = scene_.seconds && start < *scene_.seconds && *scene_.seconds <= end;
        start = end;
        if (span.width() <= 1)
            continue;
        const TextStyle style{.size = 11, .colour = theme_.accent, .bold = isCurrent, .align = Qt::AlignHCenter};
        const QStringList titles{tr("Apply %1 of %2").arg(index + 1).arg(ends.size()), QString::number(index + 1)};
        surface.fill(span, theme_.tint(theme_.accent, isCurrent ? 0.22 : 0.1), 3);
        surface.label(span, firstNarrowerThan(span.width() - 6, titles, style), style);
        surface.line({{span.right() + 1, rowsArea().top()}, {span.right() + 1, rowsArea().bottom()}},
                     {theme_.accent, 1, {3, 3}});
    }
}

void TimelinePainter::paintStep(Surface& surface, const Step& step, const QRectF& span) const {
    if (span.width() <= 1)
        return;
    QColor fill = theme_.tint(theme_.border, 0.4);
    TextStyle style = tickStyle(theme_, Qt::AlignHCenter);
    const bool isCurrent = scene_.seconds && scene_.presentation->pace.stepAt(*scene_.seconds) == &step;
    if (isCurrent) {
        fill = theme_.tint(theme_.accent, 0.16);
        style.colour = theme_.accent;
        style.bold = true;
    }
    const QStringList titles{shown(step.title()), step.isUndo ? "↶" : QString::number(step.number)};
    surface.fill(span, fill, 3);
    surface.label(span, firstNarrowerThan(span.width() - 6, titles, style), style);
}

void TimelinePainter::paintKeyToBars(Surface& surface) const {
    const bool hasPrediction = scene_.rehearsal().prediction.has_value();
    const double symbolLeft = area_.left() + 14;
    const double textLeft = area_.left() + 41;
    const double top = area_.top() + (hasPrediction ? 7 : 15);
    const TextStyle style{11, theme_.muted};
    surface.box({symbolLeft, top, 20, 10}, 3, {}, {theme_.text, 1.4});
    surface.text({textLeft, top + 9}, tr("critical path"), style);
    if (!hasPrediction)
        return;
    surface.fill({symbolLeft, area_.top() + 26, 20, 3.5}, theme_.muted, 1.5);
    surface.text({textLeft, area_.top() + 32}, tr("predicted"), style);
}

void TimelinePainter::paintPool(Surface& surface, const Capacity& pool, const QRectF& strip) const {
    surface.fill(strip, theme_.ground);
    surface.line({strip.topLeft() + QPointF(0, 0.5), strip.topRight() + QPointF(0, 0.5)}, {theme_.border});
    const bool servesAtFirst = !pool.timeline.empty() && pool.timeline.front().serving > 0;
    Remark loss{(servesAtFirst ? tr("not wanted afterwards") : tr("nothing serves yet")).toStdString()};
    if (pool.full > 0)
        loss = describeLoss(pool);
    const QRectF line(strip.left() + 14, strip.top() + 3, axis_.left - strip.left() - 42, 18);
    surface.label(line, shown(shortNameOfPool(scene_.rehearsal(), pool)),
                  {.size = 12, .colour = theme_.text, .bold = true});
    surface.label(line.translated(0, 16), shown(loss.text), {12, theme_.of(loss.tone)});
    paintCapacityKey(surface, theme_, {line.left() + 142, strip.top() + 45});
    const QRectF chart = strip.adjusted(0, 9, 0, -7);
    paintCapacity(surface, theme_, pool, scene_.rehearsal().trace.withUndos(), axis_, chart, pool.mostStanding);
}

void TimelinePainter::paintPlayhead(Surface& surface, double seconds) const {
    if (seconds < axis_.from || seconds > axis_.to)
        return;
    double rounded = std::round(seconds);
    const bool isCloseUp = axis_.to - axis_.from <= 20;
    if (isCloseUp)
        rounded = std::round(seconds * 10) / 10;
    const QString time = tickLabel(rounded, axis_);
    const TextStyle style = tagStyle(theme_, 11);
    const double x = axis_.xOf(seconds);
    const double width = widthOf(time, style);
    const QRectF handle(x - width / 2 - 6, area_.top() + 22, width + 12, 16);
    surface.line({{x, handle.bottom()}, {x, area_.bottom()}}, {theme_.accent, 1.5});
    surface.fill(handle, theme_.accent, 4);
    surface.label(handle, time, style);
}

void TimelinePainter::paintFrame(Surface& surface) const {
    paintRuler(surface);
    if (scene_.presentation->applyEnds.empty())
        paintRounds(surface);
    else
        paintApplies(surface);
    paintKeyToBars(surface);
    paintPools(surface);
}

void TimelinePainter::paintComparedPool(Surface& surface, const Rehearsal& run, const QString& title,
                                        const QRectF& strip) const {
    surface.fill(strip, theme_.ground);
    surface.line({strip.topLeft() + QPointF(0, 0.5), strip.topRight() + QPointF(0, 0.5)}, {theme_.border});
    const Capacity& planned = *poolWithoutRemedy(scene_);
    const Capacity* pool = run.findPool(planned.name);
    const QRectF line(strip.left() + 14, strip.top() + 2, axis_.left - strip.left() - 42, 18);
    const Remark loss = pool ? describeLoss(*pool) : Remark{tr("no longer at stake").toStdString(), Tone::Good};
    const double titleWidth = surface.label(line, title, {.size = 12, .colour = theme_.text, .bold = true});
    surface.label(line.adjusted(titleWidth + 6, 0, 0, 0), shown(shortNameOfPool(scene_.rehearsalBefore(), planned)),
                  {12, theme_.muted});
    surface.label(line.translated(0, 16), shown(loss.text), {12, theme_.of(loss.tone)});
    if (!pool)
        return;
    paintCapacity(surface, theme_, *pool, run.trace.withUndos(), axis_, strip.adjusted(0, 7, 0, -6),
                  pool->mostStanding);
}

void TimelinePainter::paintPools(Surface& surface) const {
    if (poolWithoutRemedy(scene_)) {
        const QRectF strip(rowsArea().bottomLeft(), QSizeF(area_.width(), comparedPoolHeight));
        paintComparedPool(surface, scene_.rehearsalBefore(), tr("As planned"), strip);
        paintComparedPool(surface, scene_.rehearsal(), tr("With the remedy"), strip.translated(0, strip.height()));
    } else {
        QRectF strip(rowsArea().bottomLeft(), QSizeF(area_.width(), poolHeight));
        for (const Capacity* pool : pools_) {
            paintPool(surface, *pool, strip);
            strip.translate(0, poolHeight);
        }
    }
    if (scene_.seconds)
        paintPlayhead(surface, *scene_.seconds);
}

} // namespace rehearse
