#include "engine/share/explanations.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/edge_wording.h"
#include "engine/share/without_values.h"
#include "engine/view/cards.h"
#include "engine/view/cone.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

/// Of a card that stands for several resources.
Explanation explainCard(const Sharing& sharing, const View& view, CardId id) {
    constexpr std::size_t mostListed = 40;
    const Card& card = view.cards[id];
    Explanation explanation{.card = id};
    std::vector<Explanation::Line>& lines = explanation.lines;
    lines.push_back({"title", card.fold ? card.fold->group.title() : card.caption});
    lines.push_back({"muted", view.describeCount(card.nodes.size())});
    if (card.fold)
        lines.push_back({"muted", describeRounds(*card.fold)});
    lines.push_back({"plain", card.reason});
    lines.push_back({"section", "In here"});

    std::vector<NodeId> nodes = card.nodes;
    const auto changeOf = [&](NodeId node) -> const Change& {
        return sharing.rehearsal.changeOf(view.nodes[node].resource);
    };
    std::stable_partition(nodes.begin(), nodes.end(), [&](NodeId node) { return changeOf(node).isItem(); });
    std::stable_partition(nodes.begin(), nodes.end(), [&](NodeId node) { return changeOf(node).destroys(); });
    for (const NodeId node : std::span(nodes).first(std::min(nodes.size(), mostListed))) {
        const std::string name =
            fmt::format("{} {}", changeOf(node).glyph(), nameOf(sharing.rehearsal, view.nodes[node]));
        lines.push_back({"name", std::string(trimmed(name)), view.nodes[node].resource});
    }
    if (nodes.size() > mostListed)
        lines.push_back(
            {"muted", fmt::format("And {} more, which the search finds.", groupedDigits(nodes.size() - mostListed))});
    return explanation;
}

Explanation explainLine(const Sharing& sharing, const View& view, Arc edge) {
    const Rehearsal& rehearsal = sharing.rehearsal;
    const ViewNode& waiting = view.nodes[edge.from];
    const ViewNode& needed = view.nodes[edge.to];
    const EdgeAccount account = accountForEdge(rehearsal, view, waiting, needed);
    std::vector<Explanation::Line> lines{{"title", "Why this edge exists"},
                                         {"name", nameOf(rehearsal, waiting), waiting.resource},
                                         {"muted", "waits for"},
                                         {"name", nameOf(rehearsal, needed), needed.resource},
                                         {"muted", account.turned}};
    for (const EdgeAccount::Part& part : account.parts) {
        lines.push_back({"section", part.title});
        lines.push_back({"plain", part.sentence});
        for (const Origin& step : part.steps) {
            lines.push_back({"code", sharing.showsValues ? step.text : originWithoutValues(*rehearsal.loaded, step)});
            if (step.where)
                lines.push_back({"muted", placeWithoutFolder(rehearsal.loaded->sources, *step.where)});
        }
    }
    return {.lines = std::move(lines)};
}

/// Enough of a bundle's edges to cover its lines: each end, with the first at the other end.
std::vector<Explanations::Edge> edgesCovering(const View& view, NodeId id) {
    constexpr std::size_t mostEnds = 60;
    const Bundle& bundle = view.bundles[id];
    std::vector<Explanations::Edge> edges;
    for (std::size_t end = 0; end < std::min(bundle.targets.size(), mostEnds); ++end)
        edges.push_back({id, bundle.sources[0], bundle.targets[end]});
    for (std::size_t end = 1; end < std::min(bundle.sources.size(), mostEnds); ++end)
        edges.push_back({id, bundle.sources[end], bundle.targets[0]});
    return edges;
}

} // namespace

Explanations explainPicture(const Sharing& sharing, const View& view) {
    // Past this, lines lie too close to be told apart by a click.
    constexpr std::size_t mostEdges = 1500;
    Explanations explanations{.all = explainResources(sharing, view)};
    for (const CardId id : view.cards.ids()) {
        const std::vector<NodeId>& nodes = view.cards[id].nodes;
        if (nodes.size() == 1) {
            explanations.ofCard.push_back(view.nodes[nodes[0]].resource);
        } else {
            explanations.ofCard.push_back(explanations.all.size());
            explanations.all.push_back(explainCard(sharing, view, id));
        }
    }
    for (NodeId bundle = 0; bundle < view.bundles.size() && explanations.edges.size() < mostEdges; ++bundle)
        for (Explanations::Edge edge : edgesCovering(view, bundle)) {
            edge.explanation = explanations.all.size();
            explanations.edges.push_back(edge);
            explanations.all.push_back(explainLine(sharing, view, edgeBetween(view, edge.source, edge.target)));
        }
    return explanations;
}

} // namespace rehearse
