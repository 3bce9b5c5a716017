#include "engine/rehearsal/consequences.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/trace/causes.h"

#include "engine/plan/notifications.h"
#include <fmt/format.h>

namespace rehearse {
namespace {

/// How many operations one failure takes with it, itself included.
struct Toll {
    std::size_t failed = 0;
    std::size_t skipped = 0;
};

std::string describeToll(Toll toll) {
    std::vector<std::string> effects;
    if (toll.skipped > 0)
        effects.push_back("skips " + counted(toll.skipped, "operation"));
    if (toll.failed > 1)
        effects.push_back(fmt::format("makes {} more fail", toll.failed - 1));
    if (effects.empty())
        return {};
    return fmt::format("That {}.", join(effects, " and "));
}

std::map<OperationId, Toll> countTolls(const Trace::Runs& runs) {
    std::map<OperationId, Toll> tolls;
    for (const Run& run : runs) {
        if (run.cause == none)
            continue;
        if (run.ran())
            ++tolls[run.cause].failed;
        else
            ++tolls[run.cause].skipped;
    }
    return tolls;
}

Diagnostic describeOneFailure(const Rehearsal& rehearsal, OperationId id, Toll toll) {
    const Operation& operation = rehearsal.operations.list[id];
    const Resource& resource = rehearsal.model().resources[operation.resource];
    const std::string* reason = lookUp(rehearsal.faults.fails, id);
    const std::string why = reason ? *reason : "over the quota of " + resource.type;
    const std::string message = fmt::format("{} fails, {}", operation.id, why);
    return makeError(Stage::Apply, Code::Failed, message, describeToll(toll), {}, resource.address);
}

/// When the last of a resource's applied operations with one of these verbs ends.
std::optional<double> appliedAt(const Rehearsal& rehearsal, ResourceId resource, std::initializer_list<Verb> verbs) {
    std::optional<double> end;
    if (rehearsal.trace.runs.empty())
        return end;
    for (const OperationId id : rehearsal.operations.of(resource)) {
        const Run& run = rehearsal.trace.runs[id];
        if (run.outcome == Outcome::Applied && has(verbs, rehearsal.operations.list[id].verb))
            end = std::max(end.value_or(0), run.end);
    }
    return end;
}

/// A field of the source that its target could watch.
std::string fieldToWatch(const Rehearsal& rehearsal, ResourceId source) {
    const std::vector<FieldChange>& changed = rehearsal.changeOf(source).fields;
    if (!changed.empty())
        return changed[0].name;
    const Model& model = rehearsal.model();
    const std::vector<Field>& fields = model.asWritten(model.resources[source]).fields;
    if (!fields.empty())
        return fields[0].name;
    return "FIELD";
}

std::string adviceForDropped(const Rehearsal& rehearsal, const Notification& dropped) {
    if (!rehearsal.model().traits.tellsWhatDiffers)
        return "No later run delivers it. Refresh it by hand, or guard it with a check of the content so that it stays "
               "out of sync.";
    if (dropped.isFromEarlierRun)
        return "That was in an earlier run, and this one does not know. Refresh it by hand, or change what it "
               "subscribes to again.";
    const bool differed = !rehearsal.changeOf(dropped.target).fields.empty();
    if (differed && !appliedAt(rehearsal, dropped.target, {Verb::Update}))
        return "It still differs from the record, so the next run updates it.";
    if (rehearsal.operations.find(dropped.target, Verb::Refresh) == none)
        return "No later run delivers it. Use immediate notifications, or subscribe it to what changed.";
    return fmt::format("No later run delivers it. Give it a field such as config = checksum({}.{}), which keeps "
                       "differing until it is applied.",
                       rehearsal.model().nameOf(dropped.source), fieldToWatch(rehearsal, dropped.source));
}

} // namespace

Diagnostics describeFailures(const Rehearsal& rehearsal) {
    const Trace::Runs& runs = rehearsal.trace.runs;
    Diagnostics failures;
    for (const auto& [id, toll] : countTolls(runs))
        if (runs[id].outcome == Outcome::Failed && runs[id].cause == id)
            failures.push_back(describeOneFailure(rehearsal, id, toll));
    return failures;
}

IdVector<ResourceId, OperationId> findHoldUps(const Rehearsal& rehearsal) {
    const Digraph order = rehearsal.model().orderGraph();
    const Trace::Runs& runs = rehearsal.trace.runs;
    // By node, since junctions pass a failure on too.
    std::vector<OperationId> causes(order.size(), none);
    const auto blame = [&](NodeId node, OperationId cause) { causes[node] = earlierCause(runs, causes[node], cause); };
    for (const OperationId id : runs.ids())
        if (runs[id].outcome == Outcome::Failed)
            blame(rehearsal.operations.list[id].resource, id);
    for (const NodeId node : findComponents(order).order)
        for (const NodeId need : order.next(node))
            blame(node, causes[need]);
    causes.resize(rehearsal.model().resourceCount());
    return causes;
}

std::vector<Notification> findDropped(const Rehearsal& rehearsal) {
    std::vector<Notification> dropped;
    for (const ResourceId target : rehearsal.plan.notified) {
        if (wasRefreshed(rehearsal, target))
            continue;
        const OperationId refresh = rehearsal.operations.find(target, Verb::Refresh);
        const double refreshEnd = refresh == none ? 0 : rehearsal.trace.runs[refresh].end;
        for (const ResourceId source : notifiersOf(rehearsal.graph(), rehearsal.plan, target)) {
            const std::optional<double> sentAt =
                appliedAt(rehearsal, source, {Verb::Create, Verb::Update, Verb::Destroy, Verb::Attach, Verb::Refresh});
            if (sentAt)
                dropped.push_back({.source = source, .target = target, .staleAt = std::max(*sentAt, refreshEnd)});
        }
    }
    return dropped;
}

std::vector<Notification> findStillDropped(const Rehearsal& rehearsal, const ApplyOptions& options) {
    std::vector<Notification> dropped;
    for (const auto& [targetAddress, sourceAddress] : options.stale) {
        const ResourceId target = rehearsal.graph().book.find(targetAddress);
        const ResourceId source = rehearsal.graph().book.find(sourceAddress);
        if (target == none || source == none)
            continue;
        const bool isMadeUpFor =
            appliedAt(rehearsal, target, {Verb::Create, Verb::Update, Verb::Destroy, Verb::Refresh}).has_value();
        const bool isDroppedAgain = std::ranges::count(rehearsal.dropped, target, &Notification::target) > 0;
        if (!isMadeUpFor && !isDroppedAgain)
            dropped.push_back({.source = source, .target = target, .isFromEarlierRun = true});
    }
    return dropped;
}

Diagnostic describeDropped(const Rehearsal& rehearsal, const Notification& dropped) {
    const Resource& target = rehearsal.model().resources[dropped.target];
    return makeWarning(Stage::Apply, Code::DroppedNotification,
                       fmt::format("{} is stale: the notification from {} was dropped", target.address,
                                   rehearsal.model().nameOf(dropped.source)),
                       adviceForDropped(rehearsal, dropped), target.where, target.address);
}

bool wasRefreshed(const Rehearsal& rehearsal, ResourceId resource) {
    return appliedAt(rehearsal, resource, {Verb::Refresh}).has_value();
}

} // namespace rehearse
