#include "engine/rehearsal/rehearsal.h"

#include "engine/base/containers.h"
#include "engine/rehearsal/consequences.h"
#include "engine/trace/replay.h"

namespace rehearse {
namespace {

Scheduling schedulingOf(const Traits& traits, const ApplyOptions& options) {
    return {.schedule = options.schedule.value_or(traits.schedule),
            .parallelism = options.parallelism.value_or(traits.parallelism),
            .shuffle = options.shuffle,
            .contention = options.contention,
            .triesOtherOrders = options.triesOtherOrders};
}

bool altersWhatHappens(const ApplyOptions& options) {
    return options.plan.createFirst || !options.plan.whatIfs.empty() || !options.failing.empty() ||
           !options.quotas.empty();
}

Trace simulatedTrace(const Rehearsal& rehearsal) {
    Trace trace = schedule(rehearsal.operations, rehearsal.scheduling, rehearsal.faults);
    const SecondsRange range =
        measureSpread(rehearsal.operations, rehearsal.scheduling, rehearsal.faults, trace.seconds);
    trace.shortest = range.shortest;
    trace.longest = range.longest;
    return trace;
}

void addReplay(Rehearsal& rehearsal, const ApplyLog& log) {
    if (rehearsal.model().traits.isAheadOfItsApply)
        rehearsal.prediction = std::move(rehearsal.trace);
    Replay replayed = replay(log, rehearsal.model(), rehearsal.graph(), rehearsal.plan, std::move(rehearsal.operations),
                             rehearsal.diagnostics);
    rehearsal.operations = std::move(replayed.operations);
    rehearsal.trace = std::move(replayed.trace);
}

void addConsequences(Rehearsal& rehearsal, const ApplyOptions& options) {
    append(rehearsal.diagnostics, describeFailures(rehearsal));
    if (rehearsal.model().traits.skipsAllAfterFailure && rehearsal.faults.policy != Policy::Continue)
        rehearsal.heldUpBy = findHoldUps(rehearsal);
    rehearsal.dropped = findDropped(rehearsal);
    append(rehearsal.dropped, findStillDropped(rehearsal, options));
    for (const Notification& dropped : rehearsal.dropped)
        rehearsal.diagnostics.push_back(describeDropped(rehearsal, dropped));
}

} // namespace

bool Rehearsal::isPlanned() const {
    if (model().resources.empty())
        return !hasErrors(loaded->diagnostics);
    return plan.changes.size() == model().resources.size();
}

const Change& Rehearsal::changeOf(ResourceId resource) const {
    static const Change unchanged;
    if (resource >= plan.changes.size())
        return unchanged;
    return plan.changes[resource];
}

const Capacity* Rehearsal::findPool(std::string_view name) const {
    for (const Capacity& pool : pools)
        if (pool.name == name)
            return &pool;
    return nullptr;
}

const Run* Rehearsal::predictionOf(OperationId id) const {
    if (!prediction || id >= prediction->runs.size())
        return nullptr;
    return &prediction->runs[id];
}

Rehearsal prepare(std::shared_ptr<const Loaded> loaded, const ApplyOptions& options) {
    Rehearsal rehearsal{.loaded = std::move(loaded)};
    const Model& model = rehearsal.model();
    Diagnostics& diagnostics = rehearsal.diagnostics;
    diagnostics = rehearsal.loaded->diagnostics;
    rehearsal.scheduling = schedulingOf(model.traits, options);
    if (rehearsal.loaded->log && altersWhatHappens(options))
        diagnostics.push_back(wrongOption("a log tells what did happen, so it takes no what-ifs",
                                          "Leave the log out, or learn from it with --timings."));
    if (!hasErrors(diagnostics))
        rehearsal.plan = makePlan(model, rehearsal.graph(), options.plan, diagnostics);
    if (!hasErrors(diagnostics))
        rehearsal.operations = buildOperations(model, rehearsal.plan, diagnostics);
    return rehearsal;
}

std::shared_ptr<const Loaded> withCyclesOfOperations(std::shared_ptr<const Loaded> loaded) {
    const auto hasAnObject = [](const Resource& resource) { return resource.before.has_value(); };
    if (hasErrors(loaded->diagnostics) || std::ranges::none_of(loaded->model.resources, hasAnObject))
        return loaded;
    Diagnostics cycles = prepare(loaded, {}).diagnostics;
    std::erase_if(cycles, [](const Diagnostic& diagnostic) { return diagnostic.code != Code::Cycle; });
    if (cycles.empty())
        return loaded;
    auto withCycles = std::make_shared<Loaded>(*loaded);
    withCycles->diagnostics.insert(withCycles->diagnostics.begin(), cycles.begin(), cycles.end());
    return withCycles;
}

bool isDurationKnown(const Model& model, const Operation& operation) {
    const bool standsForMany = model.resources[operation.resource].presence == Presence::NotOnDisk;
    return !standsForMany || operation.duration.basis > Duration::Basis::Typical;
}

bool Rehearsal::knowsItsLength() const {
    return std::ranges::all_of(operations.list, [&](const Operation& one) { return isDurationKnown(model(), one); });
}

bool Rehearsal::knowsItsDowntime() const {
    return model().traits.holdsAChange && model().traits.tellsWhatServes && plan.summary().unknown == 0;
}

Rehearsal simulate(std::shared_ptr<const Loaded> loaded, const ApplyOptions& options,
                   const std::vector<OperationId>& refused) {
    Rehearsal rehearsal = prepare(std::move(loaded), options);
    if (hasErrors(rehearsal.diagnostics))
        return rehearsal;
    const AskedFaults asked{options.failing, options.quotas, options.policy};
    rehearsal.faults = resolveFaults(rehearsal.model(), rehearsal.graph(), rehearsal.plan, rehearsal.operations, asked,
                                     rehearsal.diagnostics);
    for (const OperationId id : refused)
        rehearsal.faults.fails.emplace(id, Faults::predicted);
    rehearsal.trace = simulatedTrace(rehearsal);
    if (rehearsal.loaded->log)
        addReplay(rehearsal, *rehearsal.loaded->log);
    else
        addConsequences(rehearsal, options);
    rehearsal.pools = measureCapacity(rehearsal.operations, rehearsal.trace);
    return rehearsal;
}

} // namespace rehearse
