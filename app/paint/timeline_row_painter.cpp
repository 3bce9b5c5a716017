#include "app/paint/timeline_row_painter.h"

#include "app/paint/chart_parts.h"
#include "engine/base/text.h"

#include <QCoreApplication>

namespace rehearse {
namespace {

class TimelineRowPainter {
    Q_DECLARE_TR_FUNCTIONS(TimelinePainter)

public:
    TimelineRowPainter(Surface& surface, const Scene& scene, const TimelineRow& row, const TimeAxis& axis,
                       const QRectF& rect)
        : surface_(surface), scene_(scene), theme_(*scene.theme), rehearsal_(scene.rehearsal()), row_(row), axis_(axis),
          rect_(rect), freeFrom_(axis.left) {}

    void paint() {
        paintName();
        for (const OperationId id : row_.operations) {
            paintPrediction(id);
            paintUndo(id);
            paintRun(id);
        }
        const bool hasBar = freeFrom_ > axis_.left;
        if (row_.operations.size() == 1 && hasBar)
            labelIfShort(row_.operations[0]);
        listSkipped();
    }

private:
    static constexpr double gap = 6;

    std::size_t indexOf(OperationId id) const {
        return static_cast<std::size_t>(std::ranges::find(row_.operations, id) - row_.operations.begin());
    }
    Run runOf(OperationId id) const { return spanOf(rehearsal_.trace, row_, indexOf(id)); }
    Verb verbOf(OperationId id) const { return rehearsal_.operations.list[id].verb; }
    QString wordOf(OperationId id) const { return shown(nameOf(verbOf(id))); }
    QString lengthOf(const Run& run) const {
        const QString length = shown(formatDuration(run.end - run.start));
        return row_.alike.empty() ? length : tr("all in %1").arg(length);
    }
    bool isCritical(OperationId id) const {
        const auto isCriticalIn = [&](const TimelineRow& row) {
            return scene_.presentation->isCritical[row.operations[indexOf(id)]];
        };
        return isCriticalIn(row_) || std::ranges::any_of(row_.alike, isCriticalIn);
    }
    QRectF freeRoom() const { return {QPointF(freeFrom_, rect_.top()), rect_.bottomRight()}; }

    void paintName() {
        const bool isSelected = row_.holds(scene_.selection.resource);
        if (isSelected)
            surface_.fill(rect_, theme_.tint(theme_.accent, 0.13));
        if (rehearsal_.prediction) // Or it would be unclear to which row a predicted bar belongs.
            surface_.line({rect_.bottomLeft(), rect_.bottomRight()}, {theme_.tint(theme_.border, 0.6)});
        TextStyle style{12, theme_.muted};
        style.bold = std::ranges::any_of(row_.operations, [&](OperationId id) { return isCritical(id); });
        if (style.bold || isSelected)
            style.colour = theme_.text;
        const QRectF place(rect_.left() + 14, rect_.top(), axis_.left - rect_.left() - 26, rect_.height());
        surface_.label(place, shown(row_.label), style);
    }

    void paintPrediction(OperationId id) {
        const Run* prediction = rehearsal_.predictionOf(id);
        if (!prediction)
            return;
        const QRectF bar = barOf(*prediction, axis_, rect_);
        if (!bar.isEmpty())
            surface_.fill({bar.left(), rect_.bottom() - 5.5, bar.width(), 3.5}, theme_.muted, 1.5);
    }

    void paintUndo(OperationId id) {
        const Run run = runOf(id);
        if (run.outcome != Outcome::RolledBack)
            return;
        const Run undo{.start = run.undoStart, .end = run.undoEnd, .outcome = Outcome::Applied};
        const QRectF bar = barOf(undo, axis_, rect_);
        if (bar.isEmpty())
            return;
        const QStringList wordings{tr("undo %1").arg(wordOf(id)), tr("undo")};
        paintBar(surface_, theme_, bar, Verb::Destroy, Outcome::RolledBack, wordings);
    }

    /// The longest first.
    QStringList wordingsOf(OperationId id) const {
        const Run run = runOf(id);
        QString word = wordOf(id);
        if (run.outcome != Outcome::Applied)
            word += " " + shown(nameOf(run.outcome));
        const QString timed = word + "  " + lengthOf(run);
        QString continued = timed;
        if (run.start < axis_.from)
            continued.prepend("‹‹  ");
        if (run.end > axis_.to)
            continued.append("  ››");
        return {continued, timed, word};
    }

    void paintRun(OperationId id) {
        const Run run = runOf(id);
        QRectF bar = barOf(run, axis_, rect_);
        if (bar.isEmpty())
            return;
        if (rehearsal_.predictionOf(id)) // That lies below it.
            bar.adjust(0, -1, 0, -4.5);
        const bool isToCome = scene_.seconds && run.start >= *scene_.seconds && run.end > *scene_.seconds;
        paintBar(surface_, theme_, bar, verbOf(id), run.outcome, wordingsOf(id), isToCome ? 0.38 : 1);
        const QRectF ring = bar.adjusted(-0.5, -0.5, 0.5, 0.5);
        if (id == scene_.selection.operation)
            surface_.box(ring, 3, {}, {theme_.accent, 2.4});
        else if (isCritical(id))
            surface_.box(ring, 3, {}, {theme_.text, 1.4});
        freeFrom_ = bar.right() + gap;
    }

    /// A bar with no room for words has them beside it.
    void labelIfShort(OperationId id) {
        constexpr double leastWidthForWords = 44;
        const QRectF bar = barOf(runOf(id), axis_, rect_);
        if (bar.width() >= leastWidthForWords)
            return;
        const QString text = wordOf(id) + "  " + lengthOf(runOf(id));
        TextStyle style{11, theme_.muted};
        QRectF place = freeRoom();
        const bool fitsAfter = freeFrom_ + widthOf(text, style) < rect_.right();
        if (!fitsAfter) {
            place = {rect_.topLeft(), QPointF(bar.left() - gap, rect_.bottom())};
            style.align = Qt::AlignRight;
        }
        surface_.label(place, text, style);
    }

    void listSkipped() {
        constexpr int most = 4;
        QStringList words;
        for (const OperationId id : row_.operations)
            if (runOf(id).outcome == Outcome::Skipped && words.size() < most)
                words.append(wordOf(id));
        const TextStyle style{11, theme_.caution};
        if (!words.isEmpty() && freeRoom().width() >= widthOf(tr("skipped: %1").arg(words[0]), style))
            surface_.label(freeRoom(), tr("skipped: %1").arg(words.join(", ")), style);
    }

    Surface& surface_;
    const Scene& scene_;
    const Theme& theme_;
    const Rehearsal& rehearsal_;
    const TimelineRow& row_;
    const TimeAxis& axis_;
    QRectF rect_;
    /// Just right of the last bar so far.
    double freeFrom_;
};

} // namespace

void paintTimelineRow(Surface& surface, const Scene& scene, const TimelineRow& row, const TimeAxis& axis,
                      const QRectF& rect) {
    TimelineRowPainter(surface, scene, row, axis, rect).paint();
}

} // namespace rehearse
