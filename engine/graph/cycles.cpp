#include "engine/graph/cycles.h"

#include "engine/base/text.h"

#include "engine/graph/value_cycles.h"
#include <fmt/format.h>
#include <map>

namespace rehearse {
namespace {

void addNotesOnEdge(const Model& model, const Graph& graph, ResourceId from, ResourceId to, std::vector<Note>& notes) {
    for (const Reason& reason : explainEdge(model, graph, from, to)) {
        std::string introduction = fmt::format("{} waits for {}: ", model.nameOf(from), model.nameOf(to));
        for (const Origin& step : reason.steps) {
            notes.push_back({introduction + step.text, step.where});
            introduction = "through ";
        }
    }
}

std::vector<Note> notesOnCycle(const Model& model, const Graph& graph, const std::vector<ResourceId>& cycle) {
    constexpr std::size_t mostEdges = 40;
    std::vector<Note> notes;
    for (std::size_t i = 0; i < std::min(cycle.size(), mostEdges); ++i) {
        const ResourceId next = cycle[(i + 1) % cycle.size()];
        addNotesOnEdge(model, graph, cycle[i], next, notes);
    }
    return notes;
}

Diagnostic describeCycle(const Model& model, const Graph& graph, const std::vector<ResourceId>& cycle,
                         std::size_t blocked) {
    const Resource& first = model.resources[cycle.front()];
    const std::string lead = isValue(model, cycle.front()) ? "these values are defined by each other: "
                                                           : "these wait for each other in a cycle: ";
    const std::string message = lead + describePath(model, cycle);
    const std::string hint =
        fmt::format("Remove one of these links. Until then nothing is applied, and {} {} no round.",
                    counted(blocked, "resource"), blocked == 1 ? "has" : "have");
    Diagnostic diagnostic = makeError(Stage::Graph, Code::Cycle, message, hint, first.where, first.address);
    diagnostic.notes = notesOnCycle(model, graph, cycle);
    if (!diagnostic.notes.empty())
        diagnostic.where = diagnostic.notes.front().where;
    return diagnostic;
}

/// Those that have not been lifted into vertices.
void reportJunctionCycles(const Model& model, Diagnostics& diagnostics) {
    const Components components = findJunctionComponents(model);
    std::map<NodeId, std::vector<Note>> notesByComponent;
    for (const Link& link : model.links) {
        const NodeId component = components.componentOf[link.from];
        const bool isOnCycle = components.onCycle[link.from] && components.componentOf[link.to] == component;
        if (!isOnCycle || link.origin == none)
            continue;
        const Origin& origin = model.origins[link.origin];
        notesByComponent[component].push_back({origin.text, origin.where});
    }
    for (auto& [component, notes] : notesByComponent) {
        Diagnostic diagnostic = makeError(Stage::Graph, Code::Cycle, "these values are defined by each other",
                                          "Remove one of these references.", notes.front().where);
        diagnostic.notes = std::move(notes);
        diagnostics.push_back(std::move(diagnostic));
    }
}

} // namespace

std::vector<std::vector<ResourceId>> findResourceCycles(const Model& model, const Digraph& order,
                                                        const Components& components) {
    std::vector<std::string_view> addresses;
    for (const Resource& resource : model.resources)
        addresses.push_back(resource.address);

    std::vector<std::vector<ResourceId>> cycles;
    for (std::vector<NodeId>& nodes : findCycles(order, components, addresses)) {
        std::erase_if(nodes, [&](NodeId node) { return !model.isResource(node); });
        cycles.push_back(asIds<ResourceId>(nodes));
    }
    return cycles;
}

Components findJunctionComponents(const Model& model) {
    std::vector<Arc> arcs;
    for (const Link& link : model.links) {
        const bool isAmongJunctions = !model.isResource(link.from) && !model.isResource(link.to);
        if (isAmongJunctions && link.isDrawn())
            arcs.push_back({link.from, link.to});
    }
    return findComponents({model.nodeCount(), arcs});
}

void reportCycles(const Model& model, const Graph& graph, Diagnostics& diagnostics) {
    const std::size_t blocked = countWithoutValues(model, graph.blocked);
    for (const std::vector<ResourceId>& cycle : graph.cycles)
        diagnostics.push_back(describeCycle(model, graph, cycle, blocked));
    reportJunctionCycles(model, diagnostics);
}

} // namespace rehearse
