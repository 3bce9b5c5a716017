#pragma once

#include "app/canvas/camera.h"
#include "app/canvas/link_drag.h"

#include <QWidget>

namespace rehearse {

/// The graph, with zoom, pan, selection and the legend.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Document& document);

    const Camera& camera() const { return camera_; }
    void fit();
    void zoom(double factor);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    enum class Framing { Legible, Whole, ByHand };

    const Scene& scene() const { return document_.scene(); }
    QRectF graphArea() const;
    QRectF legendRect() const;
    void frame();
    void moved();
    void showPresentation();
    void revealSelection();
    Selection selectionAt(QPointF point) const;
    QString toolTipAt(QPointF point) const;

    Document& document_;
    Camera camera_;
    Framing framing_ = Framing::Legible;
    bool showedOperations_ = false;
    bool wasRevised_ = false;
    std::optional<QPointF> pressedAt_;
    bool dragged_ = false;
    std::optional<LinkDrag> link_;
};

} // namespace rehearse
