#include "app/paint/card_status.h"
#include "app/paint/edge_painter.h"
#include "app/paint/graph_painter.h"
#include "app/paint/symbols.h"
#include "engine/report/review_wording.h"

#include <QCoreApplication>
#include <algorithm>
#include <unordered_set>

namespace rehearse {
namespace {

/// Dots that run along the edges to a card just before work on it starts.
class TravellingWork {
public:
    TravellingWork(Surface& surface, const Scene& scene, const Viewport& viewport)
        : surface_(surface), scene_(scene), view_(scene.view()), viewport_(viewport) {}

    /// The cards in sight that work is on its way to, in order.
    std::vector<CardId> findTargets() const {
        std::vector<CardId> targets;
        for (const CardId card : view_.cards.ids()) {
            if (!scene_.layout().cards[card].meets(viewport_.visible))
                continue;
            if (shareTravelled(card, Work::Main) || shareTravelled(card, Work::Refresh))
                targets.push_back(card);
        }
        return targets;
    }

    void paintAlong(NodeId bundle, const std::vector<CardId>& targets) {
        for (const CardId target : targets)
            if (dotsLeft_ > 0 && std::ranges::binary_search(view_.bundles[bundle].targets, target))
                paintTowards(bundle, target);
    }

private:
    enum class Work { Main, Refresh };

    std::optional<double> startOf(CardId card, Work work) const {
        const FirstStarts& starts = scene_.presentation->firstStarts[card];
        return work == Work::Main ? starts.main : starts.refresh;
    }

    /// Nothing unless such work is on its way to the card.
    std::optional<double> shareTravelled(CardId card, Work work) const {
        const std::optional<double> start = startOf(card, work);
        if (!start)
            return std::nullopt;
        const double travelled = scene_.presentation->pace.travel(*start, *scene_.position);
        if (travelled <= 0 || travelled >= 1)
            return std::nullopt;
        return travelled;
    }

    void paintTowards(NodeId id, CardId target) {
        const Bundle& bundle = view_.bundles[id];
        Work work = Work::Main;
        double radius = 4.5;
        if (bundle.kinds.has(EdgeKind::Notify) && startOf(target, Work::Refresh)) {
            work = Work::Refresh;
            radius = 7;
        }
        const std::optional<double> travelled = shareTravelled(target, work);
        if (!travelled || !bundle.kinds.orders())
            return;

        constexpr std::size_t mostSources = 6;
        const std::size_t sourceCount = std::min(bundle.sources.size(), mostSources);
        const double farOutRadius = radius / std::min(1.0, viewport_.scale * 1.4);
        const QColor colour = scene_.theme->of(bundle.kinds.list().back());
        // Finding the way along a hub's trunk takes as long as many short ways do.
        const long cost = 1 + static_cast<long>(scene_.layout().routes[id].wires.size() / 200);
        for (const CardId source : std::span(bundle.sources).first(sourceCount)) {
            if (!startOf(source, Work::Main))
                continue;
            const std::vector<Point> way = pointsOfEdge(view_, scene_.layout(), id, source, target);
            const QPointF at = viewport_.place(pointAlong(way, *travelled));
            surface_.dot(at, farOutRadius, colour, {scene_.theme->ground, 1.5});
            dotsLeft_ -= cost;
        }
    }

    Surface& surface_;
    const Scene& scene_;
    const View& view_;
    const Viewport& viewport_;
    long dotsLeft_ = 200;
};

class ActivityPainter {
    Q_DECLARE_TR_FUNCTIONS(Graph)

public:
    ActivityPainter(Surface& surface, const Scene& scene, const Viewport& viewport)
        : surface_(surface), scene_(scene), theme_(*scene.theme), view_(scene.view()), viewport_(viewport) {}

    void paintTravellingWork() {
        TravellingWork work(surface_, scene_, viewport_);
        const std::vector<CardId> targets = work.findTargets();
        if (targets.empty())
            return;
        for (const NodeId bundle : edges().bundles())
            work.paintAlong(bundle, targets);
    }

    /// Over the cards, since a gutter has no room for it.
    void paintRaces() {
        for (const Requirement& requirement : scene_.rehearsal().loaded->requirements.list) {
            const CardId source = view_.nodes[requirement.to].card;
            const CardId target = view_.nodes[requirement.from].card;
            if (target != none && isUnmetAt(scene_.rehearsal(), requirement, *scene_.seconds))
                paintRace(source, target);
        }
    }

    /// Before the apply, when no state shows yet.
    void paintComingFailures() {
        const Rehearsal& rehearsal = scene_.rehearsal();
        for (const OperationId id : rehearsal.trace.runs.ids())
            if (rehearsal.trace.runs[id].outcome == Outcome::Failed)
                paintBadge(view_.cardOf(rehearsal, id), Qt::BottomEdge, tr("fails"), theme_.bad);
    }

    /// Before the apply: the worst that happens to each card.
    void paintFindings() {
        for (const Finding& finding : scene_.review().findings) {
            const bool isPlayed = finding.kind == FindingKind::Failure && hasFailed(finding.operation);
            if (!isPlayed && !finding.isARace)
                paintOnce(finding.resource, shown(titleOf(finding.kind)), theme_.of(toneOf(finding.kind)));
        }
        if (!scene_.presentation->viewOptions.atAGlance || !scene_.presentation->viewOptions.changesOnly)
            return;
        for (const NotAssessed& gap : scene_.review().notAssessed)
            paintOnce(gap.resource, tr("not assessed"), theme_.caution);
    }

    void paintDisruptions() {
        for (const Disruption& disruption : scene_.presentation->disruptions) {
            if (!disruption.lastsAt(*scene_.seconds))
                continue;
            if (disruption.kind == Disruption::Kind::Reached)
                paintOnce(disruption.resource, tr("may be cut off"), theme_.caution);
            else if (disruption.kind == Disruption::Kind::Gone)
                paintOnce(disruption.resource, tr("out of service"), theme_.bad);
            else
                paintOnce(disruption.resource, tr("down"), theme_.bad);
        }
    }

    void paintStale() {
        for (const Notification& dropped : scene_.rehearsal().dropped) {
            const bool isStillFresh = scene_.seconds && *scene_.seconds < dropped.staleAt;
            if (!isStillFresh)
                paintBadge(view_.nodes[dropped.target].card, Qt::TopEdge, tr("stale"), theme_.caution);
        }
    }

private:
    bool hasFailed(OperationId operation) const {
        const Trace::Runs& runs = scene_.rehearsal().trace.runs;
        return operation < runs.size() && runs[operation].outcome == Outcome::Failed;
    }

    /// A card has room for one badge at its top, and that of its pool says more.
    void paintOnce(ResourceId resource, const QString& text, const QColor& colour) {
        const CardId card = view_.nodes[resource].card;
        if (card == none || !scene_.layout().cards[card].meets(viewport_.visible) || !badged_.insert(card).second)
            return;
        const CardStatus status(scene_, card);
        const bool isGoneForGood = status.isGone && status.state == State::Done;
        if (!status.pool && !isGoneForGood)
            paintBadge(card, Qt::TopEdge, text, theme_.tint(colour, status.strength < 0.5 ? status.strength : 1));
    }

    /// Made when it is needed, since it goes through every edge, and far out most frames paint none.
    EdgePainter& edges() {
        if (!edges_)
            edges_.emplace(surface_, scene_, viewport_);
        return *edges_;
    }

    /// From 0 to 1. It pulses with playback, and so is as much a function of the time as the rest.
    double glow() const {
        if (!scene_.position)
            return 0.6;
        return 0.5 + 0.5 * std::sin(*scene_.position * 9);
    }

    void paintRace(CardId source, CardId target) {
        for (const NodeId id : edges().bundles()) {
            const Bundle& bundle = view_.bundles[id];
            if (bundle.kinds.isUnstated() && bundle.sources[0] == source && bundle.targets[0] == target)
                edges().paintBundle(id, {.strength = 1, .width = 2 + 2 * glow()});
        }
        const Box ring = scene_.layout().cards[target].grown(2);
        const Stroke stroke{theme_.tint(theme_.bad, 0.45 + 0.55 * glow()), 1.5 + 2.5 * glow()};
        surface_.box(viewport_.place(ring), 9, {}, stroke);
        paintBadge(target, Qt::TopEdge, tr("race"), theme_.bad);
    }

    /// A card that is filtered out or out of sight gets none.
    void paintBadge(CardId card, Qt::Edge edge, const QString& text, const QColor& colour) {
        if (card == none)
            return;
        const Box& box = scene_.layout().cards[card];
        if (!box.meets(viewport_.visible))
            return;
        const TextStyle style = tagStyle(theme_, viewport_.legible(11));
        const double width = widthOf(text, style);
        const double drop = edge == Qt::TopEdge ? -13 : box.height - 7;
        const QPointF corner = viewport_.place(box).topRight() + QPointF(-(width + 40), drop);
        const QRectF badge(corner, QSizeF(width + 16, std::max(badgeHeight, style.size + 3.0)));
        surface_.fill(badge, colour, badgeHeight / 2);
        surface_.label(badge, text, style);
    }

    Surface& surface_;
    const Scene& scene_;
    const Theme& theme_;
    const View& view_;
    Viewport viewport_;
    std::optional<EdgePainter> edges_;
    std::unordered_set<CardId> badged_;
};

} // namespace

void paintActivity(Surface& surface, const Scene& scene, const Viewport& viewport) {
    ActivityPainter painter(surface, scene, viewport);
    if (scene.position && viewport.showsText())
        painter.paintTravellingWork();
    if (!scene.seconds)
        painter.paintComingFailures();
    if (scene.view().showsOperations)
        return;
    if (!scene.seconds && viewport.showsText())
        painter.paintFindings();
    if (scene.seconds && viewport.showsText())
        painter.paintDisruptions();
    if (scene.seconds)
        painter.paintRaces();
    painter.paintStale();
}

} // namespace rehearse
