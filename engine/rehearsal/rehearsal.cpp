#include "engine/rehearsal/rehearsal.h"

#include "engine/base/text.h"
#include "engine/trace/replay.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace rehearse {
namespace {

void reportFailures(Rehearsal& rehearsal) {
    const std::vector<Run>& runs = rehearsal.trace.runs;
    std::vector<std::size_t> skipped(runs.size());
    for (const Run& run : runs)
        if (!run.ran() && run.cause != noNode)
            ++skipped[run.cause];
    for (OperationId id = 0; id < runs.size(); ++id) {
        if (runs[id].outcome != Outcome::Failed || runs[id].cause != id)
            continue;
        const Operation& operation = rehearsal.operations.list[id];
        const Resource& resource = rehearsal.model().resources[operation.resource];
        const std::string why = rehearsal.faults.fails.contains(id)
                                    ? rehearsal.faults.fails[id]
                                    : fmt::format("over the quota of {}", resource.type);
        rehearsal.diagnostics.push_back(
            makeError(Stage::Apply, "failed", fmt::format("{} fails, {}", operation.id, why),
                      skipped[id] == 0 ? "" : fmt::format("That skips {}.", counted(skipped[id], "operation")), {},
                      resource.address));
    }
}

} // namespace

const Change& Rehearsal::changeOf(NodeId resource) const {
    static const Change none;
    return resource < plan.changes.size() ? plan.changes[resource] : none;
}

const Capacity* Rehearsal::findPool(std::string_view name) const {
    const auto pool = std::ranges::find(pools, name, &Capacity::name);
    return pool == pools.end() ? nullptr : &*pool;
}

Rehearsal prepare(std::shared_ptr<const Loaded> loaded, const ApplyOptions& options) {
    Rehearsal rehearsal{.loaded = std::move(loaded)};
    const Model& model = rehearsal.model();
    rehearsal.diagnostics = rehearsal.loaded->diagnostics;
    rehearsal.scheduling = {options.schedule.value_or(model.traits.schedule),
                            options.parallelism.value_or(model.traits.parallelism), options.shuffle,
                            options.contention};
    if (rehearsal.loaded->log && (options.plan.createFirst || !options.plan.whatIfs.empty() ||
                                  !options.failing.empty() || !options.quotas.empty()))
        rehearsal.diagnostics.push_back(makeError(Stage::Call, "option",
                                                  "a log tells what did happen, so it takes no what-ifs",
                                                  "Leave the log out, or learn from it with --timings."));
    if (!hasErrors(rehearsal.diagnostics))
        rehearsal.plan = makePlan(model, rehearsal.graph(), options.plan, rehearsal.diagnostics);
    rehearsal.operations = hasErrors(rehearsal.diagnostics)
                               ? Operations{.ofResource = Digraph(model.resourceCount(), {})}
                               : buildOperations(model, rehearsal.plan, rehearsal.diagnostics);
    return rehearsal;
}

Rehearsal simulate(std::shared_ptr<const Loaded> loaded, const ApplyOptions& options) {
    Rehearsal rehearsal = prepare(std::move(loaded), options);
    if (hasErrors(rehearsal.diagnostics))
        return rehearsal;
    rehearsal.faults = resolveFaults(rehearsal.model(), rehearsal.graph(), rehearsal.operations, options.failing,
                                     options.quotas, rehearsal.diagnostics);
    rehearsal.trace = schedule(rehearsal.operations, rehearsal.scheduling, rehearsal.faults);
    measureSpread(rehearsal.operations, rehearsal.scheduling, rehearsal.faults, rehearsal.trace);
    if (const std::optional<ApplyLog>& log = rehearsal.loaded->log) {
        if (!rehearsal.model().traits.isOnlyALog)
            rehearsal.prediction = std::move(rehearsal.trace);
        rehearsal.trace = replay(*log, rehearsal.model(), rehearsal.graph(), rehearsal.plan, rehearsal.operations,
                                 rehearsal.diagnostics);
    } else {
        reportFailures(rehearsal);
    }
    rehearsal.pools = measureCapacity(rehearsal.operations, rehearsal.trace);
    return rehearsal;
}

void gateDowntime(Rehearsal& rehearsal, double mostSeconds) {
    for (const Capacity& pool : rehearsal.pools)
        if (pool.endsDown() || pool.secondsZero > mostSeconds + 1e-9)
            rehearsal.diagnostics.push_back(
                makeError(Stage::Apply, "downtime",
                          pool.endsDown() ? fmt::format("{} is left with nothing serving", pool.name)
                                          : fmt::format("{} is down for {} s, more than the {} s allowed", pool.name,
                                                        formatNumber(std::round(pool.secondsZero * 1000) / 1000),
                                                        formatNumber(mostSeconds)),
                          "Compare the ways to apply it with --scenarios.", {}, pool.name));
}

} // namespace rehearse
