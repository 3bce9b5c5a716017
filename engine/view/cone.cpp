#include "engine/view/cone.h"

#include "engine/base/containers.h"

namespace rehearse {
namespace {

void markCard(const View& view, NodeId node, std::vector<bool>& cards) {
    if (view.nodes[node].card != noNode)
        cards[view.nodes[node].card] = true;
}

Cone emptyCone(const View& view) {
    const std::vector<bool> none(view.cards.size());
    return {none, none, none};
}

void addLeftOut(const View& view, const std::vector<NodeId>& chosen, bool toNeeds, Cone& cone) {
    std::vector<bool> isJoined = cone.chosen;
    for (const Bundle& bundle : view.bundles)
        if (std::ranges::any_of(toNeeds ? bundle.targets : bundle.sources,
                                [&](NodeId card) { return cone.chosen[card]; }))
            for (const NodeId card : toNeeds ? bundle.sources : bundle.targets)
                isJoined[card] = true;
    std::map<Arc, EdgeKinds> edges;
    for (const NodeId node : chosen)
        for (const Neighbour other : toNeeds ? view.shownEdges().needsOf(node) : view.shownEdges().dependentsOf(node))
            if (const NodeId own = view.nodes[node].card, card = view.nodes[other.node].card; !isJoined[card])
                edges[toNeeds ? Arc{own, card} : Arc{card, own}] |= other.kinds;
    for (const auto& [arc, kinds] : edges)
        cone.leftOut.push_back({arc.from, arc.to, kinds});
}

} // namespace

std::optional<Cone> coneOf(const View& view, const std::vector<NodeId>& chosen) {
    if (std::ranges::all_of(chosen, [&](NodeId node) { return view.nodes[node].card == noNode; }))
        return std::nullopt;
    Cone cone = emptyCone(view);
    for (const NodeId node : chosen)
        markCard(view, node, cone.chosen);
    for (const bool toNeeds : {true, false}) {
        std::vector<bool>& side = (toNeeds ? cone.upstream : cone.downstream) = cone.chosen;
        const std::vector<bool> reached =
            reachedFrom(toNeeds ? view.edges.order() : view.edges.order().reversed(), chosen);
        for (NodeId node = 0; node < view.nodes.size(); ++node)
            if (reached[node])
                markCard(view, node, side);
        for (const NodeId node : chosen)
            for (const Neighbour attached : toNeeds ? view.edges.entriesOf(node) : view.edges.entriesTo(node))
                if (attached.node < view.nodes.size())
                    markCard(view, attached.node, side);
        for (const KindedArc& edge : view.unstated)
            if (has(chosen, toNeeds ? edge.from : edge.to))
                markCard(view, toNeeds ? edge.to : edge.from, side);
        if (view.edgesLeftOut > 0)
            addLeftOut(view, chosen, toNeeds, cone);
    }
    return cone;
}

std::optional<Cone> coneOfEdge(const View& view, NodeId from, NodeId to) {
    if (view.nodes[from].card == noNode || view.nodes[to].card == noNode)
        return std::nullopt;
    Cone cone = emptyCone(view);
    markCard(view, from, cone.chosen);
    markCard(view, from, cone.downstream);
    markCard(view, to, cone.upstream);
    return cone;
}

Arc edgeBetween(const View& view, NodeId sourceCard, NodeId targetCard) {
    for (const NodeId node : view.cards[targetCard].nodes)
        for (const Neighbour need : view.shownEdges().needsOf(node))
            if (view.nodes[need.node].card == sourceCard)
                return {node, need.node};
    for (const KindedArc& edge : view.unstated)
        if (view.nodes[edge.from].card == targetCard && view.nodes[edge.to].card == sourceCard)
            return {edge.from, edge.to};
    return {view.cards[targetCard].nodes[0], view.cards[sourceCard].nodes[0]};
}

} // namespace rehearse
