#include "app/canvas/cached_frame.h"

#include "app/paint/card_painter.h"
#include "app/paint/graph_painter.h"
#include "app/paint/painter_surface.h"

namespace rehearse {

namespace {

using Paint = void (*)(Surface&, const Scene&, const Viewport&);

void sizeImageOf(CachedFrame& frame) {
    const QSize size = frame.area.size() * frame.pixelRatio;
    if (frame.image.size() != size || !frame.image.isDetached())
        frame.image = QImage(size, QImage::Format_ARGB32_Premultiplied);
    frame.image.setDevicePixelRatio(frame.pixelRatio);
}

void paintOn(QImage& image, const CachedFrame& frame, Paint paint) {
    PainterSurface surface(&image);
    surface.push(frame.camera.offset - frame.area.topLeft(), frame.camera.scale);
    paint(surface, frame.scene, frame.camera.sightOf(frame.area));
    surface.pop();
}

/// But for the moment, and for where the camera has been moved to.
bool looksAlike(const CachedFrame& a, const CachedFrame& b) {
    const bool isSameScene = a.scene.presentation == b.scene.presentation && a.scene.cone == b.scene.cone &&
                             a.scene.theme == b.scene.theme && a.scene.showsValues == b.scene.showsValues &&
                             a.scene.hiddenKinds == b.scene.hiddenKinds;
    const bool isSameScale =
        a.pixelRatio == b.pixelRatio && a.camera.scale == b.camera.scale && a.camera.across() == b.camera.across();
    return isSameScene && isSameScale;
}

} // namespace

void CachedFrame::takeEdgesFrom(const CachedFrame& earlier) {
    const bool isSamePlace = area == earlier.area && camera.offset == earlier.camera.offset;
    if (isSamePlace && looksAlike(*this, earlier) && !edgesChangeInPlayback(scene))
        edges = earlier.edges;
}

void CachedFrame::expose() {
    sizeImageOf(*this);
    if (image.isNull())
        return;
    if (edges.isNull())
        image.fill(Qt::transparent);
    else
        std::copy_n(edges.constBits(), edges.sizeInBytes(), image.bits());
    if (hasEdges && edges.isNull())
        paintOn(image, *this, paintUnderCards);
    if (hasEdges && scene.seconds && edges.isNull())
        edges = image.copy();
    paintOn(image, *this, paintCards);
    const Viewport sight = camera.sightOf(area);
    isInMotion = sight.showsText() && (edgesChangeInPlayback(scene) || showsProgress(scene, sight));
}

bool CachedFrame::hasLayoutOf(const Scene& other) const {
    return scene.presentation && scene.presentation->layout == other.presentation->layout;
}

bool CachedFrame::servesFor(const CachedFrame& other) const {
    if (!looksAlike(*this, other))
        return false;
    const Pace& pace = scene.presentation->pace;
    const bool isSameMoment = scene.seconds && other.scene.seconds && !isInMotion
                                  ? pace.phaseAt(*scene.seconds) == pace.phaseAt(*other.scene.seconds)
                                  : scene.seconds == other.scene.seconds && scene.position == other.scene.position;
    return isSameMoment && area.translated((other.camera.offset - camera.offset).toPoint()).contains(other.area);
}

void CachedFrame::draw(QPainter& painter, const Camera& now) const {
    const QRectF target = now.toScreen(camera.toLayout(QRectF(area)));
    if (now.scale == camera.scale && now.across() == camera.across())
        return painter.drawImage(target.topLeft().toPoint(), image);
    painter.drawImage(target, image);
}

} // namespace rehearse
