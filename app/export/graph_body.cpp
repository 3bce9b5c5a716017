#include "app/export/page_body.h"

#include "app/paint/card_painter.h"
#include "app/paint/edge_painter.h"
#include "app/paint/graph_painter.h"
#include "engine/layout/downwards.h"

#include "engine/view/frames.h"
#include <cmath>

namespace rehearse {

namespace {

constexpr double roundNumberWidth = 18;

Viewport wholeOf(const Layout& layout) {
    return {.visible = {0, 0, layout.width, layout.height}};
}

PageBody bodyAcross(const Scene& scene, const Page& page, std::optional<QSizeF> room) {
    const QSizeF size(scene.layout().width, titleStripOf(scene) + scene.layout().height);
    Viewport viewport = wholeOf(scene.layout());
    if (page.isFilm && room)
        viewport.scale = std::clamp(scaleToFit(size, *room), smallestLegibleScale, 1.0);

    const auto paint = [scene, viewport, isTransparent = page.isTransparent](Surface& surface, const QRectF& area) {
        const Layout& layout = scene.layout();
        const double left = std::floor((area.width() - layout.width) / 2);
        const double top = std::floor((area.height() + titleStripOf(scene) - layout.height) / 2);
        if (!isTransparent)
            paintColumns(surface, scene, area, left, 1);
        paintColumnTitles(surface, scene, area, left, 1, /*hasGround=*/false);
        surface.push({left, top}, 1);
        paintGraph(surface, scene, viewport);
        paintActivity(surface, scene, viewport);
        surface.pop();
    };
    return {size, paint};
}

Scene withLayout(Scene scene, const View& view, Layout layout) {
    auto presentation = std::make_shared<Presentation>(*scene.presentation);
    presentation->view = view;
    presentation->layout = std::make_shared<const Layout>(std::move(layout));
    scene.presentation = std::move(presentation);
    return scene;
}

/// The first band spells out what the numbers are.
void paintRoundsDownwards(Surface& surface, const Scene& scene, double width, bool isTransparent) {
    const std::vector<Box>& bands = scene.layout().bands;
    for (std::size_t round = 0; round < bands.size(); ++round) {
        const Box& band = bands[round];
        if (round % 2 == 1 && !isTransparent)
            surface.fill({0, band.y, width, band.height}, scene.theme->band);

        const bool isSpelledOut = round == 0 || round == scene.view().firstBlockedColumn;
        const QString title = shown(scene.presentation->columnTitles[round]);
        if (round <= scene.view().firstBlockedColumn)
            surface.text({8, band.y + 17}, isSpelledOut ? title : title.section(' ', 1), {12, scene.theme->muted});
    }
}

PageBody bodyDown(const Scene& scene, bool isTransparent) {
    const View view = withoutFrames(scene.view());
    DownwardLayout both = layOutDownwards(view);
    const Scene cards = withLayout(scene, view, std::move(both.upright));
    const Scene lines = withLayout(scene, view, std::move(both.mirrored));

    const auto paint = [cards, lines, isTransparent](Surface& surface, const QRectF& area) {
        paintRoundsDownwards(surface, cards, area.width(), isTransparent);
        surface.push({std::floor((area.width() - cards.layout().width) / 2), 0}, 1);
        surface.pushMirrored();
        EdgePainter(surface, lines, wholeOf(lines.layout())).paint();
        surface.pop();
        paintCards(surface, cards, wholeOf(cards.layout()));
        paintActivity(surface, cards, wholeOf(cards.layout()));
        surface.pop();
    };
    return {{cards.layout().width + roundNumberWidth, cards.layout().height}, paint};
}

} // namespace

PageBody graphBody(const Scene& scene, const Page& page, std::optional<QSizeF> room) {
    if (page.direction == Page::Direction::Down)
        return bodyDown(scene, page.isTransparent);
    PageBody across = bodyAcross(scene, page, room);
    if (page.direction == Page::Direction::Across || page.isFilm || !room || scaleToFit(across.size, *room) >= 1)
        return across;
    PageBody down = bodyDown(scene, page.isTransparent);
    return scaleToFit(down.size, *room) > scaleToFit(across.size, *room) ? down : across;
}

} // namespace rehearse
