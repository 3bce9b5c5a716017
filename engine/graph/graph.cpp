#include "engine/graph/graph.h"

#include "engine/graph/cycles.h"
#include "engine/graph/hubs.h"

namespace rehearse {
namespace {

std::size_t& counterOf(EdgeKinds kinds, EdgeCounts& counts) {
    const bool isImplicit = kinds.has(EdgeKind::Implicit);
    const bool isHandWritten =
        kinds.has(EdgeKind::Explicit) || kinds.has(EdgeKind::Notify) || kinds.has(EdgeKind::Attach);
    if (isImplicit && isHandWritten)
        return counts.both;
    if (isImplicit)
        return counts.implicitOnly;
    return isHandWritten ? counts.explicitOnly : counts.recordedOnly;
}

struct CountedNeeds {
    std::vector<Neighbour> needs{};
    EdgeCounts counts{};
};

CountedNeeds countNeeds(std::vector<Neighbour> needs) {
    EdgeCounts counts;
    for (const Neighbour need : needs)
        ++counterOf(need.kinds, counts);
    return {std::move(needs), counts};
}

/// A direct edge and one through a hub may be the same edge.
void addDirectEdge(Neighbour need, const std::vector<Neighbour>& behindHubs, EdgeCounts& counts) {
    const auto same = std::ranges::lower_bound(behindHubs, need.node, {}, &Neighbour::node);
    if (same != behindHubs.end() && same->node == need.node) {
        --counterOf(same->kinds, counts);
        need.kinds |= same->kinds;
    }
    ++counterOf(need.kinds, counts);
}

EdgeIndex indexEdges(const Model& model) {
    std::vector<KindedArc> drawn;
    for (const Link& link : model.links)
        if (link.isDrawn())
            drawn.push_back({link.from, link.to, link.kind});
    return {model.resourceCount(), model.nodeCount(), drawn};
}

Digraph indexDrawnLinks(const Model& model) {
    std::vector<Arc> linksOf;
    for (NodeId index = 0; index < model.links.size(); ++index)
        if (model.links[index].isDrawn())
            linksOf.push_back({model.links[index].from, index});
    return {model.nodeCount(), linksOf};
}

void sortIntoRounds(const Model& model, const Components& components, Graph& graph) {
    graph.roundOf = findLevels(graph.edges.order(), components, model.resourceCount());
    graph.roundOf.resize(model.resourceCount());
    for (const ResourceId id : model.resources.ids()) {
        if (!graph.hasRound(id)) {
            graph.blocked.push_back(id);
            continue;
        }
        const auto round = static_cast<std::size_t>(graph.roundOf[id]);
        if (round >= graph.rounds.size())
            graph.rounds.resize(round + 1);
        graph.rounds[round].push_back(id);
    }
}

} // namespace

EdgeCounts countEdges(const EdgeIndex& edges) {
    EdgeCounts counts;
    HubSummaries<CountedNeeds> behindHubs(edges, countNeeds);
    for (NodeId vertex = 0; vertex < edges.vertexCount(); ++vertex) {
        const CountedNeeds& shared = behindHubs.of(vertex);
        for (const auto kind :
             {&EdgeCounts::implicitOnly, &EdgeCounts::explicitOnly, &EdgeCounts::both, &EdgeCounts::recordedOnly})
            counts.*kind += shared.counts.*kind;
        for (const Neighbour need : edges.directNeedsOf(vertex))
            addDirectEdge(need, shared.needs, counts);
    }
    counts.all = counts.implicitOnly + counts.explicitOnly + counts.both + counts.recordedOnly;
    return counts;
}

std::size_t Graph::widestRound() const {
    std::size_t widest = 0;
    for (const std::vector<ResourceId>& round : rounds)
        widest = std::max(widest, round.size());
    return widest;
}

Graph analyse(const Model& model, Diagnostics& diagnostics) {
    Graph graph{.book = AddressBook(model.resources), .edges = indexEdges(model), .linksOf = indexDrawnLinks(model)};
    const Components components = findComponents(graph.edges.order());
    sortIntoRounds(model, components, graph);
    graph.cycles = findResourceCycles(model, graph.edges.order(), components);
    reportCycles(model, graph, diagnostics);
    return graph;
}

} // namespace rehearse
