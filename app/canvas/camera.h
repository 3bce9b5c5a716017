#pragma once

#include "engine/layout/geometry.h"

#include <QPointF>
#include <QRectF>

namespace rehearse {

/// Where a layout lies on the screen: scaled, and then moved.
struct Camera {
    QPointF offset{};
    double scale = 1;

    /// The whole layout, centred in the area; or, if that would be smaller than `least`, its top, as wide as is
    /// legible.
    static Camera fitting(QSizeF layout, const QRectF& area, double least = 0);

    QPointF toScreen(Point point) const { return offset + QPointF(point.x, point.y) * scale; }
    Point toLayout(QPointF point) const { return {(point.x() - offset.x()) / scale, (point.y() - offset.y()) / scale}; }
    QRectF toScreen(const Box& box) const {
        return {toScreen(Point{box.x, box.y}), QSizeF(box.width, box.height) * scale};
    }
    Box toLayout(const QRectF& rect) const;

    /// What is under `anchor` stays there.
    void zoom(double factor, QPointF anchor);
    /// Moves as little as it takes for the box to show.
    void reveal(const Box& box, const QRectF& area);
    /// Keeps a part of the layout in the area, so that it cannot get lost.
    void confine(QSizeF layout, const QRectF& area);
};

} // namespace rehearse
