#include "engine/view/view.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <fmt/core.h>
#include <map>
#include <set>

namespace rehearse {
namespace {

// Up to here every edge is drawn: a redundant hand-written edge is just what people come to see.
constexpr std::size_t mostWithEveryEdge = 150;

void addResourceNodes(const Rehearsal& rehearsal, View& view) {
    for (NodeId id = 0; id < rehearsal.model().resourceCount(); ++id) {
        const Resource& resource = rehearsal.model().resources[id];
        const std::optional<std::uint32_t> count = resource.declaration().count;
        view.nodes.push_back(
            {id, noNode,
             printable(resource.name) + (count && (resource.after || *count > 0) ? fmt::format(" ×{}", *count) : "")});
    }
    view.edges = rehearsal.graph().edges;
}

void addOperationNodes(const Rehearsal& rehearsal, View& view) {
    for (OperationId id = 0; id < rehearsal.operations.count(); ++id) {
        const Operation& operation = rehearsal.operations.list[id];
        const Resource& resource = rehearsal.model().resources[operation.resource];
        const std::size_t afterAddress = nameOf(operation.verb).size() + 1 + resource.address.size();
        view.nodes.push_back({operation.resource, id, printable(resource.name + operation.id.substr(afterAddress))});
    }
    // The rules of destroys imply far more pairs than they need; only the direct ones explain anything.
    view.edges = rehearsal.operations.edges().reduced();
}

/// What has no round goes after the last one, in the order that most of its edges have.
std::vector<std::size_t> assignColumns(View& view) {
    const Digraph& order = view.edges.order();
    const NodeId count = countOf(view.nodes);
    const Components components = findComponents(order);
    std::vector<int> levels = findLevels(order, components, count);
    const int rounds = count == 0 ? 0 : *std::max_element(levels.begin(), levels.begin() + count) + 1;
    for (const NodeId node : components.order)
        if (levels[node] < 0) {
            int level = rounds;
            for (const NodeId need : order.next(node))
                level = std::max(level, levels[need] + (need < count ? 1 : 0));
            levels[node] = level;
        }
    view.firstBlockedColumn = static_cast<std::size_t>(rounds);
    std::vector<std::size_t> columns(levels.begin(), levels.begin() + count);
    view.columnCount = columns.empty() ? 0 : std::ranges::max(columns) + 1;
    return columns;
}

/// The requirements that nothing orders, as edges of their own kinds.
std::vector<KindedArc> unstatedEdges(const Rehearsal& rehearsal, const View& view) {
    std::vector<KindedArc> edges;
    for (const Requirement& requirement : rehearsal.loaded->requirements.list)
        if (requirement.status != Requirement::Status::Ordered && !view.showsOperations)
            edges.push_back({requirement.from, requirement.to,
                             requirement.status == Requirement::Status::Race ? EdgeKind::Race : EdgeKind::Lucky});
    return edges;
}

void dealCards(const Rehearsal& rehearsal, const EdgeIndex& drawn, View& view) {
    const std::vector<std::size_t> columns = assignColumns(view);
    std::vector<std::vector<std::pair<NodeId, EdgeKinds>>> neighbours(drawn.order().size());
    for (NodeId node = 0; node < drawn.order().size(); ++node)
        for (const Neighbour need : drawn.entriesOf(node)) {
            neighbours[node].emplace_back(2 * need.node, need.kinds);
            neighbours[need.node].emplace_back(2 * node + 1, need.kinds);
        }
    for (const KindedArc& edge : view.unstated) {
        neighbours[edge.from].emplace_back(2 * edge.to, edge.kinds);
        neighbours[edge.to].emplace_back(2 * edge.from + 1, edge.kinds);
    }
    std::map<std::tuple<std::string_view, std::string_view, std::string, std::size_t,
                        std::vector<std::pair<NodeId, EdgeKinds>>>,
             NodeId>
        twins;
    for (NodeId id = 0; id < view.nodes.size(); ++id) {
        ViewNode& node = view.nodes[id];
        const Resource& resource = rehearsal.model().resources[node.resource];
        std::string caption = (resource.isData ? "data." : "") + printable(resource.type);
        if (node.operation != noNode) {
            const Verb verb = rehearsal.operations.list[node.operation].verb;
            caption = verb == Verb::Add      ? "add to the pool"
                      : verb == Verb::Remove ? "remove from the pool"
                                             : fmt::format("{} {}", nameOf(verb), caption);
        }
        const bool inCaption =
            rehearsal.model().traits.isCatalog; // Before a title that is a path, a class would read as part of it.
        if (inCaption && !resource.module.empty())
            caption += " in " + printable(resource.module);
        std::ranges::sort(neighbours[id]);
        node.card = twins
                        .try_emplace({resource.block, resource.module, caption, columns[id], std::move(neighbours[id])},
                                     countOf(view.cards))
                        .first->second;
        if (node.card == view.cards.size())
            view.cards.push_back(
                {{}, std::move(caption), inCaption ? "" : placeOf(resource), familyOf(resource.type), columns[id]});
        view.cards[node.card].nodes.push_back(id);
    }
}

void bundleEdges(const EdgeIndex& drawn, const std::set<Arc>& cycleEdges, View& view) {
    using Style = std::pair<EdgeKinds, bool>;
    std::map<std::pair<NodeId, Style>, std::vector<NodeId>> targetsOf;
    std::map<std::pair<NodeId, EdgeKinds>, std::vector<NodeId>> waitingAtHub;
    std::set<std::tuple<NodeId, NodeId, Style>> against;
    for (NodeId card = 0; card < view.cards.size(); ++card) {
        const NodeId first = view.cards[card].nodes[0];
        const bool opensHubs =
            view.nodes.size() <= mostWithEveryEdge || view.cards[card].column >= view.firstBlockedColumn;
        for (const Neighbour need : opensHubs ? drawn.needsOf(first) : drawn.entriesOf(first)) {
            const Style style{need.kinds, cycleEdges.contains({first, need.node})};
            if (need.node >= view.nodes.size())
                waitingAtHub[{need.node, need.kinds}].push_back(card);
            else if (const NodeId source = view.nodes[need.node].card;
                     view.cards[source].column < view.cards[card].column)
                targetsOf[{source, style}].push_back(card);
            else
                against.emplace(source, card, style);
        }
    }
    for (const KindedArc& edge : view.unstated)
        against.emplace(view.nodes[edge.to].card, view.nodes[edge.from].card, Style{edge.kinds, false});
    std::map<std::pair<Style, std::vector<NodeId>>, std::vector<NodeId>> sourcesOf;
    for (auto& [from, targets] : targetsOf) {
        sortUnique(targets);
        sourcesOf[{from.second, std::move(targets)}].push_back(from.first);
    }
    for (const auto& [hub, targets] : waitingAtHub) {
        std::map<EdgeKinds, std::vector<NodeId>> byKind;
        for (const Neighbour need : drawn.needsOf(hub.first))
            byKind[hub.second.then(need.kinds)].push_back(view.nodes[need.node].card);
        for (const auto& [kinds, sources] : byKind)
            append(sourcesOf[{{kinds, false}, targets}], sources);
    }
    for (auto& [to, sources] : sourcesOf) {
        sortUnique(sources);
        view.bundles.push_back({std::move(sources), to.second, to.first.first, to.first.second});
    }
    for (const auto& [source, target, style] : against)
        view.bundles.push_back({{source}, {target}, style.first, style.second});
}

} // namespace

std::vector<EdgeKinds> View::kinds() const {
    std::vector<EdgeKinds> used;
    for (const Bundle& bundle : bundles)
        if (!bundle.onCycle)
            used.push_back(bundle.kinds);
    sortUnique(used);
    return used;
}

bool View::hasCycle() const {
    return std::ranges::any_of(bundles, &Bundle::onCycle);
}

bool View::hasShapeOf(const View& other) const {
    return cards == other.cards && bundles == other.bundles &&
           std::ranges::equal(nodes, other.nodes, {}, &ViewNode::title, &ViewNode::title);
}

View makeView(const Rehearsal& rehearsal, const ViewOptions& options) {
    View view{.showsOperations = options.operations && rehearsal.operations.count() > 0};
    view.showsOperations ? addOperationNodes(rehearsal, view) : addResourceNodes(rehearsal, view);

    view.unstated = unstatedEdges(rehearsal, view);
    std::set<Arc> cycleEdges;
    for (const std::vector<NodeId>& cycle : rehearsal.graph().cycles)
        for (std::size_t i = 0; i < cycle.size(); ++i)
            cycleEdges.insert({cycle[i], cycle[(i + 1) % cycle.size()]});

    std::optional<EdgeIndex> reduced;
    if (view.nodes.size() > mostWithEveryEdge && !view.showsOperations) {
        reduced = view.edges.reduced();
        view.edgesLeftOut = countEdges(view.edges).all - countEdges(*reduced).all;
    }
    dealCards(rehearsal, reduced ? *reduced : view.edges, view);
    bundleEdges(reduced ? *reduced : view.edges, cycleEdges, view);
    return view;
}

const std::string& nameOf(const Rehearsal& rehearsal, const ViewNode& node) {
    return node.operation == noNode ? rehearsal.model().nameOf(node.resource)
                                    : rehearsal.operations.list[node.operation].id;
}

std::string placeOf(const Resource& resource) {
    std::string place = '.' + resource.module;
    for (std::size_t at = 0; (at = place.find(".module.", at)) != std::string::npos;)
        place.erase(at, 7)[at] = '/';
    return printable(place.substr(1));
}

Cone coneOfEdge(const View& view, NodeId from, NodeId to) {
    Cone cone{std::vector<bool>(view.nodes.size()), std::vector<bool>(view.nodes.size())};
    cone.downstream[from] = cone.upstream[to] = true;
    return cone;
}

std::vector<std::string> columnTitles(const Rehearsal& rehearsal, const View& view) {
    const auto runsInItsColumn = [&](const ViewNode& node) {
        return std::ranges::all_of(node.operation == noNode ? rehearsal.operations.ofResource.next(node.resource)
                                                            : std::span(&node.operation, 1),
                                   [&](OperationId id) {
                                       return id >= rehearsal.trace.runs.size() || !rehearsal.trace.runs[id].ran() ||
                                              static_cast<std::size_t>(rehearsal.trace.runs[id].round) ==
                                                  view.cards[node.card].column;
                                   });
    };
    const std::string_view word = std::ranges::all_of(view.nodes, runsInItsColumn) ? "Round" : "Depth";
    std::vector<std::string> titles;
    for (std::size_t column = 0; column < view.columnCount; ++column)
        titles.push_back(column < view.firstBlockedColumn ? fmt::format("{} {}", word, column) : "Blocked");
    return titles;
}

Cone coneOf(const View& view, const std::vector<NodeId>& chosen) {
    Cone cone{reachedFrom(view.edges.order(), chosen), reachedFrom(view.edges.order().reversed(), chosen)};
    for (const NodeId node : chosen) {
        cone.upstream[node] = cone.downstream[node] = true;
        for (const Neighbour attached : view.edges.needsOf(node))
            cone.upstream[attached.node] = true;
        for (const Neighbour attached : view.edges.dependentsOf(node))
            cone.downstream[attached.node] = true;
    }
    for (const KindedArc& edge : view.unstated) {
        cone.upstream[edge.to] = cone.upstream[edge.to] || has(chosen, edge.from);
        cone.downstream[edge.from] = cone.downstream[edge.from] || has(chosen, edge.to);
    }
    return cone;
}

} // namespace rehearse
