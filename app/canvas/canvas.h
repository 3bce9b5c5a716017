#pragma once

#include "app/canvas/framing.h"
#include "app/canvas/graph_layer.h"
#include "app/canvas/link_drag.h"
#include "app/canvas/work_follower.h"
#include "engine/layout/walk.h"

#include "app/paint/first_sight.h"
#include <QWidget>

namespace rehearse {

class Legend;
class Minimap;

/// The graph, with zoom, pan, selection and the legend.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Document& document);

    const Camera& camera() const { return framing_.camera(); }
    /// Whether a sharper picture is on its way, or cards are on theirs.
    bool isBusy() const;
    /// Whether it has the picture of the document's presentation, if only as far as its cards start to move.
    bool hasCaughtUp() const { return layer_.hasPictureOf(scene()); }
    void fit();
    void zoom(double factor);
    void walk(Walk::Step step);

Q_SIGNALS:
    /// A letter, which has no use here.
    void typed(const QString& text);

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
    const Scene& scene() const { return document_.scene(); }
    bool hasCards() const { return document_.isOpen() && !scene().view().cards.empty(); }
    QRectF graphArea() const;
    QRectF mapStrip() const { return {width() - mapWidth_, 0, mapWidth_, height() - footerHeight_}; }
    QRectF footer() const { return QRectF(rect()).adjusted(0, height() - footerHeight_, 0, 0); }
    Legend legend() const;
    Legend legendWith(bool lines, bool states) const;
    double controlsWidth() const;
    /// The frame whose count of what is unchanged is there, or `none`.
    FrameId unchangedAt(QPointF point) const;
    void click(QPointF point);
    QPointF cornerOf(const Legend& legend) const;
    std::optional<EdgeKinds> kindInLegendAt(QPointF point) const;
    void arrange();
    void moved();
    QRect aboveFooter() const;
    void updateGraph();
    void showMoment();
    void showWhatLiesOutside();
    void paintAboveFooter(QPainter& painter, Surface& surface);
    void paintFooter(QPainter& painter, Surface& surface, const QRegion& wanted);
    void showPresentation();
    Selection selectionOf(NodeId node) const;
    Selection selectionAt(QPointF point) const;
    QString toolTipAt(QPointF point) const;
    QString describe(const Selection& under) const;

    Document& document_;
    Framing framing_;
    WorkFollower follower_{document_, framing_};
    GraphLayer layer_{*this, GraphLayer::Use::Canvas, [this] { updateGraph(); }};
    Minimap* minimap_;
    Walk walk_;
    /// Where the last step led, since a selection may have several cards.
    CardId walkedTo_ = none;
    double footerHeight_ = 0;
    /// The strip on the right that is the map's own, so that it covers no card.
    double mapWidth_ = 0;
    /// As last painted.
    QRect legendPlace_;
    OutsideTag outside_;
    bool wasInPlayback_ = false;
    bool wasRevised_ = false;
    std::optional<QPointF> pressedAt_;
    bool dragged_ = false;
    std::optional<LinkDrag> link_;
};

} // namespace rehearse
