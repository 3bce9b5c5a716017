#pragma once

#include "app/canvas/graph_layer.h"

#include <QWidget>

namespace rehearse {

/// The whole layout in small, with the part that the canvas shows. A click or a drag goes there.
class Minimap : public QWidget {
    Q_OBJECT

public:
    Minimap(const Scene& scene, QWidget* canvas);

    /// It shows only while a good part of the layout is out of sight.
    void follow(const Box& inSight, const QRectF& room);

    void forget() { layer_.forget(); }

Q_SIGNALS:
    void chosen(Point middle);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    const Scene& scene_;
    Camera camera_;
    Box inSight_;
    GraphLayer layer_{*this, GraphLayer::Use::Map};
};

} // namespace rehearse
