#include "engine/report/edge_wording.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

std::string meaningOf(EdgeKind kind) {
    constexpr const char* meanings[] = {"Implicit: an expression reads it",           "Explicit: written by hand",
                                        "Notify: ordered, and refreshed on a change", "Attach: joined once both exist",
                                        "Recorded: its origin is not known",          "Lifecycle order"};
    return meanings[static_cast<std::size_t>(kind)];
}

EdgeAccount accountForRule(Rule rule) {
    const EdgeKind kind = rule == Rule::Observed ? EdgeKind::Recorded : EdgeKind::Sequence;
    return {.parts = {{.title = meaningOf(kind), .sentence = fmt::format("Because {}.", explain(rule))}}};
}

} // namespace

Arc writtenEdgeOf(const Rehearsal& rehearsal, const View& view, ResourceId waiting, ResourceId needed) {
    const auto isDestroyed = [&](ResourceId id) { return rehearsal.changeOf(id).action == Action::Destroy; };
    if (view.hasDestroysTurned && isDestroyed(waiting) && isDestroyed(needed))
        return {needed, waiting};
    return {waiting, needed};
}

bool isUnstated(const View& view, ResourceId waiting, ResourceId needed) {
    const auto joinsThem = [&](const KindedArc& edge) { return edge.from == waiting && edge.to == needed; };
    return std::ranges::any_of(view.unstated, joinsThem);
}

EdgeAccount accountForEdge(const Rehearsal& rehearsal, const View& view, const ViewNode& waiting,
                           const ViewNode& needed) {
    if (isUnstated(view, waiting.resource, needed.resource))
        return {.parts = {{.title = "Not stated", .sentence = "It really needs that, and no edge orders the two."}}};
    if (needed.operation != none) {
        const Rule rule = rehearsal.operations.ruleBetween(waiting.operation, needed.operation);
        if (rule != Rule::Link)
            return accountForRule(rule);
    }

    EdgeAccount account;
    const Arc written = writtenEdgeOf(rehearsal, view, waiting.resource, needed.resource);
    if (written.from != waiting.resource)
        account.turned = "Both are destroyed, and what needs another goes first.";
    for (Reason& reason :
         explainEdge(rehearsal.model(), rehearsal.graph(), ResourceId(written.from), ResourceId(written.to)))
        account.parts.push_back({.title = meaningOf(reason.kind), .steps = std::move(reason.steps)});
    if (account.parts.empty())
        account.parts.push_back(
            {.title = "Indirect",
             .sentence = "The order passes through resources or blocks that have no operation of their own here."});
    return account;
}

} // namespace rehearse
