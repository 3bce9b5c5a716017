#include "app/canvas/minimap.h"

#include "app/paint/painter_surface.h"

#include <QMouseEvent>

namespace rehearse {

Minimap::Minimap(const Scene& scene, QWidget* canvas) : QWidget(canvas), scene_(scene) {
    setObjectName("minimap");
    setAccessibleName(tr("Map of the whole graph"));
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_NoMousePropagation);
    hide();
}

void Minimap::follow(const Box& inSight, const QRectF& room) {
    constexpr double padding = 6;
    constexpr double narrowest = 84;
    const Layout& layout = scene_.layout();
    inSight_ = inSight;
    constexpr std::size_t fewestCards = 16; // No one gets lost among fewer, and the map would hide some.
    setVisible(layout.cards.size() >= fewestCards &&
               (layout.width > 1.5 * inSight.width || layout.height > 1.5 * inSight.height));
    const double scale = std::min({std::min(200.0, room.width() * 0.2) / std::max(layout.width, 1.0),
                                   std::min(220.0, room.height() * 0.42) / std::max(layout.height, 1.0), 0.2});
    camera_ = {{padding, padding}, scale, std::min(narrowest / std::max(layout.width, 1.0), 0.2)};
    const QSize size =
        QSizeF(layout.width * camera_.across() + 2 * padding, layout.height * scale + 2 * padding).toSize();
    setGeometry({room.bottomRight().toPoint() - QPoint(size.width() + 10, size.height() + 8), size});
    update();
}

void Minimap::paintEvent(QPaintEvent*) {
    if (!scene_.presentation)
        return;
    const Theme& theme = *scene_.theme;
    const QRectF frame = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    QPainter painter(this);
    PainterSurface surface(painter);
    surface.box(frame, 6, theme.card, {theme.border});
    layer_.paint(painter, scene_, camera_);
    QRectF window = camera_.toScreen(inSight_);
    window.setHeight(std::max(window.height(), 3.0));
    QColor glass = theme.accent;
    glass.setAlpha(28);
    surface.box(window & frame.adjusted(2, 2, -2, -2), 2, glass, {theme.accent, 1.4});
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    Q_EMIT chosen(camera_.toLayout(event->position()));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

} // namespace rehearse
