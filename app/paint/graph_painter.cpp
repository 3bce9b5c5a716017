#include "app/paint/graph_painter.h"

#include "app/paint/card_painter.h"
#include "app/paint/edge_painter.h"

#include "app/paint/frame_painter.h"
#include <QCoreApplication>
#include <algorithm>

namespace rehearse {
namespace {

constexpr double beforeTheApply = -1;

struct ColumnBand {
    std::size_t column = 0;
    QRectF rect{};
    QColor colour{};
    /// For the title of one that is blocked or in which work runs.
    std::optional<QColor> emphasis{};
};

/// Those that show in the area. Blocked columns are one band.
std::vector<ColumnBand> bandsIn(const Scene& scene, const QRectF& area, double left, double scale) {
    const Theme& theme = *scene.theme;
    const std::vector<Box>& columns = scene.layout().bands;
    const std::size_t firstBlocked = scene.view().firstBlockedColumn;
    const double seconds = scene.seconds.value_or(beforeTheApply);
    std::vector<ColumnBand> bands;
    for (std::size_t column = 0; column < columns.size() && column <= firstBlocked; ++column) {
        ColumnBand band{.column = column, .colour = theme.ground};
        double right = columns[column].right();
        if (column == firstBlocked) {
            right = columns.back().right();
            band.colour = theme.tint(theme.bad, 0.045);
            band.emphasis = theme.bad;
        } else if (scene.presentation->columnWork.goesOnAt(column, seconds)) {
            band.colour = theme.tint(theme.accent, 0.09);
            band.emphasis = theme.accent;
        } else if (column % 2 == 1) {
            band.colour = theme.band;
        }
        const QPointF topLeft(left + columns[column].x * scale, area.top());
        const QPointF bottomRight(left + right * scale, area.bottom());
        band.rect = QRectF(topLeft, bottomRight) & area;
        if (!band.rect.isEmpty())
            bands.push_back(band);
    }
    return bands;
}

} // namespace

Progress progressOf(const Scene& scene, NodeId node) {
    const ViewNode& shownNode = scene.view().nodes[node];
    const double seconds = scene.seconds.value_or(beforeTheApply);
    return progressAt(scene.rehearsal(), shownNode.resource, shownNode.operation, seconds);
}

bool showsState(const Scene& scene, State state) {
    return scene.seconds || state == State::Blocked || state == State::Unchanged;
}

double titleStripOf(const Scene& scene) {
    return scene.presentation && hasTitles(scene.presentation->columnTitles) ? columnTitleHeight : 0;
}

void paintColumns(Surface& surface, const Scene& scene, const QRectF& area, double left, double scale) {
    if (scene.view().isPacked && titleStripOf(scene) == 0)
        return;
    for (const ColumnBand& band : bandsIn(scene, area, left, scale))
        if (band.colour != scene.theme->ground)
            surface.fill(band.rect, band.colour);
}

void paintColumnTitles(Surface& surface, const Scene& scene, const QRectF& area, double left, double scale,
                       bool hasGround) {
    const QRectF strip(area.topLeft(), QSizeF(area.width(), titleStripOf(scene)));
    for (const ColumnBand& band : bandsIn(scene, strip, left, scale)) {
        if (hasGround)
            surface.fill(band.rect, band.colour);
        const TextStyle style{.size = 12,
                              .colour = band.emphasis.value_or(scene.theme->muted),
                              .bold = band.emphasis.has_value(),
                              .align = Qt::AlignHCenter};
        const QString title = shown(scene.presentation->columnTitles[band.column]);
        const QString number = QString::number(scene.view().depths[band.column]);
        if (!title.isEmpty())
            surface.label(band.rect, firstNarrowerThan(band.rect.width() - 8, {title, number}, style), style);
    }
}

bool edgesChangeInPlayback(const Scene& scene) {
    return scene.presentation->hasFailure;
}

void paintUnderCards(Surface& surface, const Scene& scene, const Viewport& viewport) {
    paintFrames(surface, scene, viewport);
    EdgePainter(surface, scene, viewport).paint();
    if (viewport.showsText())
        paintFrameHeadings(surface, scene, viewport);
}

void paintGraph(Surface& surface, const Scene& scene, const Viewport& viewport) {
    surface.layers([&](Surface& below) { paintUnderCards(below, scene, viewport); },
                   [&](Surface& above) { paintCards(above, scene, viewport); });
}

} // namespace rehearse
