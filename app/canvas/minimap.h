#pragma once

#include "app/canvas/graph_layer.h"

#include <QTimer>
#include <QWidget>

namespace rehearse {

/// The whole layout in small, with the part that the canvas shows. A click or a drag goes there.
class Minimap : public QWidget {
    Q_OBJECT

public:
    Minimap(const Scene& scene, QWidget* canvas);

    static constexpr double stripWidth = 128;
    static bool isOfUse(const Layout& layout, QSizeF canvas);

    /// `strip` is the part of the canvas that is kept for it.
    void follow(const Box& inSight, const QRectF& strip);

    void showMoment();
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
    /// In playback it shows fewer moments than the canvas, to which it leaves the processor.
    QTimer pause_;
    GraphLayer layer_{*this, GraphLayer::Use::Map, [this] { update(); }};
};

} // namespace rehearse
