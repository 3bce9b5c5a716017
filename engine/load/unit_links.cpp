#include "engine/load/unit_links.h"

namespace rehearse {
namespace {

struct UnitEnds {
    NodeId start = noNode;
    NodeId end = noNode;
    bool isEmpty = true;
};

/// By node: whether it is drawn as waiting for some resource; or, reversed, as awaited by one.
std::vector<bool> findWaiting(const Model& model, bool isReversed) {
    std::vector<Arc> toWaiting;
    std::vector<NodeId> starts;
    for (const Link& link : model.links) {
        const Arc arc = isReversed ? Arc{link.from, link.to} : Arc{link.to, link.from};
        if (!link.isDrawn())
            continue;
        toWaiting.push_back(arc);
        if (model.isResource(arc.from))
            starts.push_back(arc.to);
    }
    return reachedFrom({model.nodeCount(), toWaiting}, starts);
}

} // namespace

void linkUnits(const std::vector<Side>& sides, SideOrder order, Model& whole) {
    whole.traits.hasUnits = true;
    whole.traits.canBeEvaluated = false;
    const std::vector<bool> waitsInside = findWaiting(whole, false);
    const std::vector<bool> isAwaitedInside = findWaiting(whole, true);

    std::map<std::string_view, UnitEnds> endsOf;
    for (const Side& side : sides)
        endsOf[side.name] = {whole.addJunction(), whole.addJunction()};
    for (const ResourceId id : whole.resources.ids()) {
        UnitEnds& ends = endsOf.at(whole.resources[id].side);
        ends.isEmpty = false;
        if (!waitsInside[id])
            whole.links.push_back({id, ends.start});
        if (!isAwaitedInside[id])
            whole.links.push_back({ends.end, id});
    }
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const UnitEnds& ends = endsOf.at(sides[index].name);
        if (ends.isEmpty)
            whole.links.push_back({ends.end, ends.start});
        for (const Side::Need& need : sides[index].needs) {
            const OriginId origin = whole.addOrigin(need.origin.text, need.origin.where);
            whole.links.push_back({ends.start, endsOf.at(sides[need.side].name).end, need.kind, origin});
            if (order == SideOrder::Forwards)
                whole.roots[index].waitsFor.push_back(need.side);
            else
                whole.roots[need.side].waitsFor.push_back(index);
        }
    }
}

} // namespace rehearse
