#include "engine/rehearsal/consequences.h"

#include "engine/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace rehearse {
namespace {

void reportFailures(Rehearsal& rehearsal) {
    const std::vector<Run>& runs = rehearsal.trace.runs;
    std::vector<std::size_t> skipped(runs.size());
    std::vector<std::size_t> failed(runs.size());
    for (const Run& run : runs)
        if (run.cause != noNode)
            ++(run.ran() ? failed : skipped)[run.cause];
    for (OperationId id = 0; id < runs.size(); ++id) {
        if (runs[id].outcome != Outcome::Failed || runs[id].cause != id)
            continue;
        const Operation& operation = rehearsal.operations.list[id];
        const Resource& resource = rehearsal.model().resources[operation.resource];
        const std::string why = rehearsal.faults.fails.contains(id)
                                    ? rehearsal.faults.fails[id]
                                    : fmt::format("over the quota of {}", resource.type);
        std::vector<std::string> effects;
        if (skipped[id] > 0)
            effects.push_back("skips " + counted(skipped[id], "operation"));
        if (failed[id] > 1)
            effects.push_back(fmt::format("makes {} more fail", failed[id] - 1));
        rehearsal.diagnostics.push_back(
            makeError(Stage::Apply, "failed", fmt::format("{} fails, {}", operation.id, why),
                      effects.empty() ? "" : fmt::format("That {}.", join(effects, " and ")), {}, resource.address));
    }
}

/// Puppet skips what follows a failure, in sync or not.
void holdUpUnchanged(Rehearsal& rehearsal) {
    const Digraph order = rehearsal.model().orderGraph();
    const std::vector<Run>& runs = rehearsal.trace.runs;
    std::vector<OperationId>& causes = rehearsal.heldUpBy;
    causes.assign(order.size(), noNode);
    const auto blame = [&](NodeId node, OperationId cause) {
        if (cause != noNode && (causes[node] == noNode || runs[cause].end < runs[causes[node]].end))
            causes[node] = cause;
    };
    for (OperationId id = 0; id < runs.size(); ++id)
        if (runs[id].outcome == Outcome::Failed)
            blame(rehearsal.operations.list[id].resource, id);
    for (const NodeId node : findComponents(order).order)
        for (const NodeId need : order.next(node))
            blame(node, causes[need]);
}

/// When the last of a resource's applied operations with one of these verbs ends.
std::optional<double> appliedAt(const Rehearsal& rehearsal, NodeId resource, std::initializer_list<Verb> verbs) {
    std::optional<double> end;
    for (const OperationId id : rehearsal.operations.ofResource.next(resource))
        if (id < rehearsal.trace.runs.size() && rehearsal.trace.runs[id].outcome == Outcome::Applied &&
            std::ranges::count(verbs, rehearsal.operations.list[id].verb) > 0)
            end = std::max(end.value_or(0), rehearsal.trace.runs[id].end);
    return end;
}

void findDropped(Rehearsal& rehearsal) {
    const Model& model = rehearsal.model();
    for (const Notification& sent : rehearsal.plan.notifications) {
        const std::optional<double> at =
            appliedAt(rehearsal, sent.source, {Verb::Create, Verb::Update, Verb::Destroy, Verb::Attach, Verb::Refresh});
        if (!at || wasRefreshed(rehearsal, sent.target))
            continue;
        const OperationId refresh = rehearsal.operations.find(sent.target, Verb::Refresh);
        rehearsal.dropped.push_back(
            {sent.source, sent.target, std::max(*at, refresh == noNode ? 0 : rehearsal.trace.runs[refresh].end)});
        const Resource& source = model.resources[sent.source];
        const Resource& target = model.resources[sent.target];
        const bool isPending = !model.traits.isCatalog && !rehearsal.changeOf(sent.target).fields.empty() &&
                               !appliedAt(rehearsal, sent.target, {Verb::Update});
        const std::vector<FieldChange>& changed = rehearsal.changeOf(sent.source).fields;
        const std::vector<Field>& fields = source.declaration().fields;
        const std::string remedy =
            isPending                ? "It still differs from the record, so the next run updates it."
            : model.traits.isCatalog ? "No later run delivers it. Refresh it by hand, or guard it with a check of the "
                                       "content so that it stays out of sync."
            : refresh == noNode
                ? "No later run delivers it. Use immediate notifications, or subscribe it to what changed."
                : fmt::format("No later run delivers it. Give it a field such as config = checksum({}.{}), which keeps "
                              "differing until it is applied.",
                              source.address,
                              !changed.empty() ? changed[0].name
                              : fields.empty() ? "FIELD"
                                               : fields[0].name);
        rehearsal.diagnostics.push_back(makeWarning(
            Stage::Apply, "dropped-notification",
            fmt::format("{} is stale: the notification from {} was dropped", target.address, source.address), remedy,
            target.where, target.address));
    }
}

} // namespace

bool wasRefreshed(const Rehearsal& rehearsal, NodeId resource) {
    return appliedAt(rehearsal, resource, {Verb::Refresh}).has_value();
}

void findConsequences(Rehearsal& rehearsal) {
    reportFailures(rehearsal);
    if (rehearsal.model().traits.isCatalog && rehearsal.faults.policy != Policy::Continue)
        holdUpUnchanged(rehearsal);
    findDropped(rehearsal);
}

} // namespace rehearse
