#pragma once

#include "engine/base/diagnostic.h"
#include "engine/graphviz/graphviz.h"
#include "engine/readers/terraform/configuration.h"
#include "engine/readers/terraform/saved/saved_plan.h"
#include "engine/readers/terraform/state.h"

namespace rehearse::terraform {

/// What fills in the things that a plan leaves out.
struct Companions {
    std::optional<Configuration> source{};
    /// It was found beside the plan and not asked for, so it is used only if it matches.
    bool sourceIsAGuess = false;
    /// The output of `graph`, or of `graph -plan`.
    std::optional<DotGraph> graph{};
    /// The raw state from before the apply.
    std::optional<std::vector<StateObject>> state{};
    /// The user's own, which may tell of further attachments.
    const Facts* facts = nullptr;
};

/// A plan in either of its forms.
struct PlanFile {
    std::string path{};
    /// The output of `show -json`, or the like of it.
    Json root{};
    /// Null unless it is a saved plan, which needs no companion.
    std::shared_ptr<const SavedPlan> saved{};

    bool isDestroyPlan() const;
};

/// The plans of one input: its JSON documents, or the saved plan that it is. None if that cannot be read.
std::vector<PlanFile> plansIn(const Input& input, const Unpacking& how, Inputs& inputs, Diagnostics& diagnostics);

/// What any of them marks as sensitive is masked in all.
Secrets secretsOfPlans(const std::vector<PlanFile>& plans);

Model readPlan(const PlanFile& plan, const Companions& companions, const Secrets& secrets, Diagnostics& diagnostics);

} // namespace rehearse::terraform
