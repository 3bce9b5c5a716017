#include "engine/layout/strands.h"

#include <algorithm>
#include <set>

namespace rehearse {
namespace {

Strand::Tip tipOf(const View& view, const Route& route, const Wire& wire) {
    if (route.backwards && wire.left != noNode)
        return Strand::Tip::ArrowAtStart;
    if (route.backwards || wire.right == noNode)
        return wire.endsAtJunction ? Strand::Tip::Junction : Strand::Tip::None;
    const bool loops = wire.left != noNode && view.cards[wire.left].column == view.cards[wire.right].column;
    return loops ? Strand::Tip::ArrowTurnedBack : Strand::Tip::ArrowAtEnd;
}

class Gatherer {
public:
    explicit Gatherer(const Box& area) : area_(area) {}

    void add(const Wire& wire, Strand::Tip tip) {
        if (!wire.trunk)
            return strands_.push_back({wire.curve, tip});
        const std::span<const Point> points = wire.curve.points;
        const Point from = points[*wire.trunk];
        const Point to = points[*wire.trunk + 3];
        const bool tipsHead = tip == Strand::Tip::ArrowAtStart;
        addTap(points.first(*wire.trunk + 1), tipsHead ? tip : Strand::Tip::None);
        addTap(points.subspan(*wire.trunk + 3), tipsHead ? Strand::Tip::None : tip);
        // The wires of a trunk all meet at one height, so those that rise cover one stretch, as do those that fall.
        auto& [top, bottom] = trunks_.try_emplace({from.x, from.y < to.y}, from.y, from.y).first->second;
        top = std::min({top, from.y, to.y});
        bottom = std::max({bottom, from.y, to.y});
    }

    std::vector<Strand> finish() {
        for (const auto& [lane, extent] : trunks_) {
            strands_.push_back({{{{lane.first, extent.first}}}});
            strands_.back().curve.lineTo({lane.first, extent.second});
        }
        return std::move(strands_);
    }

private:
    void addTap(std::span<const Point> points, Strand::Tip tip) {
        const Point first = points.front();
        const Point last = points.back();
        const Box bounds{first.x, std::min(first.y, last.y), last.x - first.x, std::abs(last.y - first.y)};
        if (bounds.meets(area_) && (points.size() > 1 || tip != Strand::Tip::None) &&
            taps_.insert({first.x, first.y, last.y}).second)
            strands_.push_back({{{points.begin(), points.end()}}, tip});
    }

    Box area_;
    std::vector<Strand> strands_;
    std::set<std::tuple<double, double, double>> taps_;
    std::map<std::pair<double, bool>, std::pair<double, double>> trunks_;
};

} // namespace

std::vector<Strand> strandsOf(const View& view, const Layout& layout, NodeId bundle, const Box& area,
                              const WireFilter* filter) {
    Gatherer gatherer(area);
    for (const Wire& wire : layout.routes[bundle].wires)
        if (wire.bounds.meets(area) && (!filter || filter->passes(wire)))
            gatherer.add(wire, tipOf(view, layout.routes[bundle], wire));
    return gatherer.finish();
}

Strand strandBetween(const Box& source, const Box& target) {
    constexpr double belowThePorts = 15;
    const Point from{source.right(), source.middle() + belowThePorts};
    const Point to{target.x, target.middle() + belowThePorts};
    const double pull = std::max(std::abs(to.x - from.x) / 2, 40.0);
    Curve curve{{from}};
    curve.cubicTo({from.x + pull, from.y}, {to.x - pull, to.y}, to);
    return {curve, Strand::Tip::ArrowAtEnd};
}

} // namespace rehearse
