#include "engine/layout/hit_test.h"

#include "engine/view/cone.h"

#include <algorithm>

namespace rehearse {

Hit hitTest(const View& view, const Layout& layout, Point point, double reach, const std::set<EdgeKinds>& hidden) {
    for (NodeId node = 0; node < layout.nodes.size(); ++node)
        if (layout.nodes[node].contains(point))
            return {node};
    std::optional<Arc> cards;
    for (NodeId id = 0; id < view.bundles.size(); ++id) {
        const Bundle& bundle = view.bundles[id];
        const Route& route = layout.routes[id];
        if (!route.bounds.grown(reach).contains(point) || (hidden.contains(bundle.kinds) && !bundle.onCycle))
            continue;
        for (const Wire& wire : route.wires) {
            const double distance =
                wire.bounds.grown(reach).contains(point) ? distanceTo(wire.curve.flattened(), point) : reach;
            if (distance >= reach)
                continue;
            reach = distance;
            // The outermost cards of the bundle are the ones that every stretch of it serves.
            const auto column = [&](NodeId card) { return view.cards[card].column; };
            const NodeId source =
                wire.left != noNode && !route.backwards ? wire.left : std::ranges::min(bundle.sources, {}, column);
            const NodeId target =
                wire.right != noNode && !route.backwards ? wire.right : std::ranges::max(bundle.targets, {}, column);
            cards = {target, source};
        }
    }
    const Arc edge = cards ? edgeBetween(view, cards->to, cards->from) : Arc{noNode, noNode};
    return {edge.from, edge.to};
}

} // namespace rehearse
