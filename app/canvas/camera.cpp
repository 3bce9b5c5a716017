#include "app/canvas/camera.h"

#include <algorithm>

namespace rehearse {

Camera Camera::fitting(QSizeF layout, const QRectF& area, double least) {
    constexpr double largest = 1.15;
    const double whole = std::min(
        {area.width() / std::max(layout.width(), 1.0), area.height() / std::max(layout.height(), 1.0), largest});
    const double scale =
        std::max(whole >= least ? whole : std::clamp(area.width() / layout.width(), least, 0.9), 0.001);
    const QSizeF spare = (area.size() - layout * scale).expandedTo({0, 0}) / 2;
    return {area.topLeft() + QPointF(spare.width(), spare.height()), scale};
}

Box Camera::toLayout(const QRectF& rect) const {
    const Point corner = toLayout(rect.topLeft());
    return {corner.x, corner.y, rect.width() / scale, rect.height() / scale};
}

void Camera::zoom(double factor, QPointF anchor) {
    const double next = std::clamp(scale * factor, std::min(scale, 0.02), 4.0);
    offset = anchor - (anchor - offset) * next / scale;
    scale = next;
}

void Camera::reveal(const Box& box, const QRectF& area) {
    const QRectF rect = toScreen(box);
    if (area.contains(rect))
        return;
    const QRectF inner = area.adjusted(area.width() / 6, area.height() / 6, -area.width() / 6, -area.height() / 6);
    offset += QPointF(std::max(inner.left() - rect.left(), std::min(0.0, inner.right() - rect.right())),
                      std::max(inner.top() - rect.top(), std::min(0.0, inner.bottom() - rect.bottom())));
}

void Camera::confine(QSizeF layout, const QRectF& area) {
    constexpr double kept = 60;
    offset = {std::min(std::max(offset.x(), area.left() + kept - layout.width() * scale), area.right() - kept),
              std::min(std::max(offset.y(), area.top() + kept - layout.height() * scale), area.bottom() - kept)};
}

} // namespace rehearse
