#pragma once

#include "engine/readers/terraform/state.h"
#include "engine/readers/terraform/wiring.h"

namespace rehearse::terraform {

/// From each block to the blocks that it is known to depend on.
using BlockLinks = std::unordered_map<const Wiring::BlockNode*, std::vector<const Wiring::BlockNode*>>;

/// What the objects from before the apply add to a wired model: the order of destroys, and links that the
/// configuration hides or no longer has.
class History {
public:
    History(Model& model, Wiring& wiring, const std::vector<Instance>& instances,
            const std::vector<StateObject>& objects);

    /// For blocks that are no longer configured, and for those whose references run into a hole.
    void addRecordedLinks(bool fillHoles);
    /// Adds those of the links that the model does not yet imply.
    void addMissingLinks(const BlockLinks& links, const std::string& origin);
    /// Fills in the lineage, and each change's entries in it.
    void traceLineage(GivenPlan& plan);
    /// Settles `createFirst` where the actions do not tell. `raw` is the raw state, if there is one.
    void settleCreateFirst(GivenPlan& plan, const std::vector<StateObject>* raw, bool knowsLifecycles) const;

private:
    using BlockNode = Wiring::BlockNode;

    std::vector<const BlockNode*> blocksNamed(const std::vector<std::string>& names) const;
    std::vector<const BlockNode*> upstreamOf(const Digraph& order, NodeId start) const;
    /// The same, less what the last search has found.
    std::vector<const BlockNode*> furtherUpstreamOf(const Digraph& order, NodeId start) const;
    /// Those of the blocks that no path leads to, in their order. The start's own block is never among them.
    std::vector<const BlockNode*> notUpstreamOf(const Digraph& order, NodeId start,
                                                std::vector<const BlockNode*> blocks) const;
    std::vector<const BlockNode*> withoutImplied(std::vector<const BlockNode*> needs) const;
    void dropRecordedLinksOnCycles();

    Model& model_;
    Wiring& wiring_;
    const std::vector<Instance>& instances_;
    AddressBook book_;
    /// Each object that is a resource of the model, with its dependencies.
    struct Known {
        const StateObject* object;
        ResourceId resource;
        std::vector<const BlockNode*> needs;
    };
    std::vector<Known> known_;
    BlockLinks recorded_;
    mutable std::vector<NodeId> visitedIn_;
    mutable NodeId searches_ = 0;
};

/// The plain destroys that the lineage relates to some create or update, in either direction.
std::vector<ResourceId> findDestroysBesideMakers(const GivenPlan& plan);

} // namespace rehearse::terraform
