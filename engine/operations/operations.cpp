#include "engine/operations/operations.h"

#include "engine/base/containers.h"

#include <array>

namespace rehearse {
namespace {

/// Gates are numbered after the operations, so they move when the list grows or shrinks.
void renumberGates(Operations& operations, NodeId firstGate) {
    const NodeId oldFirstGate = operations.count();
    const auto renumber = [&](NodeId& node) {
        if (node >= oldFirstGate)
            node = node - oldFirstGate + firstGate;
    };
    for (Wait& wait : operations.waits) {
        renumber(wait.from);
        renumber(wait.to);
    }
    renumber(operations.nodeCount);
}

void indexByResource(Operations& operations, NodeId resourceCount) {
    std::vector<Arc> arcs;
    arcs.reserve(operations.count());
    for (const OperationId id : operations.list.ids())
        arcs.push_back({operations.list[id].resource, id});
    const Digraph ofResource(resourceCount, arcs);

    operations.byResource.clear();
    operations.firstOfResource = {0};
    for (NodeId resource = 0; resource < resourceCount; ++resource) {
        for (const NodeId node : ofResource.next(resource))
            operations.byResource.emplace_back(node);
        operations.firstOfResource.push_back(countOf(operations.byResource));
    }
}

/// After repeats were added or taken away. The resources are the same as before.
void indexAgain(Operations& operations) {
    const NodeId resourceCount = countOf(operations.firstOfResource) - 1;
    operations.index(resourceCount);
    operations.sorted = findComponents(operations.order).order;
}

/// By node: whether it is a gate that waits for `operation`, with nothing but gates between them.
std::vector<bool> findGatesBehind(const Operations& operations, NodeId operation) {
    std::vector<Arc> toGates;
    for (const Wait& wait : operations.waits)
        if (!operations.isOperation(wait.from))
            toGates.push_back({wait.to, wait.from});
    return reachedFrom(Digraph(operations.nodeCount, toGates), {&operation, 1});
}

} // namespace

std::string_view explain(Rule rule) {
    constexpr std::array texts{"it depends on it",
                               "the steps of one resource go in turn",
                               "a pool waits for members that join it",
                               "a dependent is destroyed before what it depended on",
                               "a destroy goes before the creates and updates related to it",
                               "with create first, a destroy goes after the creates and updates related to it",
                               "the apply graph says so",
                               "batched refreshes run after everything else",
                               "it is in an earlier apply",
                               "its unit is applied first"};
    return texts[static_cast<std::size_t>(rule)];
}

std::vector<ResourceId> PoolWiring::parts() const {
    std::vector<ResourceId> all = members;
    append(all, attachments);
    if (owner != none)
        all.push_back(owner);
    return all;
}

void Operations::index(NodeId resourceCount) {
    std::vector<Arc> arcs;
    arcs.reserve(waits.size());
    for (const Wait& wait : waits)
        arcs.push_back({wait.from, wait.to});
    order = Digraph(nodeCount, arcs);
    followers = order.reversed();
    indexByResource(*this, resourceCount);
}

void Operations::addRepeats(const std::vector<Operation>& repeats) {
    renumberGates(*this, count() + countOf(repeats));
    append(list, repeats);
    repeatCount += countOf(repeats);
    indexAgain(*this);
}

Operations Operations::withoutRepeats() const {
    Operations planned = *this;
    if (repeatCount == 0)
        return planned;
    const NodeId plannedCount = count() - repeatCount;
    renumberGates(planned, plannedCount);
    planned.list.resize(plannedCount);
    planned.repeatCount = 0;
    indexAgain(planned);
    return planned;
}

std::span<const OperationId> Operations::of(ResourceId resource) const {
    if (firstOfResource.empty())
        return {};
    const NodeId begin = firstOfResource[resource];
    const NodeId end = firstOfResource[resource + 1];
    return {byResource.data() + begin, byResource.data() + end};
}

OperationId Operations::mainOf(ResourceId resource) const {
    const std::span<const OperationId> own = of(resource);
    if (own.empty())
        return none;
    for (const OperationId id : own)
        if (list[id].createsOrUpdates())
            return id;
    return own.front();
}

OperationId Operations::find(ResourceId resource, Verb verb) const {
    for (const OperationId id : of(resource))
        if (list[id].verb == verb)
            return id;
    return none;
}

Rule Operations::ruleBetween(OperationId from, OperationId to) const {
    const std::vector<bool> isGateBehind = findGatesBehind(*this, to);
    for (const Wait& wait : waits) {
        if (wait.from != from || wait.rule == Rule::Link)
            continue;
        if (wait.to == to || isGateBehind[wait.to])
            return wait.rule;
    }
    return Rule::Link;
}

EdgeIndex Operations::edges() const {
    std::vector<KindedArc> arcs;
    arcs.reserve(waits.size());
    for (const Wait& wait : waits) {
        // Between operations an attachment does order.
        const EdgeKind kind = wait.kind == EdgeKind::Attach ? EdgeKind::Sequence : wait.kind;
        arcs.push_back({wait.from, wait.to, kind});
    }
    return {count(), nodeCount, arcs};
}

} // namespace rehearse
