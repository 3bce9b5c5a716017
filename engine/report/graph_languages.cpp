#include "engine/report/graph_languages.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/headline.h"
#include "engine/view/cards.h"
#include "engine/view/colours.h"

#include <fmt/format.h>
#include <functional>
#include <utility>

namespace rehearse {
namespace {

// Beyond this many pairs, a bundle's edges meet in one point.
constexpr std::size_t mostPairs = 400;

struct Shape {
    std::string_view dot, mermaidOpen, mermaidClose;
};

const Shape& shapeOf(Family family) {
    static constexpr Shape shapes[] = {{"box, style=\"rounded,filled\"", "(", ")"},
                                       {"folder", "[[", "]]"},
                                       {"box", "[", "]"},
                                       {"hexagon", "{{", "}}"},
                                       {"ellipse", "([", "])"},
                                       {"diamond", "{", "}"},
                                       {"cylinder", "[(", ")]"}};
    return shapes[static_cast<std::size_t>(family)];
}

std::string titleOf(const Rehearsal& rehearsal, const View& view, const ViewNode& node) {
    const Card& card = view.cards[node.card];
    const std::string glyph =
        card.fold ? describeActions(*card.fold)
                  : std::string(node.operation == noNode ? rehearsal.changeOf(node.resource).glyph() : "");
    return fmt::format("{}{}{}{}{}", glyph, glyph.empty() ? "" : " ", card.place, card.place.empty() ? "" : "/",
                       card.fold ? card.fold->group.name : node.title);
}

/// Each row of a card is a node of its own. For a fold, its first node stands for all.
std::span<const NodeId> nodesOf(const Card& card) {
    return std::span(card.nodes).first(card.fold ? 1 : card.nodes.size());
}

std::vector<NodeId> drawnNodes(const View& view) {
    std::vector<NodeId> nodes;
    for (const Card& card : view.cards)
        append(nodes, nodesOf(card));
    std::ranges::sort(nodes);
    return nodes;
}

/// Calls `edge` with two nodes. A number past the last node is the point in which that bundle's edges meet.
void forEachEdge(const View& view, const std::function<void(NodeId point)>& point,
                 const std::function<void(NodeId, NodeId, const Bundle&)>& edge) {
    for (NodeId id = 0; id < view.bundles.size(); ++id) {
        const Bundle& bundle = view.bundles[id];
        const auto nodesIn = [&](const std::vector<NodeId>& cards) {
            std::vector<NodeId> nodes;
            for (const NodeId card : cards)
                append(nodes, nodesOf(view.cards[card]));
            return nodes;
        };
        std::vector<NodeId> sources = nodesIn(bundle.sources);
        const std::vector<NodeId> targets = nodesIn(bundle.targets);
        if (sources.size() > 1 && targets.size() > 1 && sources.size() * targets.size() > mostPairs) {
            const NodeId middle = countOf(view.nodes) + id;
            point(middle);
            for (const NodeId source : std::exchange(sources, {middle}))
                edge(source, middle, bundle);
        }
        for (const NodeId source : sources)
            for (const NodeId target : targets)
                edge(source, target, bundle);
    }
}

std::string escapedForDot(std::string_view text, bool isLabel) {
    std::string escaped;
    for (const char c : printable(text))
        escaped += c == '"' ? "\\\"" : c == '\\' ? "\\\\" : c == '&' && isLabel ? "&amp;" : std::string(1, c);
    return escaped;
}

std::string escapedForMermaid(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text))
        escaped += contains("\"#&<>`%\\|*", {&c, 1}) ? fmt::format("#{};", static_cast<int>(c)) : std::string(1, c);
    return escaped;
}

std::string hex(std::uint32_t colour) {
    return fmt::format("#{:06x}", colour);
}

} // namespace

std::string toDot(const Rehearsal& rehearsal, const View& view) {
    std::string text = "// Arrows point the way time runs: from a dependency to what waits for it.\ndigraph rehearse "
                       "{\n  rankdir=LR;\n"
                       "  node [fontname=\"sans-serif\", fontsize=11, style=filled];\n  edge [arrowsize=0.7];\n";
    const auto name = [&](NodeId node) {
        if (node >= view.nodes.size())
            return fmt::format("junction {}", node);
        const std::optional<Fold>& fold = view.cards[view.nodes[node].card].fold;
        return escapedForDot(!fold ? nameOf(rehearsal, view.nodes[node])
                                   : fold->group.key + (fold->parts > 1 ? fmt::format(" (part {})", fold->part) : ""),
                             false);
    };
    std::vector<std::string> ranks(view.firstBlockedColumn);
    for (const NodeId id : drawnNodes(view)) {
        const Card& card = view.cards[view.nodes[id].card];
        text += fmt::format(
            "  \"{}\" [label=\"{}\\n{}\", shape={}, color=\"{}\", fillcolor=\"{}26\"];\n", name(id),
            escapedForDot(card.caption, true), escapedForDot(titleOf(rehearsal, view, view.nodes[id]), true),
            card.fold ? "box3d" : shapeOf(card.family).dot, hex(colourOf(card.family)), hex(colourOf(card.family)));
        if (card.column < ranks.size())
            ranks[card.column] += fmt::format(" \"{}\";", name(id));
    }
    for (const std::string& rank : ranks)
        text += fmt::format("  {{ rank=same;{} }}\n", rank);
    forEachEdge(
        view, [&](NodeId point) { text += fmt::format("  \"{}\" [shape=point];\n", name(point)); },
        [&](NodeId from, NodeId to, const Bundle& bundle) {
            std::vector<std::string> colours;
            for (const EdgeKind kind : bundle.kinds.list())
                colours.push_back(hex(colourOf(kind)));
            const std::string_view style = bundle.onCycle                                 ? "bold"
                                           : dashesOf(bundle.kinds.list().back()).empty() ? "solid"
                                           : bundle.kinds.has(EdgeKind::Explicit)         ? "dashed"
                                                                                          : "dotted";
            text += fmt::format("  \"{}\" -> \"{}\" [color=\"{}\", style={}, class=\"{}\"{}];\n", name(from), name(to),
                                bundle.onCycle ? hex(cycleColour) : join(colours, ":"), style,
                                describeKinds(bundle.kinds), bundle.kinds.orders() ? "" : ", constraint=false");
        });
    return text + "}\n";
}

std::string toMermaid(const Rehearsal& rehearsal, const View& view) {
    std::string text = "flowchart LR\n";
    for (const NodeId id : drawnNodes(view)) {
        const Card& card = view.cards[view.nodes[id].card];
        text += fmt::format(
            "  n{}{}\"{}<br/>{}\"{}\n  style n{} stroke:{},fill:{}26\n", id, shapeOf(card.family).mermaidOpen,
            escapedForMermaid(card.caption), escapedForMermaid(titleOf(rehearsal, view, view.nodes[id])),
            shapeOf(card.family).mermaidClose, id, hex(colourOf(card.family)), hex(colourOf(card.family)));
    }
    std::map<std::uint32_t, std::vector<std::string>> linksByColour;
    std::size_t links = 0;
    forEachEdge(
        view, [&](NodeId point) { text += fmt::format("  n{}((\" \"))\n", point); },
        [&](NodeId from, NodeId to, const Bundle& bundle) {
            const std::string label = bundle.kinds == EdgeKind::Implicit || bundle.kinds == EdgeKind::Sequence
                                          ? ""
                                          : fmt::format("|{}|", describeKinds(bundle.kinds));
            text += fmt::format("  n{} {}{} n{}\n", from,
                                bundle.onCycle                                 ? "==>"
                                : dashesOf(bundle.kinds.list().back()).empty() ? "-->"
                                                                               : "-.->",
                                label, to);
            linksByColour[bundle.onCycle ? cycleColour : colourOf(bundle.kinds.list().back())].push_back(
                std::to_string(links++));
        });
    for (const auto& [colour, indices] : linksByColour)
        text += fmt::format("  linkStyle {} stroke:{}\n", join(indices, ","), hex(colour));
    return text;
}

} // namespace rehearse
