#pragma once

#include "engine/graphviz/graphviz.h"
#include "engine/model/model.h"

namespace rehearse::terragrunt {

/// Whether the text is what `terragrunt dag graph` prints, where A -> B means that A waits for B.
bool isDagGraph(std::string_view text);

/// A vertex for each unit.
Model modelOfDagGraph(const DotGraph& dot);

inline constexpr std::string_view originInDagGraph = "recorded in the graph file of `terragrunt dag graph`";

} // namespace rehearse::terragrunt
