#pragma once

#include "engine/readers/reading.h"

namespace rehearse::terragrunt {

/// Whether they are of a tree of units, or of a folder of their plans.
bool holdsUnits(const std::vector<Input>& files);

/// Each unit is a side. Plans lead, and the tree or a `dag graph` gives their order. Without plans a log leads, and
/// else the tree. docs/terragrunt.md has the rules.
Contents read(const Reading& reading);

bool isOfUnits(const ApplyLog& log);
/// A side for each unit that the log names, with no order between them.
Contents contentsOfLog(const ApplyLog& log);

} // namespace rehearse::terragrunt
