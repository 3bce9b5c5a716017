#pragma once

#include "engine/readers/inputs.h"
#include "engine/readers/terraform/configuration.h"

namespace rehearse::terraform {

struct EvaluationRequest {
    const Evaluating& options;
    /// For a unit of Terragrunt: its `inputs`, and its own folder.
    Value inputs{};
    std::optional<std::string> unitFolder{};
};

/// A vertex for each instance that a first plan would create or read, and one for each block whose instances only a
/// real plan can tell. docs/evaluation.md has the rules.
Model evaluateSource(const Configuration& configuration, const EvaluationRequest& request, Inputs& inputs,
                     Diagnostics& diagnostics);

} // namespace rehearse::terraform
