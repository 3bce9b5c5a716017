#include "engine/layout/routing.h"

#include "engine/layout/passages.h"
#include "engine/layout/ports.h"

#include <algorithm>
#include <cmath>

namespace rehearse {
namespace {

constexpr double arrowRoom = 9;
constexpr double roomLeftOfLanes = 2 * trunkCornerRadius;
constexpr double roomRightOfLanes = 3 * trunkCornerRadius;
constexpr double loopReach = 34;
constexpr double loopOffMiddle = 13;

// Each piece of a curve adds this many points.
constexpr std::size_t pointsPerPiece = 3;

/// How long the straight ends of a curve are, for an arrowhead to sit on.
struct StraightEnds {
    double atStart = 0;
    double atEnd = 0;
};

/// With room for just so many pieces, since a large picture has wires by the hundred thousand.
Curve startCurve(Point from, std::size_t pieces) {
    Curve curve;
    curve.points.reserve(1 + pieces * pointsPerPiece);
    curve.points.push_back(from);
    return curve;
}

Wire curvedWire(Point from, Point to, StraightEnds straight) {
    const double start = from.x + straight.atStart;
    const double end = to.x - straight.atEnd;
    const double halfWay = (start + end) / 2;

    Curve curve = startCurve(from, 2);
    if (straight.atStart > 0)
        curve.lineTo({start, from.y});
    curve.cubicTo({halfWay, from.y}, {halfWay, to.y}, {end, to.y});
    if (straight.atEnd > 0)
        curve.lineTo(to);
    return {.curve = std::move(curve)};
}

/// Over to the trunk at `x`, along it, and off again, with round corners.
Wire wireAlongTrunk(Point from, Point to, double x) {
    const double rise = std::clamp((to.y - from.y) / 2, -trunkCornerRadius, trunkCornerRadius);
    Curve curve = startCurve(from, 5);
    curve.lineTo({x - trunkCornerRadius, from.y});
    curve.cubicTo({x, from.y}, {x, from.y}, {x, from.y + rise});
    curve.lineTo({x, to.y - rise});
    curve.cubicTo({x, to.y}, {x, to.y}, {x + trunkCornerRadius, to.y});
    curve.lineTo(to);
    return {.curve = std::move(curve), .trunk = 2 * pointsPerPiece};
}

/// Over to the trunk, and along it to the junction.
Wire wireOntoTrunk(Point from, Point junction) {
    Curve curve = startCurve(from, 2);
    curve.lineTo({junction.x, from.y});
    curve.lineTo(junction);
    return {.curve = std::move(curve), .trunk = pointsPerPiece};
}

/// From the junction along the trunk, and off it.
Wire wireOffTrunk(Point junction, Point to) {
    Curve curve = startCurve(junction, 2);
    curve.lineTo({junction.x, to.y});
    curve.lineTo(to);
    return {.curve = std::move(curve), .trunk = 0};
}

double meanHeightOf(const std::vector<Passage::End>& ends) {
    double sum = 0;
    for (const Passage::End& end : ends)
        sum += end.y;
    return sum / static_cast<double>(ends.size());
}

/// Adds the wires of one passage to the route of its bundle.
class PassageRouter {
public:
    /// `columns` has the box of any card in each.
    PassageRouter(const Passage& passage, const CardPorts& ports, const std::vector<Box>& columns, Route& route)
        : passage_(passage), ports_(ports), left_(columns[passage.column].right()),
          right_(columns[passage.column + 1].x), nextColumnEnd_(columns[passage.nextColumn].right()), route_(route) {
        if (route.backwards)
            straight_.atStart = arrowRoom;
        else
            straight_.atEnd = arrowRoom;
    }

    void run() {
        if (passage_.hasJunction())
            addThroughJunction();
        else
            addDirectWires();

        const Passage::End& onward = passage_.right.back();
        if (onward.card == none)
            addAcrossNextColumn(onward.y);
    }

private:
    bool isTrunk() const { return passage_.lane.has_value(); }
    Point startAt(const Passage::End& end) const { return {left_, ports_.heightOut(end, passage_.bundle)}; }
    Point endAt(const Passage::End& end) const { return {right_, ports_.heightIn(end, passage_.bundle)}; }

    double trunkX() const {
        const double middleOfLane = static_cast<double>(*passage_.lane) + 0.5;
        const double share = middleOfLane / static_cast<double>(passage_.laneCount);
        return std::lerp(left_ + roomLeftOfLanes, right_ - roomRightOfLanes, share);
    }

    Point findJunction() const {
        const double y = (meanHeightOf(passage_.left) + meanHeightOf(passage_.right)) / 2;
        if (isTrunk())
            return {trunkX(), y};
        return {(left_ + right_ - straight_.atEnd) / 2, y};
    }

    Wire directWire(Point from, Point to) const {
        if (isTrunk())
            return wireAlongTrunk(from, to, trunkX());
        return curvedWire(from, to, straight_);
    }

    Wire wireToJunction(Point from, Point junction) const {
        if (isTrunk())
            return wireOntoTrunk(from, junction);
        return curvedWire(from, junction, {});
    }

    Wire wireFromJunction(Point junction, Point to) const {
        if (isTrunk())
            return wireOffTrunk(junction, to);
        return curvedWire(junction, to, {.atEnd = straight_.atEnd});
    }

    void addDirectWires() {
        for (const Passage::End& from : passage_.left)
            for (const Passage::End& to : passage_.right) {
                Wire wire = directWire(startAt(from), endAt(to));
                wire.left = from.card;
                wire.right = to.card;
                addInGutter(std::move(wire));
            }
    }

    void addThroughJunction() {
        const Point junction = findJunction();
        for (const Passage::End& from : passage_.left) {
            Wire wire = wireToJunction(startAt(from), junction);
            wire.left = from.card;
            wire.endsAtJunction = true;
            addInGutter(std::move(wire));
        }
        for (const Passage::End& to : passage_.right) {
            Wire wire = wireFromJunction(junction, endAt(to));
            wire.right = to.card;
            wire.startsAtJunction = true;
            addInGutter(std::move(wire));
        }
    }

    void addInGutter(Wire wire) {
        wire.stretch = stretchOfGutterAfter(passage_.column);
        route_.wires.push_back(std::move(wire));
    }

    void addAcrossNextColumn(double y) {
        Curve curve = startCurve({right_, y}, 1);
        curve.lineTo({nextColumnEnd_, y});
        route_.wires.push_back({.curve = std::move(curve), .stretch = stretchOfColumn(passage_.column + 1)});
    }

    const Passage& passage_;
    const CardPorts& ports_;
    /// The two sides of the gutter.
    double left_;
    double right_;
    double nextColumnEnd_;
    StraightEnds straight_;
    Route& route_;
};

/// An edge inside one column, or from a card to itself, loops out to the right.
Wire loopOf(const View& view, const Layout& layout, const Bundle& bundle) {
    const CardId sourceCard = bundle.sources[0];
    const CardId targetCard = bundle.targets[0];
    const Box& source = layout.cards[sourceCard];
    const Box& target = layout.cards[targetCard];
    const double towardsTarget = target.y < source.y ? -loopOffMiddle : loopOffMiddle;
    const Point from{source.right(), source.middle() + towardsTarget};
    const Point to{target.right(), target.middle() - towardsTarget};

    Curve curve{{from}};
    curve.cubicTo({from.x + loopReach, from.y}, {to.x + loopReach, to.y}, {to.x + arrowRoom, to.y});
    curve.lineTo(to);
    return {.curve = std::move(curve),
            .left = sourceCard,
            .right = targetCard,
            .stretch = stretchOfGutterAfter(view.cards[sourceCard].column)};
}

/// Only a loop has its wire already.
Route startRoute(const View& view, const Layout& layout, const Bundle& bundle) {
    const Span span = spanOf(view, bundle);
    Route route{.backwards = span.backwards};
    if (span.isInOneColumn())
        route.wires.push_back(loopOf(view, layout, bundle));
    return route;
}

void measureBounds(Route& route) {
    Curve corners;
    for (Wire& wire : route.wires) {
        wire.bounds = wire.curve.bounds();
        corners.points.push_back({wire.bounds.x, wire.bounds.y});
        corners.points.push_back({wire.bounds.right(), wire.bounds.bottom()});
    }
    route.bounds = corners.bounds();
}

} // namespace

std::vector<Route> routeBundles(const View& view, const Layout& layout) {
    IdVector<CardId, double> cardMiddles;
    std::vector<Box> cardInColumn(view.columnCount);
    for (const CardId card : view.cards.ids()) {
        cardMiddles.push_back(layout.cards[card].middle());
        cardInColumn[view.cards[card].column] = layout.cards[card];
    }
    const std::vector<Passage> passages = findPassages(view, cardMiddles, layout.crossings);
    const CardPorts ports(view, passages);

    std::vector<Route> routes;
    routes.reserve(view.bundles.size());
    for (const Bundle& bundle : view.bundles)
        routes.push_back(startRoute(view, layout, bundle));
    auto passage = passages.begin();
    for (NodeId bundle = 0; bundle < routes.size(); ++bundle) {
        Route& route = routes[bundle];
        for (; passage != passages.end() && passage->bundle == bundle; ++passage)
            PassageRouter(*passage, ports, cardInColumn, route).run();
        route.wires.shrink_to_fit();
        measureBounds(route);
    }
    return routes;
}

} // namespace rehearse
