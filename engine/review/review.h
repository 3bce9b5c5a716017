#pragma once

#include "engine/rehearsal/rehearsal.h"
#include "engine/review/finding.h"

namespace rehearse {

/// The worst first.
enum class Verdict { Fails, Disrupts, Unknown, Safe };
std::string_view nameOf(Verdict verdict);

/// Why an input is not judged as a whole, beyond its single resources.
enum class Obstacle { None, Errors, Cycle, Rejected, NoChange, Replay, InvokedActions };

/// A change of which nothing tells whether it is harmless.
struct NotAssessed {
    ResourceId resource = none;
    Gap gap{};
};

/// A run of findings that people see as one: alike instances of a block.
struct FindingGroup {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// What is left half done when the cloud refuses.
struct Aftermath {
    std::size_t applied = 0;
    std::size_t skipped = 0;
    /// The pools in which nothing serves from then on.
    std::vector<std::string> leftDown{};
};

/// What will happen in an apply: whether it can finish, what stops serving, what is lost, and what cannot be told.
struct Review {
    Verdict verdict = Verdict::Unknown;
    Obstacle obstacle = Obstacle::None;
    /// The worst first, and alike ones together.
    Findings findings{};
    std::vector<FindingGroup> groups{};
    std::vector<NotAssessed> notAssessed{};
    /// The changes that are assessed and have no finding.
    std::vector<ResourceId> harmless{};
    /// For each change that only echoes another: the resource whose change it reads.
    std::unordered_map<ResourceId, ResourceId> echoes{};
    /// Only where a refusal is certain.
    std::optional<Aftermath> aftermath{};

    std::span<const Finding> findingsOf(FindingGroup group) const {
        return {findings.data() + group.first, group.count};
    }
    /// What a change echoes, what that echoes, and so on to the edit. Empty if it is an edit itself.
    std::vector<ResourceId> causesOf(ResourceId resource) const;
    bool finds(FindingKind kind) const;
    /// The operations that the cloud is certain to refuse.
    std::vector<OperationId> refusedOperations() const;
};

/// The same whether or not the rehearsal plays the failures that an earlier review predicted.
Review reviewOf(const Rehearsal& rehearsal);

/// Without those that the findings of its review tell better.
Diagnostics diagnosticsBesideFindings(const Rehearsal& rehearsal);

struct Reviewed {
    Rehearsal rehearsal{};
    Review review{};
};

/// With `playsRefusals` among the options, the operations that the cloud would refuse fail in the trace.
Reviewed simulateAndReview(const std::shared_ptr<const Loaded>& loaded, const ApplyOptions& options);

} // namespace rehearse
