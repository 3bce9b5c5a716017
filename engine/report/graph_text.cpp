#include "engine/base/text.h"
#include "engine/graph/hubs.h"
#include "engine/report/text_report.h"

#include <algorithm>
#include <fmt/format.h>

namespace rehearse {
namespace {

constexpr std::size_t mostNeedsListed = 40;
constexpr std::string_view branch = "├─";
constexpr std::string_view lastBranch = "└─";

std::string describeGraph(const Loaded& loaded) {
    const std::string resources = counted(loaded.model.resources.size(), "resource");
    const std::string edges = describeEdges(countEdges(loaded.graph.edges));
    const std::string rounds = counted(loaded.graph.rounds.size(), "round");
    return fmt::format("{}  ·  {}  ·  {}, widest {}", resources, edges, rounds, loaded.graph.widestRound());
}

std::string describeNeed(const TerminalStyle& style, const Model& model, Neighbour need) {
    const TextInk ink = need.kinds == EdgeKind::Implicit ? TextInk::Blue : TextInk::Yellow;
    return printable(model.nameOf(need.node)) + "  " + style.paint(describeKinds(need.kinds), ink);
}

using SharedNeeds = HubSummaries<std::vector<Neighbour>>;

struct FirstNeeds {
    std::map<NodeId, EdgeKinds> kindsOf{};
    std::size_t countOfAll = 0;
};

FirstNeeds firstNeedsOf(std::span<const Neighbour> direct, std::span<const Neighbour> behindHubs) {
    FirstNeeds first{.countOfAll = behindHubs.size()};
    for (const Neighbour need : direct)
        if (!std::ranges::binary_search(behindHubs, need.node, {}, &Neighbour::node))
            ++first.countOfAll;
    for (const std::span<const Neighbour> needs : {direct, behindHubs})
        for (const Neighbour need : needs.first(std::min(needs.size(), mostNeedsListed)))
            first.kindsOf[need.node] |= need.kinds;
    return first;
}

/// A line for each, as the branches of a tree.
std::string listNeeds(const TerminalStyle& style, const Model& model, const FirstNeeds& needs) {
    std::vector<std::string> entries;
    for (const auto& [node, kinds] : needs.kindsOf)
        if (entries.size() < mostNeedsListed)
            entries.push_back(describeNeed(style, model, {node, kinds}));
    if (needs.countOfAll > mostNeedsListed)
        entries.push_back(fmt::format("and {} more", needs.countOfAll - mostNeedsListed));

    std::string text;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const bool isLast = i + 1 == entries.size();
        text += fmt::format("    {} {}\n", style.paint(isLast ? lastBranch : branch, TextInk::Dim), entries[i]);
    }
    return text;
}

std::string listResources(const TerminalStyle& style, const Loaded& loaded, const std::vector<ResourceId>& resources,
                          SharedNeeds& shared) {
    std::string text;
    for (const ResourceId id : resources) {
        text += "  " + style.line(loaded.model.nameOf(id));
        text += listNeeds(style, loaded.model, firstNeedsOf(loaded.graph.edges.directNeedsOf(id), shared.of(id)));
    }
    return text;
}

} // namespace

std::string TextReport::graph(const Loaded& loaded) const {
    if (loaded.model.resources.empty())
        return "No resources: the graph is empty.\n";

    const Graph& graph = loaded.graph;
    SharedNeeds shared(graph.edges, std::identity());
    std::string text = style_.line(describeGraph(loaded), TextInk::Bold);
    for (std::size_t round = 0; round < graph.rounds.size(); ++round) {
        text += "\n" + style_.line(fmt::format("Round {}", round), TextInk::Bold);
        text += listResources(style_, loaded, graph.rounds[round], shared);
    }
    if (!graph.blocked.empty()) {
        text += "\n" + style_.line("Blocked by a cycle", TextInk::Red);
        text += listResources(style_, loaded, graph.blocked, shared);
    }
    if (!loaded.requirements.list.empty())
        text += "\n" + style_.line(describeRequirements(loaded));
    return text;
}

} // namespace rehearse
