#pragma once

#include "engine/readers/terraform/configuration.h"
#include "engine/readers/terragrunt/unit.h"

namespace rehearse::terragrunt {

/// The unit's source, with the .tf files of its own folder laid over it. Nothing if there is none on disk.
std::optional<terraform::Configuration> readSourceOf(const Unit& unit, Inputs& inputs, Diagnostics& diagnostics);

/// The unit evaluated, with everything to be created or to be destroyed. One vertex if its source is not on disk.
Model modelOfUnit(const Unit& unit, const Reading& reading, Diagnostics& diagnostics);

} // namespace rehearse::terragrunt
