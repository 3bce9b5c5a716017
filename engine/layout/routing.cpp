#include "engine/layout/routing.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace rehearse {
namespace {

// Curves that climb further than this are all but vertical and merge. They run as a trunk with taps instead.
constexpr double highestCurve = 700;
constexpr double arrowRoom = 9;
constexpr double cornerRadius = 8;

/// A card or a waypoint beside a gutter.
struct End {
    NodeId card = noNode;
    double y = 0;
};

/// One bundle's way through one gutter.
struct Passage {
    NodeId bundle = 0;
    std::size_t column = 0;
    std::vector<End> left{}, right{};
    double top = 0;
    double bottom = 0;
    /// Where it runs as a trunk, from 0 to 1 across the gutter.
    std::optional<double> lane{};
};

std::vector<Passage> findPassages(const View& view, const Placement& placement,
                                  const std::function<double(NodeId)>& middleOf) {
    std::vector<Passage> all;
    for (NodeId id = 0; id < view.bundles.size(); ++id) {
        const Span span = spanOf(view, view.bundles[id]);
        if (span.first == span.last)
            continue;
        const std::size_t base = all.size();
        for (std::size_t column = span.first; column < span.last; ++column)
            all.push_back({id, column});
        const std::span passages = std::span(all).subspan(base);
        for (const NodeId card : *span.left)
            passages[view.cards[card].column - span.first].left.push_back({card, middleOf(card)});
        for (const NodeId card : *span.right)
            passages[view.cards[card].column - span.first - 1].right.push_back({card, middleOf(card)});
        for (std::size_t i = 1; i < passages.size(); ++i) {
            passages[i - 1].right.push_back({noNode, placement.crossings[id][i - 1]});
            passages[i].left.push_back(passages[i - 1].right.back());
        }
        for (Passage& passage : passages) {
            const auto [leftTop, leftBottom] = std::ranges::minmax(passage.left, {}, &End::y);
            const auto [rightTop, rightBottom] = std::ranges::minmax(passage.right, {}, &End::y);
            passage.top = std::min(leftTop.y, rightTop.y);
            passage.bottom = std::max(leftBottom.y, rightBottom.y);
        }
    }
    return all;
}

/// Gives trunks that overlap in height different lanes. The result is the number of lanes of each gutter.
std::vector<std::size_t> assignLanes(std::vector<Passage>& passages, std::size_t columns) {
    std::vector<Passage*> trunks;
    for (Passage& passage : passages)
        if (passage.bottom - passage.top > highestCurve)
            trunks.push_back(&passage);
    std::ranges::stable_sort(trunks, {}, &Passage::top);
    std::vector<std::vector<double>> takenUntil(columns);
    for (Passage* trunk : trunks) {
        std::vector<double>& lanes = takenUntil[trunk->column];
        const auto lane = static_cast<std::size_t>(
            std::ranges::find_if(lanes, [&](double until) { return until + 3 * cornerRadius < trunk->top; }) -
            lanes.begin());
        lanes.resize(std::max(lanes.size(), lane + 1));
        lanes[lane] = trunk->bottom;
        trunk->lane = static_cast<double>(lane);
    }
    std::vector<std::size_t> counts;
    counts.reserve(columns);
    for (const std::vector<double>& lanes : takenUntil)
        counts.push_back(lanes.size());
    for (Passage* trunk : trunks)
        trunk->lane = (*trunk->lane + 0.5) / static_cast<double>(counts[trunk->column]);
    return counts;
}

/// Each kind of line gets a place of its own on a card's side, so that no arrowhead hides another.
class Ports {
public:
    Ports(const View& view, const std::vector<Passage>& passages) : view_(view) {
        for (const Passage& passage : passages)
            for (const bool onLeft : {true, false})
                for (const End& end : onLeft ? passage.left : passage.right)
                    if (end.card != noNode)
                        pulls_[{end.card, onLeft}].try_emplace(styleOf(passage.bundle),
                                                               (onLeft ? passage.right : passage.left)[0].y);
    }

    double heightOf(const End& end, bool leftOfGutter, NodeId bundle) const {
        if (end.card == noNode)
            return end.y;
        const auto& styles = pulls_.at({end.card, leftOfGutter});
        const auto own = styles.find(styleOf(bundle));
        const auto above = std::ranges::count_if(styles, [&](const auto& other) {
            return std::tie(other.second, other.first) < std::tie(own->second, own->first);
        });
        const auto count = static_cast<double>(styles.size());
        return end.y + (static_cast<double>(above) - (count - 1) / 2) * std::min(11.0, 34 / count);
    }

private:
    using Style = std::tuple<EdgeKinds, bool, bool>;

    Style styleOf(NodeId id) const {
        const Bundle& bundle = view_.bundles[id];
        return {bundle.kinds, bundle.onCycle, runsBackwards(view_, bundle)};
    }

    const View& view_;
    std::map<std::pair<NodeId, bool>, std::map<Style, double>> pulls_;
};

/// `lead` and `tail` are straight, for an arrowhead to sit on.
Curve sweep(Point from, Point to, double lead, double tail) {
    Curve curve{{from}};
    const double start = from.x + lead;
    const double end = to.x - tail;
    if (lead > 0)
        curve.lineTo({start, from.y});
    curve.cubicTo({(start + end) / 2, from.y}, {(start + end) / 2, to.y}, {end, to.y});
    if (tail > 0)
        curve.lineTo(to);
    return curve;
}

Curve trunk(Point from, Point to, double x) {
    const double rise = std::clamp((to.y - from.y) / 2, -cornerRadius, cornerRadius);
    Curve curve{{from}};
    curve.lineTo({x - cornerRadius, from.y});
    curve.cubicTo({x, from.y}, {x, from.y}, {x, from.y + rise});
    curve.lineTo({x, to.y - rise});
    curve.cubicTo({x, to.y}, {x, to.y}, {x + cornerRadius, to.y});
    curve.lineTo(to);
    return curve;
}

double middleOf(const std::vector<End>& ends) {
    double sum = 0;
    for (const End& end : ends)
        sum += end.y;
    return sum / static_cast<double>(ends.size());
}

void routePassage(const Passage& passage, const Ports& ports, double left, double right, Route& route) {
    const std::size_t stretch = 2 * passage.column + 1;
    const auto pointOf = [&](const End& end, bool onLeft) {
        return Point{onLeft ? left : right, ports.heightOf(end, onLeft, passage.bundle)};
    };
    const double lead = route.backwards ? arrowRoom : 0;
    const double tail = route.backwards ? 0 : arrowRoom;
    const double laneX = std::lerp(left + 2 * cornerRadius, right - 3 * cornerRadius, passage.lane.value_or(0));
    const auto trunkAt = [&](std::size_t point) { return passage.lane ? std::optional(point) : std::nullopt; };
    if (passage.left.size() == 1 || passage.right.size() == 1) {
        for (const End& from : passage.left)
            for (const End& to : passage.right)
                route.wires.push_back({passage.lane ? trunk(pointOf(from, true), pointOf(to, false), laneX)
                                                    : sweep(pointOf(from, true), pointOf(to, false), lead, tail),
                                       from.card, to.card, stretch, false, false, trunkAt(6)});
        return;
    }
    const Point junction{passage.lane ? laneX : (left + right - tail) / 2,
                         (middleOf(passage.left) + middleOf(passage.right)) / 2};
    const auto tap = [&](Point from, Point to, Point corner) {
        Curve curve{{from}};
        curve.lineTo(corner);
        curve.lineTo(to);
        return curve;
    };
    for (const End& end : passage.left) {
        const Point from = pointOf(end, true);
        route.wires.push_back({passage.lane ? tap(from, junction, {laneX, from.y}) : sweep(from, junction, 0, 0),
                               end.card, noNode, stretch, true, false, trunkAt(3)});
    }
    for (const End& end : passage.right) {
        const Point to = pointOf(end, false);
        route.wires.push_back({passage.lane ? tap(junction, to, {laneX, to.y}) : sweep(junction, to, 0, tail), noNode,
                               end.card, stretch, false, true, trunkAt(0)});
    }
}

/// An edge inside one column, or from a card to itself, loops out to the right.
Wire loop(const View& view, const Layout& layout, const Bundle& bundle) {
    const Box& source = layout.cards[bundle.sources[0]];
    const Box& target = layout.cards[bundle.targets[0]];
    const double inward = target.y < source.y ? -13 : 13;
    const Point from{source.right(), source.middle() + inward};
    const Point to{target.right(), target.middle() - inward};
    Curve curve{{from}};
    curve.cubicTo({from.x + 34, from.y}, {to.x + 34, to.y}, {to.x + arrowRoom, to.y});
    curve.lineTo(to);
    return {curve, bundle.sources[0], bundle.targets[0], 2 * view.cards[bundle.sources[0]].column + 1};
}

} // namespace

std::vector<double> gutterWidths(const View& view, const Placement& placement) {
    std::vector<Passage> passages = findPassages(view, placement, [&](NodeId card) { return placement.cards[card]; });
    const std::vector<std::size_t> lanes = assignLanes(passages, view.columnCount);
    std::vector<double> widths(view.columnCount, 44);
    for (const Passage& passage : passages) {
        const bool hasJunction = passage.left.size() > 1 && passage.right.size() > 1;
        const double wanted = passage.lane ? std::min(60 + 6 * static_cast<double>(lanes[passage.column]), 420.0)
                                           : (hasJunction ? 56 : 36) + (passage.bottom - passage.top) * 0.16;
        widths[passage.column] = std::max(widths[passage.column], std::round(wanted));
    }
    return widths;
}

void routeBundles(const View& view, const Placement& placement, Layout& layout) {
    std::vector<Passage> passages =
        findPassages(view, placement, [&](NodeId card) { return layout.cards[card].middle(); });
    assignLanes(passages, view.columnCount);
    const Ports ports(view, passages);
    std::vector<Box> columns(view.columnCount);
    for (NodeId card = 0; card < view.cards.size(); ++card)
        columns[view.cards[card].column] = layout.cards[card];

    for (const Bundle& bundle : view.bundles) {
        const Span span = spanOf(view, bundle);
        layout.routes.push_back(
            {span.first == span.last ? std::vector{loop(view, layout, bundle)} : std::vector<Wire>(), span.backwards});
    }
    for (const Passage& passage : passages) {
        Route& route = layout.routes[passage.bundle];
        const Box& next = columns[passage.column + 1];
        routePassage(passage, ports, columns[passage.column].right(), next.x, route);
        if (const End& onward = passage.right.back(); onward.card == noNode) {
            route.wires.push_back({{{{next.x, onward.y}}}, noNode, noNode, 2 * passage.column + 2});
            route.wires.back().curve.lineTo({next.right(), onward.y});
        }
    }
    for (Route& route : layout.routes) {
        Curve corners;
        for (Wire& wire : route.wires) {
            const Box box = wire.bounds = wire.curve.bounds();
            corners.points.insert(corners.points.end(), {{box.x, box.y}, {box.right(), box.bottom()}});
        }
        route.bounds = corners.bounds();
    }
}

} // namespace rehearse
