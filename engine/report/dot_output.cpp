#include "engine/base/text.h"
#include "engine/report/graph_languages.h"
#include "engine/report/plain_graph.h"
#include "engine/report/summaries.h"
#include "engine/view/colours.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

constexpr std::string_view dotOpening = R"(// Arrows point the way time runs: from a dependency to what waits for it.
digraph rehearse {
  rankdir=LR;
  node [fontname="sans-serif", fontsize=11, style=filled];
  edge [arrowsize=0.7];
)";

std::string escapedForDot(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (c == '"' || c == '\\')
            escaped += '\\';
        escaped += c;
    }
    return escaped;
}

/// Graphviz reads at most 16,384 bytes in a string, and escapes make a name longer. The number keeps names apart.
std::string withinLimit(const std::string& name, NodeId node) {
    constexpr std::size_t longest = 1200;
    return name.size() <= longest ? name : fmt::format("{} ({})", shortened(name), node);
}

/// In a label, dot also reads entities.
std::string escapedForDotLabel(std::string_view text) {
    std::string escaped;
    for (const char c : escapedForDot(text)) {
        if (c == '&')
            escaped += "&amp;";
        else
            escaped += c;
    }
    return escaped;
}

std::string_view dotShapeOf(const Card& card) {
    if (card.fold)
        return "box3d";
    switch (card.family) {
    case Family::Network:
        return "folder";
    case Family::Machine:
        return "box";
    case Family::SecurityGroup:
        return "hexagon";
    case Family::Subnet:
        return "ellipse";
    case Family::LoadBalancer:
        return "diamond";
    case Family::Database:
        return "cylinder";
    case Family::Neutral:
        break;
    }
    return R"(box, style="rounded,filled")";
}

std::string_view dotStyleOf(const Bundle& bundle) {
    if (bundle.onCycle)
        return "bold";
    if (hasSolidLine(bundle))
        return "solid";
    if (bundle.kinds.has(EdgeKind::Explicit))
        return "dashed";
    return "dotted";
}

std::string dotColoursOf(const Bundle& bundle) {
    if (bundle.onCycle)
        return hexColour(cycleColour);
    std::vector<std::string> colours;
    for (const EdgeKind kind : bundle.kinds.list())
        colours.push_back(hexColour(colourOf(kind)));
    return join(colours, ":");
}

std::string dotAttributesOf(const Bundle& bundle) {
    std::string attributes = fmt::format(R"(color="{}", style={}, class="{}")", dotColoursOf(bundle),
                                         dotStyleOf(bundle), describeKinds(bundle.kinds));
    if (!bundle.kinds.orders())
        attributes += ", constraint=false";
    return attributes;
}

class DotWriter {
public:
    DotWriter(const Rehearsal& rehearsal, const View& view) : rehearsal_(rehearsal), view_(view) {}

    std::string write() {
        const std::vector<NodeId> nodes = plainNodesOf(view_);
        text_ = dotOpening;
        for (const NodeId node : nodes)
            writeNode(node);
        writeRanks(nodes);
        for (NodeId bundle = 0; bundle < view_.bundles.size(); ++bundle)
            writeBundle(bundle);
        text_ += "}\n";
        return std::move(text_);
    }

private:
    const Card& cardOf(NodeId node) const { return view_.cards[view_.nodes[node].card]; }

    std::string plainNameOf(NodeId node) const {
        if (node >= view_.nodes.size())
            return fmt::format("junction {}", node);
        const std::optional<Fold>& fold = cardOf(node).fold;
        if (!fold)
            return nameOf(rehearsal_, view_.nodes[node]);
        // At a glance several cards may have one key.
        if (fold->group.kind == Group::Kind::Alike || !fold->group.identity.empty())
            return nameOf(rehearsal_, view_.nodes[node]) + " and more";
        if (fold->parts > 1)
            return fmt::format("{} (part {})", fold->group.key, fold->part);
        return fold->group.key;
    }

    std::string quotedNameOf(NodeId node) const {
        return '"' + escapedForDot(withinLimit(plainNameOf(node), node)) + '"';
    }

    void writeNode(NodeId node) {
        const Card& card = cardOf(node);
        const std::string caption = escapedForDotLabel(withinLimit(card.caption, node));
        const std::string title = escapedForDotLabel(withinLimit(plainTitleOf(rehearsal_, view_, node), node));
        const std::string colour = hexColour(plainColourOf(rehearsal_, view_, node));
        const std::string attributes = fmt::format(R"(label="{}\n{}", shape={}, color="{}", fillcolor="{}{}")", caption,
                                                   title, dotShapeOf(card), colour, colour, fillAlpha);
        text_ += fmt::format("  {} [{}];\n", quotedNameOf(node), attributes);
    }

    /// Keeps the columns, but for those of what is blocked.
    void writeRanks(const std::vector<NodeId>& nodes) {
        std::vector<std::string> ranks(view_.firstBlockedColumn);
        for (const NodeId node : nodes) {
            const std::size_t column = cardOf(node).column;
            if (column < ranks.size())
                ranks[column] += fmt::format(" {};", quotedNameOf(node));
        }
        for (const std::string& rank : ranks)
            text_ += fmt::format("  {{ rank=same;{} }}\n", rank);
    }

    void writeBundle(NodeId bundle) {
        const PlainArrows plain = plainArrowsOf(view_, bundle);
        if (plain.junction)
            text_ += fmt::format("  {} [shape=point];\n", quotedNameOf(*plain.junction));
        const std::string attributes = dotAttributesOf(view_.bundles[bundle]);
        for (const Arc arrow : plain.arrows)
            text_ += fmt::format("  {} -> {} [{}];\n", quotedNameOf(arrow.from), quotedNameOf(arrow.to), attributes);
    }

    const Rehearsal& rehearsal_;
    const View& view_;
    std::string text_;
};

} // namespace

std::string toDot(const Rehearsal& rehearsal, const View& view) {
    return DotWriter(rehearsal, view).write();
}

} // namespace rehearse
