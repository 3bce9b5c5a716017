#include "app/export/canvas_picture.h"

#include "app/export/heading.h"
#include "app/paint/first_sight.h"
#include "app/paint/graph_painter.h"
#include "app/paint/legend.h"

namespace rehearse {
namespace {

/// Draws nothing, and notes how small the text comes out.
class TextMeter final : public Surface {
public:
    std::optional<double> smallest;

    void path(const QPainterPath&, const QColor&, const Stroke&) override {}
    void box(const QRectF&, double, const QColor&, const Stroke&) override {}
    void text(QPointF, const QString& text, const TextStyle& style) override {
        const double size = style.size * scales_.back();
        if (!text.isEmpty())
            smallest = std::min(smallest.value_or(size), size);
    }
    void push(QPointF, double scale) override { scales_.push_back(scales_.back() * scale); }
    void pushMirrored() override { push({}, 1); }
    void pop() override { scales_.pop_back(); }

private:
    std::vector<double> scales_{1};
};

QRectF graphAreaOf(const Scene& scene, QSizeF canvas) {
    return QRectF({}, canvas).adjusted(0, titleStripOf(scene), 0, -leastFooterHeight);
}

} // namespace

Picture composeCanvas(const Scene& scene, const Page& page) {
    const QRectF all({}, *page.canvas);
    const QRectF area = graphAreaOf(scene, all.size());
    const Camera camera = firstSightOf(scene, area);

    const auto paint = [=](Surface& surface) {
        if (!page.isTransparent) {
            surface.fill(all, scene.theme->ground);
            paintColumns(surface, scene, all, camera.offset.x(), camera.scale);
        }
        surface.push(camera.offset, camera.scale);
        paintGraph(surface, scene, camera.sightOf(area));
        paintActivity(surface, scene, camera.sightOf(area));
        surface.pop();
        paintColumnTitles(surface, scene, all, camera.offset.x(), camera.scale);

        const QRectF footer(area.bottomLeft(), all.bottomRight());
        surface.fill(footer, scene.theme->ground);
        const Legend legend(scene, {.lines = !scene.seconds, .states = scene.seconds.has_value()}, all.width());
        legend.paint(surface, {14, footer.center().y() - legend.size().height() / 2});
        paintOutsideTag(surface, *scene.theme,
                        tagOfWhatLiesOutside(scene, camera.toLayout(area), {footer.right() - 10, footer.center().y()}));
    };
    return {.title = titleOf(scene, page), .size = all.size(), .paint = paint, .isTransparent = page.isTransparent};
}

FirstView measureCanvas(const Scene& scene, const Page& page) {
    TextMeter meter;
    composeCanvas(scene, page).paint(meter);
    const QRectF area = graphAreaOf(scene, *page.canvas);
    const Box visible = firstSightOf(scene, area).toLayout(area);
    return {measureSight(scene.rehearsal(), scene.view(), scene.layout(), visible), meter.smallest.value_or(0)};
}

} // namespace rehearse
