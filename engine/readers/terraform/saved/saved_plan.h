#pragma once

#include "engine/readers/inputs.h"
#include "engine/readers/secrets.h"
#include "engine/readers/terraform/state.h"
#include "engine/readers/terraform/wiring.h"

namespace rehearse::terraform {

/// The file of `plan -out`, unpacked.
struct SavedPlan {
    /// In the form of `show -json`.
    JsonDocument plan{};
    /// The raw states from after the refresh and from before it. The second may be absent.
    JsonDocument state{};
    JsonDocument stateBeforeRefresh{};
    std::vector<StateObject> objects{};
    Configuration source{};
    Engine engine = Engine::OpenTofu;
    bool isDestroyPlan = false;
    bool onlyRefreshes = false;
    bool marksSecrets = true;
    bool holdsMore = false;
    std::vector<std::string> assumptions{};

    /// Those that the states and the source mark.
    void addSecretsTo(Secrets& secrets) const;
};

struct Unpacking {
    /// Stands before the names of the files inside, where they could be taken for others.
    std::string prefix{};
    /// The same source on disk, or null. Its files take the place of those that they equal, so that they can be edited.
    const Configuration* onDisk = nullptr;
};

/// Null if the file is damaged or of a kind that is not known, which is reported.
std::shared_ptr<const SavedPlan> unpackSavedPlan(FileId file, const Unpacking& how, Inputs& inputs,
                                                 Diagnostics& diagnostics);

} // namespace rehearse::terraform
