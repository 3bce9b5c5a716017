#include "engine/view/unfiltered_view.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

std::string resourceTitle(const Resource& resource) {
    std::string title = printable(resource.name);
    const std::optional<std::uint32_t> count = resource.declaration().count;
    if (count && (resource.after || *count > 0))
        title += fmt::format(" ×{}", *count);
    return title;
}

/// The resource's name, and whatever follows `VERB ADDRESS` in the operation's id.
std::string operationTitle(const Operation& operation, const Resource& resource) {
    const std::size_t afterAddress = nameOf(operation.verb).size() + 1 + resource.address.size();
    return printable(resource.name + operation.id.substr(afterAddress));
}

std::vector<KindedArc> unstatedEdges(const Loaded& loaded) {
    std::vector<KindedArc> edges;
    for (const Arc pair : loaded.model.unordered)
        edges.push_back({pair.from, pair.to, EdgeKind::Implicit});
    for (const Requirement& requirement : loaded.requirements.list) {
        if (requirement.status == Requirement::Status::Race)
            edges.push_back({requirement.from, requirement.to, EdgeKind::Race});
        else if (requirement.status == Requirement::Status::Lucky)
            edges.push_back({requirement.from, requirement.to, EdgeKind::Lucky});
    }
    return edges;
}

bool hasLoop(const EdgeIndex& edges) {
    const std::vector<int> levels = findLevels(edges.order(), findComponents(edges.order()), edges.vertexCount());
    return has(levels, -1);
}

/// Destroys run against the edges. Nothing if no edge joins two of them, or if turning those would close a loop.
std::optional<EdgeIndex> withDestroysTurned(const Rehearsal& rehearsal) {
    const EdgeIndex& edges = rehearsal.graph().edges;
    if (rehearsal.trace.runs.empty() || edges.vertexCount() > mostShownWhole)
        return std::nullopt;
    const auto isDestroyed = [&](NodeId node) {
        return rehearsal.changeOf(ResourceId(node)).action == Action::Destroy;
    };

    bool turnsAny = false;
    std::vector<KindedArc> arcs;
    for (NodeId node = 0; node < edges.vertexCount(); ++node) {
        for (const Neighbour need : edges.needsOf(node)) {
            arcs.push_back({node, need.node, need.kinds});
            if (isDestroyed(node) && isDestroyed(need.node)) {
                std::swap(arcs.back().from, arcs.back().to);
                turnsAny = true;
            }
        }
    }
    if (!turnsAny)
        return std::nullopt;
    EdgeIndex turned(edges.vertexCount(), edges.vertexCount(), arcs);
    if (hasLoop(turned))
        return std::nullopt;
    return turned;
}

View viewOfResources(const Rehearsal& rehearsal) {
    const Model& model = rehearsal.model();
    View view;
    for (const ResourceId id : model.resources.ids())
        view.nodes.push_back({.resource = id, .title = resourceTitle(model.resources[id])});
    const std::optional<EdgeIndex> turned = withDestroysTurned(rehearsal);
    view.hasDestroysTurned = turned.has_value();
    view.edges = turned.value_or(rehearsal.graph().edges);
    view.unstated = unstatedEdges(*rehearsal.loaded);
    return view;
}

View viewOfOperations(const Rehearsal& rehearsal) {
    View view{.showsOperations = true};
    for (const OperationId id : rehearsal.operations.list.ids()) {
        const Operation& operation = rehearsal.operations.list[id];
        const Resource& resource = rehearsal.model().resources[operation.resource];
        view.nodes.push_back({operation.resource, id, operationTitle(operation, resource)});
    }
    // The rules of destroys imply far more pairs than they need; only the direct ones explain anything.
    view.edges = rehearsal.operations.edges().reduced();
    return view;
}

} // namespace

View unfilteredView(const Rehearsal& rehearsal, const ViewOptions& options) {
    if (options.operations && rehearsal.operations.count() > 0)
        return viewOfOperations(rehearsal);
    return viewOfResources(rehearsal);
}

} // namespace rehearse
