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
    pause_.setSingleShot(true);
    pause_.setInterval(100);
    connect(&pause_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
}

bool Minimap::isOfUse(const Layout& layout, QSizeF canvas) {
    constexpr std::size_t fewestCards = 24; // No one gets lost among fewer.
    const QSizeF twoScreens = canvas * 2;
    return layout.cards.size() >= fewestCards &&
           (layout.width > twoScreens.width() || layout.height > twoScreens.height());
}

void Minimap::follow(const Box& inSight, const QRectF& strip) {
    constexpr double padding = 6;
    const Layout& layout = scene_.layout();
    const QRectF room = strip.adjusted(8 + padding, 8 + padding, -8 - padding, -8 - padding);
    const double across = room.width() / std::max(layout.width, 1.0);
    inSight_ = inSight;
    camera_ = {{padding, padding}, std::min(across, room.height() / std::max(layout.height, 1.0)), across};
    const QRectF map(room.topLeft(), QSizeF(room.width(), layout.height * camera_.scale));
    setGeometry(map.adjusted(-padding, -padding, padding, padding).toRect());
    show();
    update();
}

void Minimap::showMoment() {
    if (isVisible() && !pause_.isActive())
        pause_.start();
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
