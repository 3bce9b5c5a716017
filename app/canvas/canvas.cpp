#include "app/canvas/canvas.h"

#include "app/canvas/minimap.h"
#include "app/commands/resource_menu.h"
#include "app/document/exploring.h"
#include "app/paint/first_sight.h"
#include "app/paint/frame_painter.h"
#include "app/paint/graph_painter.h"
#include "app/paint/legend.h"
#include "app/paint/painter_surface.h"
#include "app/widgets/widgets.h"
#include "engine/layout/hit_test.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>
#include <algorithm>
#include <cmath>
#include <utility>

namespace rehearse {

Canvas::Canvas(Document& document)
    : document_(document), framing_(document.scene()), minimap_(new Minimap(document.scene(), this)) {
    setObjectName("canvas");
    setAccessibleName(tr("Dependency graph"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setMinimumSize(360, 180);
    connect(&document, &Document::opened, this, [this] {
        framing_.reset();
        layer_.forget();
        minimap_->forget();
    });
    connect(&document, &Document::read, this, [this](bool isRevision) { wasRevised_ = isRevision; });
    connect(&document, &Document::presented, this, &Canvas::showPresentation);
    connect(&document, &Document::selectionChanged, this, [this] {
        if (!pressedAt_)
            framing_.revealSelection();
        setAccessibleDescription(describe(scene().selection));
        moved();
    });
    connect(&follower_, &WorkFollower::moved, this, &Canvas::moved);
    connect(minimap_, &Minimap::chosen, this, [this](Point middle) {
        framing_.centre(middle);
        moved();
    });
    connect(&document, &Document::momentChanged, this, &Canvas::showMoment);
    connect(&document, &Document::appearanceChanged, this, qOverload<>(&QWidget::update));
}

/// The footer's legend and buttons cost as much to paint as the graph does, and seldom change with it.
void Canvas::updateGraph() {
    update(aboveFooter());
}

void Canvas::showMoment() {
    updateGraph();
    minimap_->showMoment();
    const bool isInPlayback = scene().seconds.has_value();
    if (std::exchange(wasInPlayback_, isInPlayback) != isInPlayback)
        update();
}

QRect Canvas::aboveFooter() const {
    return QRectF(rect()).adjusted(0, 0, -mapWidth_, -footerHeight_).toAlignedRect();
}

QRectF Canvas::graphArea() const {
    return QRectF(rect()).adjusted(0, titleStripOf(scene()), -mapWidth_, -footerHeight_);
}

/// The layout holds the buttons in the corner.
double Canvas::controlsWidth() const {
    return layout() ? layout()->sizeHint().width() : 0;
}

Legend Canvas::legendWith(bool lines, bool states) const {
    constexpr double forWhatLiesOutside = 120;
    const double room = width() - 14.0 - controlsWidth() - forWhatLiesOutside;
    return {scene(), {.lines = lines, .states = states}, room};
}

/// In playback the states come first, and the lines stay only if there is room.
Legend Canvas::legend() const {
    if (!scene().seconds)
        return legendWith(true, false);
    Legend both = legendWith(true, true);
    return both.size().height() <= footerHeight_ ? both : legendWith(false, true);
}

QPointF Canvas::cornerOf(const Legend& legend) const {
    return {14, std::floor(footer().center().y() - legend.size().height() / 2)};
}

std::optional<EdgeKinds> Canvas::kindInLegendAt(QPointF point) const {
    const Legend inFooter = legend();
    return inFooter.kindAt(point - cornerOf(inFooter));
}

void Canvas::arrange() {
    footerHeight_ = leastFooterHeight;
    legendPlace_ = {};
    mapWidth_ = hasCards() && Minimap::isOfUse(scene().layout(), size()) ? Minimap::stripWidth : 0;
    if (hasCards())
        footerHeight_ = std::max(
            {footerHeight_, legendWith(true, false).size().height() + 4, legendWith(false, true).size().height() + 4});
    framing_.setArea(graphArea());
    moved();
    update();
}

bool Canvas::isBusy() const {
    if (!isVisible() || !hasCards())
        return false;
    return follower_.isMoving() || !(scene().position ? layer_.isInPlace(scene()) : layer_.shows(scene(), camera()));
}

void Canvas::showPresentation() {
    link_.reset();
    walk_ = {};
    walkedTo_ = none;
    if (!hasCards()) {
        pressedAt_.reset();
        layer_.forget();
        minimap_->forget();
    }
    framing_.follow(std::exchange(wasRevised_, false));
    arrange();
}

void Canvas::moved() {
    if (hasCards() && mapWidth_ > 0)
        minimap_->follow(camera().toLayout(graphArea()), mapStrip());
    else
        minimap_->hide();
    updateGraph();
    if (hasCards())
        showWhatLiesOutside();
}

void Canvas::showWhatLiesOutside() {
    const QPointF right(width() - controlsWidth(), footer().center().y());
    const QRect before = outside_.place.toAlignedRect();
    const OutsideTag now = tagOfWhatLiesOutside(scene(), camera().toLayout(graphArea()), right);
    if (std::exchange(outside_, now) != now)
        update(before | now.place.toAlignedRect());
}

void Canvas::fit() {
    framing_.fit();
    moved();
}

void Canvas::zoom(double factor) {
    framing_.zoom(factor, graphArea().center());
    moved();
}

void Canvas::walk(Walk::Step step) {
    if (!hasCards())
        return;
    CardId from = none;
    if (const std::shared_ptr<const Cone>& cone = scene().cone) {
        from = walkedTo_;
        if (from == none || !cone->chosen[from])
            from = CardId(std::find(cone->chosen.begin(), cone->chosen.end(), true) - cone->chosen.begin());
    }
    const CardId to = walk_.take(scene().view(), scene().layout(), from, step);
    if (to != none) {
        walkedTo_ = to;
        document_.select(selectionOf(scene().view().cards[to].nodes[0]));
    }
    setFocus();
}

void Canvas::resizeEvent(QResizeEvent*) {
    if (isVisible())
        document_.setRoom(roomIn(size()));
    arrange();
}

void Canvas::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    PainterSurface surface(painter);
    painter.fillRect(rect(), scene().theme->ground);
    if (!document_.isOpen())
        return;
    if (!hasCards()) {
        QString why = tr("Nothing is declared yet, so the graph is empty. Source (Ctrl+5) is where to write.");
        if (scene().view().nodes.empty() && scene().rehearsal().model().traits.hasProviderValues)
            why = tr("This plan lists no resources.");
        else if (!scene().view().nodes.empty())
            why = tr("The apply does nothing here. Show everything to see the rest.");
        else if (hasErrors(scene().rehearsal().diagnostics))
            why = tr("Nothing could be read. The problems are listed below.");
        surface.label(rect(), why, {14, scene().theme->muted, false, Qt::AlignHCenter});
        return;
    }
    if (event->region().intersects(aboveFooter()))
        paintAboveFooter(painter, surface);
    painter.fillRect(mapStrip(), scene().theme->band);
    if (event->region().intersects(footer().toRect()))
        paintFooter(painter, surface, event->region());
    if (link_)
        link_->paint(surface);
}

void Canvas::paintAboveFooter(QPainter& painter, Surface& surface) {
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintColumns(surface, scene(), rect(), camera().offset.x(), camera().across());
    layer_.paint(painter, scene(), camera());
    painter.setRenderHint(QPainter::Antialiasing);
    if (layer_.isInPlace(scene())) {
        surface.push(camera().offset, camera().scale);
        paintActivity(surface, scene(), camera().sightOf(rect()));
        surface.pop();
    }
    paintColumnTitles(surface, scene(), rect(), camera().offset.x(), camera().across());
}

void Canvas::paintFooter(QPainter& painter, Surface& surface, const QRegion& wanted) {
    painter.fillRect(footer(), scene().theme->ground);
    painter.fillRect(QRectF(footer().topLeft(), QSizeF(width(), 1)), scene().theme->tint(scene().theme->border, 0.6));
    if (legendPlace_.isEmpty() || wanted.intersects(legendPlace_)) {
        const Legend inFooter = legend();
        inFooter.paint(surface, cornerOf(inFooter));
        legendPlace_ = QRectF(cornerOf(inFooter), inFooter.size()).toAlignedRect();
    }
    paintOutsideTag(surface, *scene().theme, outside_);
}

Selection Canvas::selectionOf(NodeId id) const {
    const ViewNode& node = scene().view().nodes[id];
    const Card& card = scene().view().cards[node.card];
    return card.isSummary() ? Selection{.group = card.fold->group.key} : Selection{node.resource, node.operation};
}

Selection Canvas::selectionAt(QPointF point) const {
    // Far out, lines lie too close to tell apart.
    const double reach = camera().sightOf({}).showsText() ? 5 / camera().scale : 0;
    const Hit hit = hitTest(scene().view(), scene().layout(), camera().toLayout(point), reach, scene().hiddenKinds);
    const FrameId frame = findHeadingAt(scene().layout(), camera().toLayout(point));
    if (hit.node == noNode && frame != none)
        return {.group = scene().view().frames[frame].group.key};
    if (hit.waitsFor == noNode)
        return hit.node == noNode ? Selection() : selectionOf(hit.node);
    return {scene().view().nodes[hit.node].resource, scene().view().nodes[hit.node].operation, hit.waitsFor};
}

FrameId Canvas::unchangedAt(QPointF point) const {
    const Point inLayout = camera().toLayout(point);
    const FrameId frame = findHeadingAt(scene().layout(), inLayout);
    if (frame == none || !placeOfUnchanged(scene(), frame, camera().sightOf({})).contains(inLayout.x, inLayout.y))
        return none;
    return frame;
}

void Canvas::click(QPointF point) {
    if (footer().contains(point)) {
        if (const std::optional<EdgeKinds> kinds = kindInLegendAt(point))
            document_.toggleKind(*kinds);
    } else if (const FrameId frame = unchangedAt(point); frame != none) {
        const std::string key = keyOfAllIn(scene().view().frames[frame].group.key);
        changeView(document_, [&](ViewOptions& options) { options.isOpen[key] = true; });
    } else {
        document_.select(selectionAt(point));
    }
}

QString Canvas::toolTipAt(QPointF point) const {
    if (footer().contains(point))
        return tr("Implicit edges come from expressions; explicit ones are written by hand.\nClick an entry to hide or "
                  "show that kind.");
    if (unchangedAt(point) != none)
        return tr("Click to show them.");
    return describe(selectionAt(point));
}

QString Canvas::describe(const Selection& under) const {
    if (!under.hasResource())
        return under.group.empty() ? QString() : tr("%1\nA double click folds and unfolds.").arg(shown(under.group));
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
            framing_.zoom(1 + pinch->value(), pinch->position());
            moved();
            return true;
        }
    return QWidget::event(event);
}

void Canvas::wheelEvent(QWheelEvent* event) {
    follower_.stop();
    const bool scrolls = event->device()->type() == QInputDevice::DeviceType::TouchPad &&
                         !event->modifiers().testFlag(Qt::ControlModifier);
    if (scrolls || event->modifiers().testFlag(Qt::ShiftModifier) || event->angleDelta().y() == 0)
        framing_.pan(event->pixelDelta().isNull() ? event->angleDelta() / 2 : event->pixelDelta());
    else
        framing_.zoom(std::pow(1.0015, event->angleDelta().y()), event->position());
    moved();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    follower_.stop();
    if (event->button() != Qt::RightButton && document_.isOpen())
        pressedAt_ = event->position();
    dragged_ = false;
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (!pressedAt_) {
        const bool overSomething =
            document_.isOpen() && (footer().contains(event->position()) ? kindInLegendAt(event->position()).has_value()
                                                                        : !selectionAt(event->position()).isEmpty());
        return setCursor(overSomething ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }
    if (!dragged_ && (event->position() - *pressedAt_).manhattanLength() < QApplication::startDragDistance())
        return;
    if (!std::exchange(dragged_, true) && event->buttons().testFlag(Qt::LeftButton))
        if (const Selection start = selectionAt(*pressedAt_); LinkDrag::canStartAt(document_, start))
            link_.emplace(document_, start.resource, *pressedAt_);
    if (link_) {
        const Selection under = selectionAt(event->position());
        link_->moveTo(event->position(), under.waitsFor == noNode ? under.resource : none);
        return update();
    }
    setCursor(Qt::ClosedHandCursor);
    framing_.pan(event->position() - *std::exchange(pressedAt_, event->position()));
    moved();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (pressedAt_ && !dragged_ && event->button() == Qt::LeftButton)
        click(event->position());
    if (link_)
        link_->finish(this, event->globalPosition().toPoint());
    link_.reset();
    update();
    pressedAt_.reset();
    unsetCursor();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!document_.isOpen() || footer().contains(event->position()))
        return mousePressEvent(event);
    const Selection under = selectionAt(event->position());
    const bool isOnHeading = findHeadingAt(scene().layout(), camera().toLayout(event->position())) != none;
    const bool isLegible = camera().sightOf({}).showsText();
    if (!under.group.empty() && isLegible)
        return setGroupOpen(document_, under.group, !isOnHeading);
    if (under.hasResource() && isLegible && !scene().foldTargets.toUnfold.empty())
        return setGroupOpen(document_, scene().foldTargets.toUnfold, true);
    if (camera().scale >= 0.9 && !under.hasResource())
        return fit();
    framing_.zoom(std::max(1 / camera().scale, 1.0), event->position());
    moved();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    constexpr double step = 80;
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        return setGroupOpen(document_, scene().foldTargets.toUnfold, true);
    if (!event->text().isEmpty() && event->text()[0].isLetter() &&
        !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        Q_EMIT typed(event->text());
        return;
    }
    // Plain Left and Right belong to playback, so they arrive only with Shift.
    const std::map<int, QPointF> moves{
        {Qt::Key_Left, {step, 0}}, {Qt::Key_Right, {-step, 0}}, {Qt::Key_Up, {0, step}}, {Qt::Key_Down, {0, -step}}};
    if (!moves.contains(key))
        return QWidget::keyPressEvent(event);
    framing_.pan(moves.at(key));
    moved();
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
    if (document_.isOpen() && event->reason() == QContextMenuEvent::Mouse) {
        const Selection under = selectionAt(event->pos());
        document_.select({under.resource, under.operation, noNode, under.group});
    }
    popUpResourceMenu(document_, this, event->globalPos());
}

} // namespace rehearse
