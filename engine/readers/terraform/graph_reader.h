#pragma once

#include "engine/graphviz/graphviz.h"
#include "engine/readers/terraform/history.h"

namespace rehearse::terraform {

/// A vertex for each block of `graph` output, with providers, locals and the
/// like passed through. In any other digraph, each node is a vertex and arrows
/// point the way time runs.
Model modelOfDot(const DotGraph& dot);

/// What a graph file tells about a plan.
struct GraphFindings {
    BlockLinks links{};
    /// If it is the apply graph of this very plan.
    std::optional<ObservedOrder> order{};
    /// How the two disagree; empty if they do not.
    std::string disagreement{};
};

GraphFindings compareWithGraph(const DotGraph& dot, const Model& model, const GivenPlan& plan, const Wiring& wiring);

/// A plain delete that the observed order puts after a create or an update is one with create_before_destroy.
void settleDestroysAsObserved(GivenPlan& plan);

} // namespace rehearse::terraform
