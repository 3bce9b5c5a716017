#include "engine/graph/value_cycles.h"
#include "engine/graph/cycles.h"

namespace rehearse {
namespace {

/// "module.m.var.x" is the `var` named x in module.m.
Resource vertexOfValue(const std::string& address) {
    const std::size_t nameStart = address.rfind('.') + 1;
    const std::size_t typeStart = nameStart < 2 ? 0 : address.rfind('.', nameStart - 2) + 1;
    return {.address = address,
            .type = address.substr(typeStart, std::max(nameStart, typeStart + 1) - typeStart - 1),
            .name = address.substr(nameStart),
            .block = address,
            .module = address.substr(0, std::max<std::size_t>(typeStart, 1) - 1),
            .after = Declaration(),
            .presence = Presence::ValueOnACycle};
}

} // namespace

bool isValue(const Model& model, ResourceId id) {
    return model.resources[id].presence == Presence::ValueOnACycle;
}

std::size_t countWithoutValues(const Model& model) {
    const auto values = std::ranges::count(model.resources, Presence::ValueOnACycle, &Resource::presence);
    return model.resources.size() - static_cast<std::size_t>(values);
}

std::size_t countWithoutValues(const Model& model, const std::vector<ResourceId>& vertices) {
    return static_cast<std::size_t>(
        std::ranges::count_if(vertices, [&](ResourceId id) { return !isValue(model, id); }));
}

void liftValueCycles(Model& model) {
    if (model.given || model.junctions.empty()) // A plan numbers its lineage after its resources.
        return;
    const Components components = findJunctionComponents(model);
    const NodeId firstJunction = model.resourceCount();
    std::vector<NodeId> lifted;
    for (NodeId node = firstJunction; node < model.nodeCount(); ++node)
        if (components.onCycle[node] && !model.nameOf(node).empty())
            lifted.push_back(node);
    if (lifted.empty())
        return;

    std::vector<NodeId> newIdOf(model.nodeCount());
    for (NodeId node = 0; node < newIdOf.size(); ++node)
        newIdOf[node] = node < firstJunction ? node : node + countOf(lifted);
    for (const NodeId node : lifted) {
        newIdOf[node] = model.resourceCount();
        model.resources.push_back(vertexOfValue(model.junctions[node - firstJunction]));
    }
    for (Link& link : model.links) {
        link.from = newIdOf[link.from];
        link.to = newIdOf[link.to];
    }
}

} // namespace rehearse
