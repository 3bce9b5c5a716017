// The remedies that edit nothing, and apply the plan in parts.

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/study/remedies/proposals.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace rehearse::mending {
namespace {

/// Those that hold on to its object or have its name, and that the plan changes.
std::vector<ResourceId> findWhatMustGoFirst(const Situation& now, const Finding& finding) {
    if (!finding.isRefusal || finding.other == none)
        return {};
    std::vector<ResourceId> others = finding.furtherOthers;
    others.push_back(finding.other);
    sortUnique(others);
    const auto canLetGo = [&](ResourceId id) {
        const Change& change = now.rehearsal.changeOf(id);
        return id != finding.resource && (change.destroys() || change.action == Action::Update);
    };
    if (!std::ranges::all_of(others, canLetGo))
        return {};
    return others;
}

/// One member of a pool with its attachments, as far as they change. Alone, it would leave those behind.
using Unit = std::vector<ResourceId>;

std::vector<Unit> findChangingUnits(const Situation& now, const PoolWiring& wiring) {
    std::map<ResourceId, Unit> byMember;
    for (const ResourceId member : wiring.members)
        byMember[member] = {member};
    const auto stated = std::ranges::find(now.model.pools, wiring.name, &Pool::name);
    if (stated != now.model.pools.end())
        for (const Pool::Member& member : stated->members)
            if (member.attachment != none && member.attachment != member.resource)
                byMember[member.resource].push_back(member.attachment);

    std::vector<Unit> units;
    for (auto& [member, unit] : byMember) {
        std::erase_if(unit, [&](ResourceId id) { return !now.rehearsal.changeOf(id).differs(); });
        if (!unit.empty())
            units.push_back(std::move(unit));
    }
    return units;
}

/// The last goes with the plain apply. A large pool goes in a few batches, since nobody types a hundred applies.
void addTurns(const Model& model, const std::vector<Unit>& units, Proposal& proposal) {
    constexpr std::size_t mostApplies = 12;
    constexpr std::size_t batches = 4;
    const std::size_t applies = units.size() <= mostApplies ? units.size() : batches;
    Amendments own{.turns = std::vector<Amendments::Targets>(applies - 1)};
    for (std::size_t index = 0; index < units.size(); ++index) {
        const std::vector<std::string> addresses = addressesOf(model, units[index]);
        append(proposal.concerns, addresses);
        if (const std::size_t turn = index * applies / units.size(); turn + 1 < applies)
            append(own.turns[turn], addresses);
    }
    proposal.remedy.amendments.add(own);
}

} // namespace

Proposals proposeTwoSteps(const Situation& now) {
    Proposals proposals;
    for (const Finding& finding : now.review.findings) {
        const std::vector<std::string> first = addressesOf(now.model, findWhatMustGoFirst(now, finding));
        if (first.empty())
            continue;
        const std::string& address = now.model.nameOf(finding.resource);
        proposals.push_back({{.kind = RemedyKind::TwoSteps,
                              .address = address,
                              .title = "Apply it in two steps",
                              .summary = fmt::format("Apply {} first, and then the rest.", listed(first, 2)),
                              .costs = {"It takes two applies."},
                              .amendments = {.firstApply = first}},
                             {address}});
    }
    return proposals;
}

Proposals proposeTurns(const Situation& now) {
    if (!now.model.traits.hasProviderValues || !now.rehearsal.isPlanned() || now.rehearsal.plan.rejected)
        return {};
    std::set<std::size_t> pools;
    for (const Finding& finding : now.review.findings)
        if (finding.kind == FindingKind::Outage && finding.pool)
            pools.insert(*finding.pool);

    // The pools of one block, as in each instance of a module, take their turns together.
    std::map<std::string, Proposal> byBlock;
    for (const std::size_t pool : pools) {
        const std::vector<Unit> units = findChangingUnits(now, now.rehearsal.operations.pools[pool]);
        if (units.size() > 1)
            addTurns(now.model, units, byBlock[now.model.resources[units[0][0]].block]);
    }
    Proposals proposals;
    for (auto& [block, proposal] : byBlock) {
        const std::size_t applies = proposal.remedy.amendments.turns.size() + 1;
        proposal.remedy.kind = RemedyKind::OneAtATime;
        proposal.remedy.address = block;
        proposal.remedy.title = "Apply them in turn";
        proposal.remedy.summary = fmt::format("Apply the instances of {} in turn, with -target.", block);
        proposal.remedy.costs = {
            fmt::format("It takes {} applies. See that each serves again before the next.", applies)};
        proposals.push_back(std::move(proposal));
    }
    return proposals;
}

} // namespace rehearse::mending
