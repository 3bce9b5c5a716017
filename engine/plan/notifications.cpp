#include "engine/plan/notifications.h"

#include "engine/graph/hubs.h"

#include <algorithm>

namespace rehearse {
namespace {

/// The stronger comes later.
enum class Signal { Nothing, OfARefresh, OfAChange };

Signal signalFrom(const Plan& plan, Neighbour need) {
    const Change& source = plan.changes[ResourceId(need.node)];
    if (!need.kinds.has(EdgeKind::Notify))
        return Signal::Nothing;
    if (source.makesNew() || source.action == Action::Update)
        return Signal::OfAChange;
    return source.refreshed ? Signal::OfARefresh : Signal::Nothing;
}

Signal strongestSignalFrom(const Plan& plan, std::span<const Neighbour> needs) {
    Signal strongest = Signal::Nothing;
    for (const Neighbour need : needs)
        strongest = std::max(strongest, signalFrom(plan, need));
    return strongest;
}

bool needsNotification(const Resource& target, const Change& change) {
    if (!target.after || change.makesNew() || target.refreshes == Refreshes::Never)
        return false;
    return target.refreshes != Refreshes::UnlessUpdated || change.action != Action::Update;
}

} // namespace

void planNotifications(const Model& model, const Graph& graph, Plan& plan) {
    if (std::ranges::count(model.links, EdgeKind::Notify, &Link::kind) == 0)
        return;
    HubSummaries<Signal> throughHubs(
        graph.edges, [&](const std::vector<Neighbour>& needs) { return strongestSignalFrom(plan, needs); });
    for (const std::vector<ResourceId>& round : graph.rounds)
        for (const ResourceId id : round) {
            Change& change = plan.changes[id];
            if (!needsNotification(model.resources[id], change))
                continue;
            const Signal signal =
                std::max(throughHubs.of(id), strongestSignalFrom(plan, graph.edges.directNeedsOf(id)));
            if (signal == Signal::Nothing)
                continue;
            plan.notified.push_back(id);
            change.refreshed = change.refreshed || signal == Signal::OfAChange || !plan.batchesRefreshes;
        }
}

std::vector<ResourceId> notifiersOf(const Graph& graph, const Plan& plan, ResourceId target) {
    std::vector<ResourceId> notifiers;
    for (const Neighbour need : graph.edges.needsOf(target))
        if (signalFrom(plan, need) != Signal::Nothing)
            notifiers.emplace_back(need.node);
    return notifiers;
}

} // namespace rehearse
