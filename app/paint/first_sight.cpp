#include "app/paint/first_sight.h"

#include "app/paint/graph_painter.h"
#include "app/paint/symbols.h"
#include "engine/layout/sight.h"

namespace rehearse {

Room roomIn(QSizeF canvas) {
    return {.width = canvas.width(), .height = canvas.height() - leastFooterHeight, .forTitles = columnTitleHeight};
}

Camera firstSightOf(const Scene& scene, const QRectF& area, std::optional<Box> start) {
    const Layout& layout = scene.layout();
    Camera camera = Camera::fitting({layout.width, layout.height}, area, smallestLegibleScale);
    if (layout.cards.empty())
        return camera;
    if (!start)
        start = layout.cards[findCardOfInterest(scene.rehearsal(), scene.review(), scene.view(), layout)];

    const QRectF whole = camera.toScreen(Box{0, 0, layout.width, layout.height});
    const QPointF wanted = area.center() - camera.toScreen(*start).center();
    camera.offset += QPointF(std::clamp(wanted.x(), std::min(0.0, area.right() - whole.right()), 0.0),
                             std::clamp(wanted.y(), std::min(0.0, area.bottom() - whole.bottom()), 0.0));
    return camera;
}

OutsideTag tagOfWhatLiesOutside(const Scene& scene, const Box& visible, QPointF right) {
    OutsideTag tag{.text = shown(describeOutside(scene.layout(), visible))};
    if (tag.text.isEmpty())
        return tag;
    tag.place = {0, 0, widthOf(tag.text, tagStyle(*scene.theme, 11)) + 18, badgeHeight + 3};
    tag.place.moveCenter(right - QPointF(tag.place.width() / 2, 0));
    return tag;
}

void paintOutsideTag(Surface& surface, const Theme& theme, const OutsideTag& tag) {
    if (tag.text.isEmpty())
        return;
    surface.fill(tag.place, theme.muted, tag.place.height() / 2);
    surface.label(tag.place, tag.text, tagStyle(theme, 11));
}

} // namespace rehearse
