#pragma once

#include "engine/capacity/capacity.h"
#include "engine/graph/loaded.h"
#include "engine/model/amendments.h"
#include "engine/trace/scheduler.h"

namespace rehearse {

/// Everything that can be asked of an input without reading it again.
struct ApplyOptions {
    PlanOptions plan{};
    /// The input's own, where not set.
    std::optional<Schedule> schedule{};
    std::optional<std::size_t> parallelism{};
    std::optional<std::uint64_t> shuffle{};
    double contention = 0;
    /// As in Scheduling.
    bool triesOtherOrders = true;
    std::vector<std::string> failing{};
    std::map<std::string, long> quotas{};
    Policy policy = Policy::FailFast;
    /// For `simulateAndReview`: what the cloud would refuse fails in the trace too.
    bool playsRefusals = false;
    /// For `makeStudy`: a remedy that is rehearsed. May be null.
    std::shared_ptr<const Amendments> amendments{};

    /// By address, what an earlier run left stale, with the source of its notification. A real tool forgets this.
    std::map<std::string, std::string> stale{};
};

/// One apply of an input, from its plan to its capacity. Where the input has an error, nothing is planned or run.
struct Rehearsal {
    std::shared_ptr<const Loaded> loaded{};
    Plan plan{};
    Operations operations{};
    Scheduling scheduling{};
    Faults faults{};
    Trace trace{};
    std::vector<Capacity> pools{};
    std::vector<Notification> dropped{};
    /// The failure that each follows, or `none`. Empty unless the tool skips all that follows a failure.
    IdVector<ResourceId, OperationId> heldUpBy{};
    /// In the replay of a plan's log: what was predicted, for the same operations.
    std::optional<Trace> prediction{};
    /// Those of the input too.
    Diagnostics diagnostics{};

    const Model& model() const { return loaded->model; }
    const Graph& graph() const { return loaded->graph; }
    bool isPlanned() const;
    /// False where one operation stands for a whole module, and nobody has said how long that takes.
    bool knowsItsLength() const;
    /// False where the input does not tell what changes, or what serves.
    bool knowsItsDowntime() const;
    /// An unchanged one where nothing is planned.
    const Change& changeOf(ResourceId resource) const;
    /// Null if there is none of that name.
    const Capacity* findPool(std::string_view name) const;
    /// Null outside a replay, and for what the log has more often than planned.
    const Run* predictionOf(OperationId id) const;
};

bool isDurationKnown(const Model& model, const Operation& operation);

/// The same input, with the cycles that only its operations form among its problems.
std::shared_ptr<const Loaded> withCyclesOfOperations(std::shared_ptr<const Loaded> loaded);

/// As far as the operations.
Rehearsal prepare(std::shared_ptr<const Loaded> loaded, const ApplyOptions& options);
/// All the way. With a log among the inputs, the trace is the log's. The `refused` operations fail.
Rehearsal simulate(std::shared_ptr<const Loaded> loaded, const ApplyOptions& options,
                   const std::vector<OperationId>& refused = {});

} // namespace rehearse
