#pragma once

#include "engine/editing/block_editor.h"
#include "engine/editing/written_source.h"
#include "engine/study/remedies/remedy.h"

#include <unordered_set>

namespace rehearse::mending {

/// A remedy that has not been judged yet.
struct Proposal {
    Remedy remedy{};
    /// The addresses that it is about. Where many are judged at once, it answers for the findings at these.
    std::vector<std::string> concerns{};
    /// It is another end state, or only a person can choose it.
    bool isOnlyAnOffer = false;
};

using Proposals = std::vector<Proposal>;

/// The input with the remedies that have been recommended so far.
struct Situation {
    const Rehearsal& rehearsal;
    const Review& review;
    WrittenSource& source;
    const Loaded& loaded = *rehearsal.loaded;
    const Model& model = loaded.model;

    /// Nothing if no patch can change its block.
    std::optional<BlockEditor> editorFor(const std::vector<ResourceId>& instances) const;
    /// Whether a patch can add a block to the root folder of that side.
    bool takesRootBlocks(const std::string& side) const;
    /// "web.tf:12" in brackets after a space, or nothing.
    std::string describePlaceOf(ResourceId resource) const;
};

/// The resources that one block of source makes, in every call of its module.
class WrittenBlocks {
public:
    explicit WrittenBlocks(const Model& model);

    /// Nothing if they have been asked for before, so that each block gets one proposal.
    std::vector<ResourceId> takeInstancesLike(ResourceId resource);

private:
    std::string keyOf(ResourceId resource) const;

    const Model& model_;
    std::unordered_map<std::string, std::vector<ResourceId>> instances_;
};

std::vector<std::string> blocksOf(const Model& model, const std::vector<ResourceId>& resources);
std::vector<std::string> addressesOf(const Model& model, const std::vector<ResourceId>& resources);

Proposals proposeUnlinks(const Situation& now);
Proposals proposeListShifts(const Situation& now);
Proposals proposeMoves(const Situation& now);
Proposals proposeCreateFirst(const Situation& now);
Proposals proposeDeferring(const Situation& now);
Proposals proposeLinks(const Situation& now);
Proposals proposeTwoSteps(const Situation& now);
Proposals proposeTurns(const Situation& now);
Proposals proposeForgetting(const Situation& now);
Proposals proposeUnprotecting(const Situation& now);

/// `moved { from = ...  to = ... }`, for a resource of that side.
Patch::RootBlock movedBlock(const Resource& resource, const std::string& from, const std::string& to);

} // namespace rehearse::mending
