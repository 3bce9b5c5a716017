#pragma once

#include "engine/rehearsal/rehearsal.h"
#include "engine/review/finding.h"

namespace rehearse {

/// Finds who may notice an outage or a removal. That can be most of a plan for each of many findings, so it is worked
/// out only for those that are asked about.
class Reach {
public:
    explicit Reach(const Rehearsal& rehearsal);

    /// What serves through the resources of these findings, by id. Empty for other kinds of finding.
    std::vector<ResourceId> of(std::span<const Finding> findings);
    std::vector<ResourceId> of(const Finding& finding) { return of({&finding, 1}); }

private:
    struct Step {
        ResourceId resource = none;
        /// It was reached as what another feeds. Its other feeders do not serve through it.
        bool isFed = false;
    };

    void findFeeds();
    void visit(Step step, std::vector<Step>& todo);
    void visitDependentsOfFed(ResourceId fed, std::vector<Step>& todo);
    bool serves(ResourceId resource) const;

    const Rehearsal& rehearsal_;
    std::unordered_map<ResourceId, std::vector<ResourceId>> feeds_;
    /// By resource: the last walk that came to it as a dependent, and the last that came to it at all.
    std::vector<std::size_t> followedIn_;
    std::vector<std::size_t> seenIn_;
    std::size_t walks_ = 0;
};

} // namespace rehearse
