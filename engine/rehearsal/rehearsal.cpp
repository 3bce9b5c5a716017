#include "engine/rehearsal/rehearsal.h"

#include "engine/base/text.h"
#include "engine/rehearsal/consequences.h"
#include "engine/trace/replay.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace rehearse {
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
        rehearsal.diagnostics.push_back(wrongOption("a log tells what did happen, so it takes no what-ifs",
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
    adoptPolicy(options.policy, rehearsal.model(), rehearsal.graph(), rehearsal.plan, rehearsal.operations,
                rehearsal.faults);
    rehearsal.trace = schedule(rehearsal.operations, rehearsal.scheduling, rehearsal.faults);
    measureSpread(rehearsal.operations, rehearsal.scheduling, rehearsal.faults, rehearsal.trace);
    if (const std::optional<ApplyLog>& log = rehearsal.loaded->log) {
        if (!rehearsal.model().traits.isOnlyALog)
            rehearsal.prediction = std::move(rehearsal.trace);
        rehearsal.trace = replay(*log, rehearsal.model(), rehearsal.graph(), rehearsal.plan, rehearsal.operations,
                                 rehearsal.diagnostics);
    } else {
        findConsequences(rehearsal);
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
