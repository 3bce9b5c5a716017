#pragma once

#include "engine/base/diagnostic.h"
#include "engine/graph/graph.h"
#include "engine/plan/assessment.h"
#include "engine/platform/behaviors.h"

namespace rehearse {

struct PlanOptions {
    /// On top of those in the input's overlay.
    std::vector<WhatIf> whatIfs{};
    /// Overrides every resource's own rule.
    std::optional<bool> createFirst{};
    /// Refreshes run after everything else, and notify no further.
    bool batched = false;
    /// As if no resource had prevent_destroy.
    bool isUnprotected = false;
};

struct Notification {
    ResourceId source = none;
    ResourceId target = none;
    /// Of a dropped one: from when its target is stale.
    double staleAt = 0;
    bool isFromEarlierRun = false;
};

/// Counts of managed resources. A deposed object counts as a destroy.
struct PlanSummary {
    std::size_t create = 0;
    std::size_t update = 0;
    std::size_t replace = 0;
    std::size_t destroy = 0;
    /// These count beside what else happens to the resource.
    std::size_t move = 0;
    std::size_t import = 0;
    std::size_t forget = 0;
    std::size_t unknown = 0;
};

struct Plan {
    IdVector<ResourceId, Change> changes{};
    Lineage lineage{};
    Behaviors behaviors{};
    FactBook facts{};
    /// Empty unless the fields are a provider's.
    Assessments assessments{};
    /// It is the plan that the input brought along, so an order observed for that one holds.
    bool isAsGiven = false;
    bool batchesRefreshes = false;
    /// Those that get a notification if all goes well, and need it.
    std::vector<ResourceId> notified{};

    /// Nothing runs.
    bool rejected = false;
    std::vector<ResourceId> protectedResources{};
    /// The other items of a rejected plan.
    std::vector<ResourceId> waiting{};

    /// It changes something besides resources.
    bool doesMore = false;

    /// An empty one where the facts do not apply.
    const Assessment& assessmentOf(ResourceId resource) const;
    /// Applying it would do nothing at all, not even move an object or set an output.
    bool isEmpty() const;
    PlanSummary summary() const;
    std::vector<ResourceId> dataLoss() const;
    bool destroysAnything() const;
    /// The resources that change: what is protected, then what loses data, is destroyed, is updated, is new.
    std::vector<ResourceId> itemsByRisk() const;
};

/// The model must have no cycle.
Plan makePlan(const Model& model, const Graph& graph, const PlanOptions& options, Diagnostics& diagnostics);

} // namespace rehearse
