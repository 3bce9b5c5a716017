#pragma once

#include "engine/plan/plan.h"

namespace rehearse {

/// What a what-if asks of one resource.
struct Asked {
    bool replace = false;
    bool drift = false;
    bool createFirst = false;
};

/// Works out the changes and their lineage from what each resource was and should be.
void findDifferences(const Model& model, const Graph& graph, const std::vector<Asked>& asked, Plan& plan);

/// Turns a change into an update or a replacement, if that is asked and there is something to change.
void applyAsked(Asked asked, Change& change);

} // namespace rehearse
