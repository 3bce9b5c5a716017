#include "app/paint/edge_painter.h"

#include "app/paint/symbols.h"
#include "engine/view/activity.h"

#include <algorithm>

namespace rehearse {
namespace {

/// The line stops short of an arrow's tip, or it would blunt it.
void shortenForArrow(std::vector<Point>& points, Strand::Tip tip) {
    constexpr double gap = 6;
    if (points.size() < 2)
        return;
    const std::size_t first = tip == Strand::Tip::ArrowAtStart ? 0 : points.size() - 2;
    const double shift = tip == Strand::Tip::ArrowAtEnd ? -gap : gap;
    points[first].x += shift;
    points[first + 1].x += shift;
}

QPainterPath pathOfCurve(const std::vector<Point>& points, const Viewport& viewport) {
    QPainterPath path(viewport.place(points[0]));
    for (std::size_t i = 1; i + 2 < points.size(); i += 3) {
        const QPointF control = viewport.place(points[i + 1]);
        const QPointF next = viewport.place(points[i + 2]);
        if (control == next)
            path.lineTo(next);
        else
            path.cubicTo(viewport.place(points[i]), control, next);
    }
    return path;
}

} // namespace

EdgePainter::EdgePainter(Surface& surface, const Scene& scene, const Viewport& viewport)
    : surface_(surface), scene_(scene), view_(scene.view()), viewport_(viewport) {
    viewport_.visible = viewport.visible.grown(12);
    for (NodeId id = 0; id < view_.bundles.size(); ++id) {
        if (!scene.layout().routes[id].bounds.meets(viewport_.visible))
            continue;
        const Bundle& bundle = view_.bundles[id];
        if (bundle.onCycle || !scene.hiddenKinds.contains(bundle.kinds))
            bundles_.push_back(id);
    }
    std::ranges::stable_sort(bundles_, {}, [&](NodeId id) { return view_.bundles[id].onCycle; });
}

void EdgePainter::paint() {
    for (const NodeId id : bundles_)
        paintBundle(id, restingLookOf(view_.bundles[id]));
    if (scene_.cone)
        paintSelection();
    if (scene_.seconds && scene_.presentation->hasFailure)
        paintSpreadOfFailure();
}

EdgePainter::Look EdgePainter::restingLookOf(const Bundle& bundle) const {
    const bool isUnstated = bundle.kinds.isUnstated();
    const double width = isUnstated ? 1.9 : 1.4;
    if (scene_.cone)
        return {.strength = 0.16, .width = width};
    if (bundle.onCycle || isUnstated)
        return {.strength = 1, .width = width};
    // The more lines there are, the lighter each must be for the cards to stand out.
    if (view_.bundles.size() > 25)
        return {.strength = 0.62, .width = width};
    return {.strength = 0.8, .width = width};
}

/// A red glow along the edges between what has failed or is skipped.
void EdgePainter::paintSpreadOfFailure() {
    const FailureSpread spread =
        spreadOfFailure(scene_.rehearsal(), view_, scene_.presentation->pace, *scene_.seconds, scene_.position);
    const auto isHit = [&](CardId card) { return spread.isHit[card]; };
    const auto isReached = [&](CardId card) { return spread.isReached[card]; };
    for (const NodeId id : bundles_) {
        const Bundle& bundle = view_.bundles[id];
        if (bundle.kinds.isUnstated())
            continue;
        const WireFilter filter(view_, bundle, isHit, isReached);
        paintBundle(id, {.strength = 1, .width = 2, .isRed = true}, &filter);
    }
}

void EdgePainter::paintSelection() {
    constexpr Look selectedEdge{.strength = 1, .width = 2.6};
    constexpr Look direct{.strength = 1, .width = 2.1};
    constexpr Look indirect{.strength = 0.7, .width = 1.4};
    const Cone& cone = *scene_.cone;
    if (scene_.selection.waitsFor != noNode) {
        paintBetween(cone.upstream, cone.chosen, selectedEdge);
        return;
    }
    const std::vector<bool> any(view_.cards.size(), true);
    paintBetween(cone.upstream, cone.upstream, indirect);
    paintBetween(cone.downstream, cone.downstream, indirect);
    paintLeftOut();
    paintBetween(any, cone.chosen, direct);
    paintBetween(cone.chosen, any, direct);
}

void EdgePainter::paintBetween(const std::vector<bool>& sources, const std::vector<bool>& targets, Look look) {
    const auto isSource = [&](CardId card) { return sources[card]; };
    const auto isTarget = [&](CardId card) { return targets[card]; };
    for (const NodeId id : bundles_) {
        const Bundle& bundle = view_.bundles[id];
        if (std::ranges::none_of(bundle.sources, isSource) || std::ranges::none_of(bundle.targets, isTarget))
            continue;
        const WireFilter filter(view_, bundle, isSource, isTarget);
        paintBundle(id, look, &filter);
    }
}

void EdgePainter::paintLeftOut() {
    // A hub's thousands would only shade the view, so of those just the ones with their far end in sight are drawn.
    constexpr std::size_t mostPassing = 40;
    const Cone& cone = *scene_.cone;
    const bool areFew = cone.leftOut.size() <= mostPassing;
    for (const auto& edge : cone.leftOut) {
        if (scene_.hiddenKinds.contains(edge.kinds))
            continue;
        const Box& dependent = scene_.layout().cards[CardId(edge.from)];
        const Box& needed = scene_.layout().cards[CardId(edge.to)];
        const Box& farEnd = cone.chosen[CardId(edge.from)] ? needed : dependent;
        if (areFew || farEnd.meets(viewport_.visible))
            paintStrands({strandBetween(needed, dependent)}, edge.kinds, {.strength = 0.55, .width = 1.1});
    }
}

void EdgePainter::paintBundle(NodeId id, Look look, const WireFilter* filter) {
    const Bundle& bundle = view_.bundles[id];
    if (bundle.onCycle)
        look.isRed = true;
    paintStrands(strandsOf(view_, scene_.layout(), id, viewport_.visible, filter), bundle.kinds, look);
}

std::vector<Stroke> EdgePainter::strokesAtThisScale(EdgeKinds kinds, Look look) const {
    const Theme& theme = *scene_.theme;
    const double pixels = viewport_.scale * look.width;
    const double hairline = 0.95 / viewport_.scale;
    double strength = look.strength;
    double width = look.width;
    // Far out, a line is kept to the one pixel that Qt draws fastest, and fades in place of thinning.
    if (pixels < 0.9) {
        strength *= std::max(0.55, pixels);
        width = hairline;
    }
    std::vector<Stroke> strokes = strokesOf(theme, kinds, look.isRed, strength, width);
    if (viewport_.showsText())
        return strokes;
    // Dashes shorter than a pixel show nothing and cost the most, and plain lines by the thousand drown the cards.
    double fading = 1;
    if (look.strength < 1)
        fading = std::min(0.3 + viewport_.scale * 6, 1.0);
    const Stroke plain{theme.tint(strokes.back().colour, fading), hairline};
    return {plain};
}

void EdgePainter::paintStrands(const std::vector<Strand>& strands, EdgeKinds kinds, Look look) {
    const std::vector<Stroke> strokes = strokesAtThisScale(kinds, look);
    const bool isHeavy = look.isRed || look.width > 2;
    const double arrowLength = isHeavy ? 9 : 7.5;
    for (const Strand& strand : strands)
        paintStrand(strand, strokes, arrowLength);
}

void EdgePainter::paintStrand(const Strand& strand, const std::vector<Stroke>& strokes, double arrowLength) {
    using Tip = Strand::Tip;
    const std::vector<Point>& points = strand.curve.points;
    if (strand.tip == Tip::None || !viewport_.showsText()) {
        paintCurve(points, strokes);
        return;
    }
    const QColor& colour = strokes.back().colour;
    if (strand.tip == Tip::Junction) {
        paintCurve(points, strokes);
        surface_.dot(viewport_.place(points.back()), 3, colour);
        return;
    }
    std::vector<Point> shaft = points;
    shortenForArrow(shaft, strand.tip);
    paintCurve(shaft, strokes);
    const Point tip = strand.tip == Tip::ArrowAtStart ? points.front() : points.back();
    const bool pointsLeft = strand.tip != Tip::ArrowAtEnd;
    paintArrowhead(surface_, viewport_.place(tip), pointsLeft, colour, arrowLength);
}

void EdgePainter::paintCurve(const std::vector<Point>& points, const std::vector<Stroke>& strokes) {
    const QPainterPath path = pathOfCurve(points, viewport_);
    if (path.isEmpty())
        return;
    for (const Stroke& stroke : strokes)
        surface_.path(path, {}, stroke);
}

} // namespace rehearse
