#include "app/paint/graph_painter.h"

#include "app/paint/card_painter.h"
#include "app/paint/symbols.h"

#include <QCoreApplication>

#include <algorithm>

namespace rehearse {
namespace {

QPointF toQt(Point point) {
    return {point.x, point.y};
}

std::vector<bool> activeColumns(const Scene& scene) {
    std::vector<bool> active(scene.view().columnCount);
    if (!scene.seconds || *scene.seconds >= scene.rehearsal().trace.seconds)
        return active;
    const Rehearsal& rehearsal = scene.rehearsal();
    for (OperationId id = 0; id < rehearsal.trace.runs.size(); ++id)
        if (const Run& run = rehearsal.trace.runs[id];
            run.ran() && run.start < *scene.seconds && *scene.seconds <= run.end)
            active[scene.view()
                       .cards[scene.view()
                                  .nodes[scene.view().showsOperations ? id : rehearsal.operations.list[id].resource]
                                  .card]
                       .column] = true;
    return active;
}

/// Calls `paint` with each band that shows, its colour and whether work runs in it. Blocked columns are one band.
template <class Paint>
void forEachBand(const Scene& scene, const QRectF& area, double left, double scale, const Paint& paint) {
    const Theme& theme = *scene.theme;
    const std::vector<Box>& bands = scene.layout().bands;
    const std::vector<bool> active = activeColumns(scene);
    for (std::size_t column = 0; column < bands.size() && column <= scene.view().firstBlockedColumn; ++column) {
        const bool blocked = column == scene.view().firstBlockedColumn;
        const double right = (blocked ? bands.back() : bands[column]).right();
        const QRectF band =
            QRectF(QPointF(left + bands[column].x * scale, area.top()), QPointF(left + right * scale, area.bottom())) &
            area;
        const QColor colour = blocked           ? theme.tint(theme.bad, 0.045)
                              : active[column]  ? theme.tint(theme.accent, 0.09)
                              : column % 2 == 1 ? theme.band
                                                : theme.ground;
        if (!band.isEmpty())
            paint(column, band, colour, blocked ? theme.bad : active[column] ? theme.accent : QColor());
    }
}

class EdgePainter {
public:
    EdgePainter(Surface& surface, const Scene& scene, const Box& visible, double scale)
        : surface_(surface), scene_(scene), view_(scene.view()), visible_(visible.grown(12)), scale_(scale) {}

    void paint() {
        std::vector<NodeId> bundles;
        for (NodeId id = 0; id < view_.bundles.size(); ++id)
            if (scene_.layout().routes[id].bounds.meets(visible_) &&
                (view_.bundles[id].onCycle || !scene_.hiddenKinds.contains(view_.bundles[id].kinds)))
                bundles.push_back(id);
        std::ranges::stable_sort(bundles, {}, [&](NodeId id) { return view_.bundles[id].onCycle; });

        // The more lines there are, the lighter each must be for the cards to stand out.
        const double resting = scene_.cone ? 0.16 : view_.bundles.size() > 25 ? 0.62 : 0.8;
        for (const NodeId id : bundles)
            paintWires(
                id, (view_.bundles[id].onCycle || view_.bundles[id].kinds.isUnstated()) && !scene_.cone ? 1 : resting,
                view_.bundles[id].kinds.isUnstated() ? 1.9 : 1.4, nullptr);
        if (scene_.cone)
            paintSelection(bundles);
        if (scene_.seconds && scene_.rehearsal().trace.count(Outcome::Failed) > 0)
            paintSpreadOfFailure(bundles);
        if (scene_.position)
            for (const NodeId id : bundles)
                paintTravellingWork(id);
    }

    /// Over the cards, since a gutter has no room for it.
    void paintRaces() {
        for (const Requirement& requirement : scene_.rehearsal().loaded->requirements.list) {
            if (!scene_.seconds || view_.showsOperations ||
                !isUnmetAt(scene_.rehearsal(), requirement, *scene_.seconds))
                continue;
            // It pulses with playback, and so is as much a function of the time as the rest.
            const double glow = scene_.position ? 0.5 + 0.5 * std::sin(*scene_.position * 9) : 0.6;
            const Theme& theme = *scene_.theme;
            const NodeId source = view_.nodes[requirement.to].card;
            const NodeId target = view_.nodes[requirement.from].card;
            for (NodeId id = 0; id < view_.bundles.size(); ++id)
                if (view_.bundles[id].kinds.isUnstated() && view_.bundles[id].sources[0] == source &&
                    view_.bundles[id].targets[0] == target)
                    paintWires(id, 1, 2 + 2 * glow, nullptr);
            const Box& card = scene_.layout().cards[target];
            surface_.box(QRectF(card.x, card.y, card.width, card.height).adjusted(-2, -2, 2, 2), 9, {},
                         {theme.tint(theme.bad, 0.45 + 0.55 * glow), 1.5 + 2.5 * glow});
            paintBadge(card, QCoreApplication::translate("Graph", "race"), theme.bad);
        }
    }

    void paintStale() {
        for (const Notification& dropped : scene_.rehearsal().dropped)
            if (!view_.showsOperations && scene_.seconds.value_or(dropped.staleAt) >= dropped.staleAt)
                paintBadge(scene_.layout().cards[view_.nodes[dropped.target].card],
                           QCoreApplication::translate("Graph", "stale"), scene_.theme->caution);
    }

private:
    void paintBadge(const Box& card, const QString& text, const QColor& colour) {
        const TextStyle style{11, scene_.theme->ground, true, Qt::AlignHCenter};
        const QRectF badge(card.right() - widthOf(text, style) - 40, card.y - 11, widthOf(text, style) + 16, 17);
        surface_.fill(badge, colour, 8.5);
        surface_.label(badge, text, style);
    }

    /// A red glow along the edges between what has failed or is skipped. In playback it runs on a column at a time.
    void paintSpreadOfFailure(const std::vector<NodeId>& bundles) {
        constexpr double timePerColumn = 0.2;
        std::vector<bool> isHit(view_.cards.size());
        std::vector<bool> isReached(view_.cards.size());
        for (NodeId node = 0; node < view_.nodes.size(); ++node) {
            const Progress progress = progressOf(scene_, node);
            const NodeId card = view_.nodes[node].card;
            if (progress.state != State::Failed && progress.state != State::Skipped)
                continue;
            isHit[card] = isReached[card] = true;
            const Operations& operations = scene_.rehearsal().operations;
            const OperationId own = view_.showsOperations ? node : operations.mainOf(view_.nodes[node].resource);
            const OperationId cause = own == noNode ? noNode : scene_.rehearsal().trace.runs[own].cause;
            if (!scene_.position || cause == noNode)
                continue;
            const Card& origin =
                view_.cards[view_.nodes[view_.showsOperations ? cause : operations.list[cause].resource].card];
            const double columns = static_cast<double>(view_.cards[card].column) - static_cast<double>(origin.column);
            isReached[card] =
                *scene_.position - scene_.presentation->pace.positionOf(scene_.rehearsal().trace.runs[cause].end) >=
                timePerColumn * (columns - 1);
        }
        for (const NodeId id : bundles) {
            if (view_.bundles[id].kinds.isUnstated())
                continue;
            const WireFilter filter(
                view_, view_.bundles[id], [&](NodeId card) { return isHit[card]; },
                [&](NodeId card) { return isReached[card]; });
            paintWires(id, 1, 2, &filter, true);
        }
    }
    void paintSelection(const std::vector<NodeId>& bundles) {
        const auto inCone = [&](const std::vector<bool>& side) {
            return [&](NodeId card) {
                return std::ranges::any_of(view_.cards[card].nodes, [&](NodeId node) { return side[node]; });
            };
        };
        const auto isSelected = [&](NodeId card) {
            return std::ranges::any_of(view_.cards[card].nodes,
                                       [&](NodeId node) { return scene_.selection.holds(view_.nodes[node]); });
        };
        const auto any = [](NodeId) { return true; };
        const auto light = [&](const WireFilter::Test& isSource, const WireFilter::Test& isTarget, double strength,
                               double width) {
            for (const NodeId id : bundles) {
                const WireFilter filter(view_, view_.bundles[id], isSource, isTarget);
                paintWires(id, strength, width, &filter);
            }
        };
        if (const NodeId other = scene_.selection.waitsFor; other != noNode)
            return light([&](NodeId card) { return card == view_.nodes[other].card; }, isSelected, 1, 2.6);
        light(inCone(scene_.cone->upstream), inCone(scene_.cone->upstream), 0.7, 1.4);
        light(inCone(scene_.cone->downstream), inCone(scene_.cone->downstream), 0.7, 1.4);
        light(any, isSelected, 1, 2.1);
        light(isSelected, any, 1, 2.1);
    }

    void paintWires(NodeId id, double strength, double width, const WireFilter* filter, bool isBroken = false) {
        const Bundle& bundle = view_.bundles[id];
        const Route& route = scene_.layout().routes[id];
        // Far out, a line is kept to the one pixel that Qt draws fastest, and fades in place of thinning.
        const bool far = scale_ * width < 0.9;
        const std::vector<Stroke> strokes =
            strokesOf(*scene_.theme, bundle.kinds, bundle.onCycle || isBroken,
                      far ? strength * std::max(0.55, scale_ * width) : strength, far ? 0.95 / scale_ : width);
        for (const Wire& wire : route.wires) {
            if (!wire.curve.bounds().meets(visible_) || (filter && !filter->passes(wire)))
                continue;
            std::vector<Point> points = wire.curve.points;
            const bool hasArrow = (route.backwards ? wire.left : wire.right) != noNode && scale_ > 0.25;
            const QPointF tip = toQt(route.backwards ? points.front() : points.back());
            const bool pointsLeft = route.backwards || (hasArrow && view_.cards[bundle.sources[0]].column ==
                                                                        view_.cards[wire.right].column);
            if (hasArrow) // The line stops short, or it would blunt the tip.
                for (std::size_t i = 0; i < 2; ++i)
                    points[route.backwards ? i : points.size() - 1 - i].x += pointsLeft ? 6 : -6;
            QPainterPath path(toQt(points[0]));
            for (std::size_t i = 1; i + 2 < points.size(); i += 3) {
                if (toQt(points[i + 1]) == toQt(points[i + 2]))
                    path.lineTo(toQt(points[i + 2]));
                else
                    path.cubicTo(toQt(points[i]), toQt(points[i + 1]), toQt(points[i + 2]));
            }
            for (const Stroke& stroke : strokes)
                surface_.path(path, {}, stroke);
            if (hasArrow)
                paintArrowhead(surface_, tip, pointsLeft, strokes.back().colour, bundle.onCycle || width > 2 ? 9 : 7.5);
            if (wire.endsAtJunction)
                surface_.dot(toQt(points.back()), 3, strokes.back().colour);
        }
    }

    /// When the first work on a card starts, other than a destroy, which does not follow the edges.
    std::optional<double> startOf(NodeId card, bool ofRefresh = false) const {
        std::optional<double> first;
        for (const NodeId id : view_.cards[card].nodes) {
            const ViewNode& node = view_.nodes[id];
            const Operations& operations = scene_.rehearsal().operations;
            const OperationId operation = node.operation != noNode ? node.operation
                                          : ofRefresh              ? operations.find(node.resource, Verb::Refresh)
                                                                   : operations.mainOf(node.resource);
            if (operation != noNode && scene_.rehearsal().trace.runs[operation].ran() &&
                (node.operation != noNode || operations.list[operation].verb != Verb::Destroy))
                first = std::min(first.value_or(scene_.rehearsal().trace.seconds),
                                 scene_.rehearsal().trace.runs[operation].start);
        }
        return first;
    }

    void paintTravellingWork(NodeId id) {
        constexpr std::size_t mostSources = 6;
        const Bundle& bundle = view_.bundles[id];
        for (const NodeId target : bundle.targets) {
            const bool notifies = bundle.kinds.has(EdgeKind::Notify) && startOf(target, true);
            const std::optional<double> start = startOf(target, notifies);
            const double travelled =
                start && bundle.kinds.orders() ? scene_.presentation->pace.travel(*start, *scene_.position) : -1;
            for (std::size_t i = 0; travelled > 0 && travelled < 1 && i < std::min(bundle.sources.size(), mostSources);
                 ++i) {
                if (!startOf(bundle.sources[i]))
                    continue;
                const QPointF at =
                    toQt(pointAlong(pointsOfEdge(view_, scene_.layout(), id, bundle.sources[i], target), travelled));
                surface_.dot(at, (notifies ? 7 : 4.5) / std::min(1.0, scale_ * 1.4),
                             scene_.theme->of(bundle.kinds.list().back()), {scene_.theme->ground, 1.5});
            }
        }
    }

    Surface& surface_;
    const Scene& scene_;
    const View& view_;
    Box visible_;
    double scale_;
};

} // namespace

Progress progressOf(const Scene& scene, NodeId node) {
    const ViewNode& shownNode = scene.view().nodes[node];
    return progressAt(scene.rehearsal(), shownNode.resource, shownNode.operation, scene.seconds.value_or(-1));
}

void paintColumns(Surface& surface, const Scene& scene, const QRectF& area, double left, double scale) {
    forEachBand(scene, area, left, scale, [&](std::size_t, const QRectF& band, const QColor& colour, const QColor&) {
        if (colour != scene.theme->ground)
            surface.fill(band, colour);
    });
}

void paintColumnTitles(Surface& surface, const Scene& scene, const QRectF& area, double left, double scale) {
    const QRectF strip(area.topLeft(), QSizeF(area.width(), columnTitleHeight));
    forEachBand(
        scene, strip, left, scale,
        [&](std::size_t column, const QRectF& band, const QColor& colour, const QColor& emphasis) {
            surface.fill(band, colour);
            const TextStyle style{12, emphasis.isValid() ? emphasis : scene.theme->muted, emphasis.isValid(),
                                  Qt::AlignHCenter};
            for (const QString& title : {shown(scene.presentation->columnTitles[column]), QString::number(column)})
                if (widthOf(title, style) + 8 < band.width()) {
                    surface.label(band, title, style);
                    break;
                }
        });
}

void paintGraph(Surface& surface, const Scene& scene, const Box& visible, double scale) {
    EdgePainter(surface, scene, visible, scale).paint();
    for (NodeId card = 0; card < scene.view().cards.size(); ++card)
        if (scene.layout().cards[card].meets(visible.grown(4)))
            paintCard(surface, scene, card, visible, scale);
    EdgePainter(surface, scene, visible, scale).paintRaces();
    EdgePainter(surface, scene, visible, scale).paintStale();
}

} // namespace rehearse
