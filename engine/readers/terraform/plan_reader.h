#pragma once

#include "engine/base/diagnostic.h"
#include "engine/readers/terraform/configuration.h"

namespace rehearse::terraform {

/// Every Terraform input runs this way unless told otherwise.
constexpr Traits traits{.schedule = Schedule::Eager, .parallelism = 10, .hidesValues = true, .hasDataSources = true};

/// Reads the output of `terraform show -json` or `tofu show -json` for a plan.
Model readPlan(Json plan, Diagnostics& diagnostics);

} // namespace rehearse::terraform
