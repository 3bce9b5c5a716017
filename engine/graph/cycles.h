#pragma once

#include "engine/graph/graph.h"

namespace rehearse {

/// A shortest cycle of each tangle in `order`, whose first nodes are the resources of the model.
std::vector<std::vector<ResourceId>> findResourceCycles(const Model& model, const Digraph& order,
                                                        const Components& components);

/// An error for each cycle of the graph, and for each that has only junctions on it.
void reportCycles(const Model& model, const Graph& graph, Diagnostics& diagnostics);

/// Of the drawn links among junctions alone.
Components findJunctionComponents(const Model& model);

} // namespace rehearse
