#include "app/canvas/canvas.h"

#include "app/paint/graph_painter.h"
#include "app/paint/legend.h"
#include "app/paint/painter_surface.h"
#include "app/window/resource_menu.h"
#include "app/window/widgets.h"
#include "engine/layout/hit_test.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>
#include <algorithm>
#include <cmath>
#include <utility>

namespace rehearse {
namespace {

// A first view smaller than this could not be read, so it shows a part instead.
constexpr double smallestFirstView = 0.55;
constexpr double footerHeight = 40;

QSizeF sizeOf(const Layout& layout) {
    return {layout.width, layout.height};
}

} // namespace

Canvas::Canvas(Document& document) : document_(document) {
    setObjectName("canvas");
    setAccessibleName(tr("Dependency graph"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setMinimumSize(360, 180);
    connect(&document, &Document::opened, this, [this] { framing_ = Framing::Legible; });
    connect(&document, &Document::read, this, [this](bool isRevision) { wasRevised_ = isRevision; });
    connect(&document, &Document::presented, this, &Canvas::showPresentation);
    connect(&document, &Document::selectionChanged, this, &Canvas::revealSelection);
    for (const auto signal : {&Document::momentChanged, &Document::appearanceChanged})
        connect(&document, signal, this, qOverload<>(&QWidget::update));
}

QRectF Canvas::graphArea() const {
    return QRectF(rect()).adjusted(0, columnTitleHeight, 0, -footerHeight);
}

QRectF Canvas::legendRect() const {
    return {QPointF(10, height() - footerHeight + 2), Legend(scene(), false).size()};
}

void Canvas::showPresentation() {
    const bool switchesView = document_.isOpen() && std::exchange(showedOperations_, scene().view().showsOperations) !=
                                                        scene().view().showsOperations;
    if (switchesView)
        framing_ = Framing::Legible;
    link_.reset();
    // An edit leaves the view where it is, unless the graph outgrows a view that showed all of it.
    if (std::exchange(wasRevised_, false) &&
        graphArea().contains(camera_.toScreen(Box{0, 0, scene().layout().width, scene().layout().height}.grown(-20))))
        return update();
    frame();
}

void Canvas::frame() {
    if (document_.isOpen() && framing_ != Framing::ByHand)
        camera_ = Camera::fitting(sizeOf(scene().layout()), graphArea(),
                                  framing_ == Framing::Legible ? smallestFirstView : 0);
    else if (document_.isOpen())
        camera_.confine(sizeOf(scene().layout()), graphArea());
    update();
}

void Canvas::moved() {
    framing_ = Framing::ByHand;
    frame();
}

void Canvas::fit() {
    framing_ = Framing::Whole;
    frame();
}

void Canvas::zoom(double factor) {
    camera_.zoom(factor, graphArea().center());
    moved();
}

void Canvas::revealSelection() {
    const std::vector<ViewNode>& nodes = scene().view().nodes;
    const auto node =
        std::ranges::find_if(nodes, [&](const ViewNode& candidate) { return scene().selection.holds(candidate); });
    const QPointF before = camera_.offset;
    if (node != nodes.end() && !pressedAt_)
        camera_.reveal(scene().layout().nodes[static_cast<std::size_t>(node - nodes.begin())], graphArea());
    camera_.offset == before ? update() : moved();
}

void Canvas::resizeEvent(QResizeEvent*) {
    frame();
}

void Canvas::paintEvent(QPaintEvent*) {
    PainterSurface surface(this);
    surface.fill(rect(), scene().theme->ground);
    if (!document_.isOpen())
        return;
    if (scene().view().nodes.empty()) {
        surface.label(rect(),
                      hasErrors(scene().rehearsal().diagnostics)
                          ? tr("Nothing could be read. The problems are listed below.")
                          : tr("The input declares no resources, so the graph is empty."),
                      {14, scene().theme->muted, false, Qt::AlignHCenter});
        return;
    }
    paintColumns(surface, scene(), rect(), camera_.offset.x(), camera_.scale);
    surface.push(camera_.offset, camera_.scale);
    paintGraph(surface, scene(), camera_.toLayout(QRectF(rect())), camera_.scale);
    surface.pop();
    paintColumnTitles(surface, scene(), rect(), camera_.offset.x(), camera_.scale);
    Legend(scene(), false).paint(surface, legendRect().topLeft());
    if (link_)
        link_->paint(surface);
}

Selection Canvas::selectionAt(QPointF point) const {
    const Hit hit =
        hitTest(scene().view(), scene().layout(), camera_.toLayout(point), 5 / camera_.scale, scene().hiddenKinds);
    if (hit.node == noNode)
        return {};
    return {scene().view().nodes[hit.node].resource, scene().view().nodes[hit.node].operation, hit.waitsFor};
}

QString Canvas::toolTipAt(QPointF point) const {
    if (legendRect().contains(point))
        return tr("Implicit edges come from expressions; explicit ones are written by hand.\nClick an entry to hide or "
                  "show that kind.");
    if (point.y() < columnTitleHeight)
        return tr("Each column waits for those on its left. Where this apply does not run column by column,\nthey are "
                  "titled Depth; the Operations view then shows its rounds.");
    const Selection under = selectionAt(point);
    if (under.isEmpty())
        return {};
    const Rehearsal& rehearsal = scene().rehearsal();
    const QString name = shown(nameOf(rehearsal, {under.resource, under.operation}));
    if (under.waitsFor != noNode)
        return tr("%1\nwaits for %2\nClick to see why.")
            .arg(name, shown(nameOf(rehearsal, scene().view().nodes[under.waitsFor])));
    QStringList lines{name, shown(nameOf(rehearsal.changeOf(under.resource).action)),
                      shown(describeCause(rehearsal, under.resource))};
    if (scene().seconds)
        lines.append(tr("now: %1").arg(
            shown(nameOf(progressAt(rehearsal, under.resource, under.operation, *scene().seconds).state))));
    lines.removeAll("");
    return (rehearsal.isPlanned() ? lines : lines.mid(0, 1)).join('\n');
}

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && document_.isOpen()) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), this);
        return true;
    }
    if (event->type() == QEvent::NativeGesture)
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture) {
            camera_.zoom(1 + pinch->value(), pinch->position());
            moved();
            return true;
        }
    return QWidget::event(event);
}

void Canvas::wheelEvent(QWheelEvent* event) {
    const bool scrolls = event->device()->type() == QInputDevice::DeviceType::TouchPad &&
                         !event->modifiers().testFlag(Qt::ControlModifier);
    if (scrolls || event->modifiers().testFlag(Qt::ShiftModifier) || event->angleDelta().y() == 0)
        camera_.offset += event->pixelDelta().isNull() ? event->angleDelta() / 2 : event->pixelDelta();
    else
        camera_.zoom(std::pow(1.0015, event->angleDelta().y()), event->position());
    moved();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::RightButton && document_.isOpen())
        pressedAt_ = event->position();
    dragged_ = false;
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (!pressedAt_) {
        const bool overSomething = document_.isOpen() && (legendRect().contains(event->position()) ||
                                                          !selectionAt(event->position()).isEmpty());
        return setCursor(overSomething ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }
    if (!dragged_ && (event->position() - *pressedAt_).manhattanLength() < QApplication::startDragDistance())
        return;
    if (const Selection start = selectionAt(*pressedAt_); !std::exchange(dragged_, true) &&
                                                          event->buttons().testFlag(Qt::LeftButton) &&
                                                          LinkDrag::canStartAt(document_, start))
        link_.emplace(document_, start.resource, *pressedAt_);
    if (link_) {
        const Selection under = selectionAt(event->position());
        link_->moveTo(event->position(), under.waitsFor == noNode ? under.resource : noNode);
        return update();
    }
    setCursor(Qt::ClosedHandCursor);
    camera_.offset += event->position() - *std::exchange(pressedAt_, event->position());
    moved();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (pressedAt_ && !dragged_ && event->button() == Qt::LeftButton) {
        if (!legendRect().contains(event->position()))
            document_.select(selectionAt(event->position()));
        else if (const std::optional<EdgeKinds> kinds =
                     Legend(scene(), false).kindAt(event->position().x() - legendRect().left()))
            document_.toggleKind(*kinds);
    }
    if (link_)
        link_->finish(this, event->globalPosition().toPoint());
    link_.reset();
    update();
    pressedAt_.reset();
    unsetCursor();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!document_.isOpen() || legendRect().contains(event->position()))
        return mousePressEvent(event);
    if (camera_.scale >= 0.9 && selectionAt(event->position()).isEmpty())
        return fit();
    camera_.zoom(std::max(1 / camera_.scale, 1.0), event->position());
    moved();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    constexpr double step = 80;
    const int key = event->key();
    if (key == Qt::Key_Escape)
        return document_.select({});
    // Plain Left and Right belong to playback, so they arrive only with Shift.
    const QPointF move((key == Qt::Key_Left ? step : 0) - (key == Qt::Key_Right ? step : 0),
                       (key == Qt::Key_Up ? step : 0) - (key == Qt::Key_Down ? step : 0));
    if (move.isNull())
        return QWidget::keyPressEvent(event);
    camera_.offset += move;
    moved();
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
    if (document_.isOpen() && event->reason() == QContextMenuEvent::Mouse) {
        const Selection under = selectionAt(event->pos());
        document_.select({under.resource, under.operation});
    }
    popUpResourceMenu(document_, this, event->globalPos());
}

} // namespace rehearse
