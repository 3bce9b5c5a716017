#pragma once

#include "engine/readers/terraform/saved/message.h"
#include "engine/readers/terraform/wiring.h"

namespace rehearse::terraform::saved {

/// Thrown for a plan that is sound, but of a kind that this release does not know.
struct Unsupported {
    /// It follows "the plan has".
    std::string what{};
};

/// The entry `tfplan`. docs/terraform.md lists the fields that are read.
class PlanMessage {
public:
    explicit PlanMessage(std::string_view bytes) : plan_(bytes) {}

    /// Throws Unsupported.
    void requireKnownFormat() const;
    std::string version() const;
    Engine engine() const;
    bool isDestroyPlan() const;
    bool onlyRefreshes() const;
    /// Before version 1.8, the marks that come from a provider's schema were not saved.
    bool marksSecrets() const;
    /// It has deferred changes or invokes actions, which are not read.
    bool holdsMore() const;

    /// As `show -json` would give it, but without its configuration, its states and the `after` of a no-op. The plan
    /// leaves out the variables that have their defaults, so those are given here.
    std::string toJson(const std::vector<Field>& defaults) const;

private:
    bool isOlderThan(int minorVersion) const;

    Message plan_;
};

} // namespace rehearse::terraform::saved
