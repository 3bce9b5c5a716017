#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/study/remedies/proposals.h"
#include "engine/study/remedies/settling.h"
#include "engine/study/remedies/widest_moves.h"

#include <fmt/format.h>

namespace rehearse::mending {
namespace {

std::vector<ResourceId> findPlain(const Situation& now, Action action) {
    std::vector<ResourceId> found;
    for (const ResourceId id : now.model.resources.ids()) {
        const Change& change = now.rehearsal.changeOf(id);
        // An object that the plan moves already would need a chain of blocks.
        const bool isPlain = !change.isImported && change.movedFrom.empty() && !now.model.resources[id].isData;
        if (change.action == action && isPlain)
            found.push_back(id);
    }
    return found;
}

using SettledByResource = std::unordered_map<ResourceId, const Settled*>;

std::vector<std::string> describeWhatStillDiffers(const WideMove& wide, const SettledByResource& settled) {
    std::vector<std::string> fields;
    for (const Move& move : wide.moves)
        for (const FieldChange& field : settled.at(move.to)->differences)
            fields.push_back(field.name);
    sortUnique(fields);
    if (fields.empty())
        return {};
    return {fmt::format("It still differs in {}. Only a new plan tells whether that replaces it.", listed(fields, 5))};
}

Proposal proposalFor(const Situation& now, const WideMove& wide, const SettledByResource& settled) {
    const Resource& old = now.model.resources[wide.moves[0].from];
    const std::string objects = wide.moves.size() == 1 ? "it" : "its " + counted(wide.moves.size(), "object");
    Proposal proposal{
        {.kind = RemedyKind::Moved,
         .address = wide.from,
         .to = wide.to,
         .title = "Move it, and keep it",
         .summary = fmt::format("Add a moved block from {} to {}, which keeps {}.", wide.from, wide.to, objects),
         .costs = describeWhatStillDiffers(wide, settled)}};
    if (now.takesRootBlocks(old.side))
        proposal.remedy.patch = Patch{.rootBlocks = {movedBlock(old, wide.from, wide.to)}};
    for (const Move& move : wide.moves) {
        proposal.remedy.amendments.moves.push_back({now.model.nameOf(move.from), now.model.nameOf(move.to)});
        append(proposal.concerns, addressesOf(now.model, {move.from, move.to}));
    }
    return proposal;
}

} // namespace

Proposals proposeMoves(const Situation& now) {
    if (!now.model.traits.hasProviderValues)
        return {};
    std::vector<Move> moves = pairUp(now.rehearsal, findPlain(now, Action::Destroy), findPlain(now, Action::Create));
    const std::vector<Settled> settled = settleMoves(now.loaded, moves);
    SettledByResource settledOf;
    for (const Settled& one : settled)
        settledOf[one.resource] = &one;
    std::erase_if(moves, [&](const Move& move) { return !settledOf.contains(move.to); });

    Proposals proposals;
    for (const WideMove& wide : widen(now.model, moves))
        proposals.push_back(proposalFor(now, wide, settledOf));
    return proposals;
}

} // namespace rehearse::mending
