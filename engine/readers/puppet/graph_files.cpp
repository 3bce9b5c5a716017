#include "engine/readers/puppet/graph_files.h"
#include "engine/base/containers.h"
#include <map>

namespace rehearse::puppet {
namespace {

constexpr std::string_view ofWholeRun = "Expanded_relationships";
constexpr std::string_view ofCycles = "Resource_Cycles";
constexpr std::string_view ofWrittenRelations = "Relationships";

/// A whit is the start or the end of a container.
bool onlyPassesOrderOn(std::string_view name) {
    constexpr std::string_view starts[] = {"Whit[", "Class[", "Stage[", "Schedule[", "Filebucket["};
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

/// What occurs twice on the path of a cycle is the start and the end of a container. Each gets a whit of its own.
DotGraph withContainersSplit(const DotGraph& dot) {
    DotGraph split{.names = dot.names};
    for (std::size_t begin = 0, end = 0; begin < dot.arcs.size(); begin = end) {
        std::map<NodeId, int> visits;
        do
            ++visits[dot.arcs[end++].from];
        while (end < dot.arcs.size() && dot.arcs[end].from == dot.arcs[end - 1].to);

        std::vector<NodeId> path;
        for (std::size_t i = begin; i < end; ++i) {
            const NodeId node = dot.arcs[i].from;
            path.push_back(visits[node] > 1 ? countOf(split.names) : node);
            if (visits[node] > 1) {
                split.names[node] = "Whit[" + dot.names[node] + "]";
                split.names.push_back(split.names[node]);
            }
        }
        const NodeId last = dot.arcs[end - 1].to;
        path.push_back(last == dot.arcs[begin].from ? path.front() : last);
        for (std::size_t i = 1; i < path.size(); ++i)
            split.arcs.push_back({path[i - 1], path[i]});
    }
    return split;
}

} // namespace

bool isGraphFile(const DotGraph& dot) {
    return has(std::array{ofWholeRun, ofCycles, ofWrittenRelations}, dot.title);
}

Model modelOfGraphFile(const DotGraph& dot, Diagnostics& diagnostics) {
    const DotGraph graph = dot.title == ofCycles ? withContainersSplit(dot) : dot;
    Model model{
        .traits = {.schedule = Schedule::Eager, .parallelism = 1, .addressesHoldModules = false, .tool = "Puppet"}};
    std::vector<NodeId> nodeOf(graph.names.size(), noNode);
    for (std::size_t i = 0; i < graph.names.size(); ++i) {
        const std::string& name = graph.names[i];
        if (onlyPassesOrderOn(name))
            continue;
        const std::size_t bracket = std::min(name.find('['), name.size());
        nodeOf[i] = model.resourceCount();
        model.resources.push_back({.address = name,
                                   .type = name.substr(0, bracket),
                                   .name = name.ends_with(']') && bracket < name.size()
                                               ? name.substr(bracket + 1, name.size() - bracket - 2)
                                               : name,
                                   .block = name,
                                   .after = Declaration()});
    }
    for (std::size_t i = 0; i < graph.names.size(); ++i)
        if (nodeOf[i] == noNode)
            nodeOf[i] = model.addJunction(graph.names[i]);
    const OriginId origin = model.addOrigin("an arrow in Puppet's graph file");
    for (const Arc arc : graph.arcs)
        model.links.push_back({nodeOf[arc.to], nodeOf[arc.from], EdgeKind::Recorded, origin});
    if (dot.title == ofWrittenRelations)
        diagnostics.push_back(makeWarning(Stage::Graph, Code::IncompleteGraph,
                                          "the graph lacks links: this file does not say what each class contains",
                                          "Open expanded_relationships.dot from the same folder."));
    model.assumptions.emplace_back(
        "A graph file does not tell what is in sync, so each resource is one thing to create.");
    return model;
}

} // namespace rehearse::puppet
