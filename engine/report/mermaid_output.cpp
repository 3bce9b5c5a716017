#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/graph_languages.h"
#include "engine/report/plain_graph.h"
#include "engine/report/summaries.h"
#include "engine/view/colours.h"

#include <fmt/format.h>
#include <map>

namespace rehearse {
namespace {

// Its labels are Markdown too, with links, and with formulas between dollar signs.
constexpr std::string_view specialInMermaid = "\"#&<>`%\\|*($@";

std::string escapedForMermaid(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (has(specialInMermaid, c))
            escaped += fmt::format("#{};", static_cast<int>(c));
        else
            escaped += c;
    }
    return escaped;
}

/// The brackets around a label give a node its shape.
struct MermaidShape {
    std::string_view open;
    std::string_view close;
};

MermaidShape mermaidShapeOf(Family family) {
    switch (family) {
    case Family::Network:
        return {"[[", "]]"};
    case Family::Machine:
        return {"[", "]"};
    case Family::SecurityGroup:
        return {"{{", "}}"};
    case Family::Subnet:
        return {"([", "])"};
    case Family::LoadBalancer:
        return {"{", "}"};
    case Family::Database:
        return {"[(", ")]"};
    case Family::Neutral:
        break;
    }
    return {"(", ")"};
}

std::string mermaidNodeOf(const Rehearsal& rehearsal, const View& view, NodeId node) {
    const Card& card = view.cards[view.nodes[node].card];
    const MermaidShape shape = mermaidShapeOf(card.family);
    const std::string caption = escapedForMermaid(card.caption);
    const std::string title = escapedForMermaid(plainTitleOf(rehearsal, view, node));
    const std::string colour = hexColour(plainColourOf(rehearsal, view, node));
    return fmt::format("  n{}{}\"{}<br/>{}\"{}\n", node, shape.open, caption, title, shape.close) +
           fmt::format("  style n{} stroke:{},fill:{}{}\n", node, colour, colour, fillAlpha);
}

std::string_view mermaidLineOf(const Bundle& bundle) {
    if (bundle.onCycle)
        return "==>";
    if (hasSolidLine(bundle))
        return "-->";
    return "-.->";
}

/// The usual kinds have no label.
std::string mermaidArrowOf(const Bundle& bundle) {
    std::string arrow(mermaidLineOf(bundle));
    if (bundle.kinds != EdgeKind::Implicit && bundle.kinds != EdgeKind::Sequence)
        arrow += fmt::format("|{}|", describeKinds(bundle.kinds));
    return arrow;
}

std::uint32_t mermaidColourOf(const Bundle& bundle) {
    if (bundle.onCycle)
        return cycleColour;
    return colourOf(bundle.kinds.list().back());
}

/// Mermaid styles links afterwards, by their numbers.
std::string mermaidLinksOf(const View& view) {
    std::string text;
    std::map<std::uint32_t, std::vector<std::string>> numbersByColour;
    std::size_t linkCount = 0;
    for (NodeId id = 0; id < view.bundles.size(); ++id) {
        const PlainArrows plain = plainArrowsOf(view, id);
        if (plain.junction)
            text += fmt::format("  n{}((\" \"))\n", *plain.junction);

        const std::string arrow = mermaidArrowOf(view.bundles[id]);
        const std::uint32_t colour = mermaidColourOf(view.bundles[id]);
        for (const Arc link : plain.arrows) {
            text += fmt::format("  n{} {} n{}\n", link.from, arrow, link.to);
            numbersByColour[colour].push_back(std::to_string(linkCount));
            ++linkCount;
        }
    }
    for (const auto& [colour, numbers] : numbersByColour)
        text += fmt::format("  linkStyle {} stroke:{}\n", join(numbers, ","), hexColour(colour));
    return text;
}

} // namespace

std::string toMermaid(const Rehearsal& rehearsal, const View& view) {
    std::string text = "flowchart LR\n";
    for (const NodeId node : plainNodesOf(view))
        text += mermaidNodeOf(rehearsal, view, node);
    return text + mermaidLinksOf(view);
}

void warnIfPastMermaidsLimits(const View& view, const std::string& diagram, Diagnostics& diagnostics) {
    constexpr std::size_t mostEdges = 500;
    constexpr std::size_t mostCharacters = 50'000;
    std::size_t edges = 0;
    for (NodeId bundle = 0; bundle < view.bundles.size(); ++bundle)
        edges += plainArrowsOf(view, bundle).arrows.size();
    if (edges <= mostEdges && characterCount(diagram) <= mostCharacters)
        return;
    diagnostics.push_back(
        makeWarning(Stage::Call, Code::MermaidLimit,
                    fmt::format("the diagram has {} and {}, and Mermaid draws at most 500 and 50,000",
                                counted(edges, "edge"), counted(characterCount(diagram), "character")),
                    "Make it smaller with --fold all, --direct-edges, --changes-only or --focus, or export SVG."));
}

} // namespace rehearse
