#pragma once

#include "engine/graphviz/graphviz.h"
#include "engine/model/model.h"

namespace rehearse::puppet {

/// Whether it is one of the files that a run with `--graph` writes.
bool isGraphFile(const DotGraph& dot);

/// A vertex for each resource. Order passes through the starts and ends of classes.
Model modelOfGraphFile(const DotGraph& dot, Diagnostics& diagnostics);

} // namespace rehearse::puppet
