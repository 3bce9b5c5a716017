// The remedies that set one thing: defer, forget and unprotect.

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/study/remedies/proposals.h"

#include <fmt/format.h>
#include <set>

namespace rehearse::mending {
namespace {

/// The flag without which its restart would wait for the maintenance window. Empty if there is none.
std::string findHurryingFlag(const Situation& now, ResourceId id) {
    for (const Impact& impact : now.rehearsal.plan.assessmentOf(id).impacts) {
        if (impact.effect != Effect::Restart)
            continue;
        for (const std::string& field : impact.row->onlyIf.fields())
            if (now.model.resources[id].declaration().field(field) == Value(true))
                return field;
    }
    return {};
}

Proposal deferring(const Situation& now, ResourceId id, const std::vector<ResourceId>& instances,
                   const std::string& flag) {
    const std::string& block = now.model.resources[id].block;
    Proposal proposal{{.kind = RemedyKind::Defer, .address = block, .title = "Leave it to the maintenance window"},
                      addressesOf(now.model, instances)};
    Remedy& remedy = proposal.remedy;
    std::optional<BlockEditor> editor = now.editorFor(instances);
    if (editor && editor->switchOff(flag))
        remedy.patch = editor->patch();
    remedy.summary = fmt::format("In {}{}, set {} = false.", block, remedy.patch ? "" : now.describePlaceOf(id), flag);
    for (const std::string& alike : blocksOf(now.model, instances))
        remedy.amendments.settings.push_back({alike, flag, Value(false)});
    return proposal;
}

bool hasLostItsBlock(const Situation& now, ResourceId id) {
    const Change& change = now.rehearsal.changeOf(id);
    const bool isUnasked = has(std::array{Cause::BlockGone, Cause::ModuleGone, Cause::None}, change.cause);
    return change.action == Action::Destroy && isUnasked && !now.model.resources[id].configuredFields;
}

Proposal forgetting(const Situation& now, const Resource& resource) {
    Proposal proposal{{.kind = RemedyKind::Forget,
                       .address = resource.block,
                       .title = "Keep it, unmanaged",
                       .summary = fmt::format("Add a removed block for {}, which leaves it standing.", resource.block),
                       .costs = {"It stays and is billed, and nobody manages it."},
                       .amendments = {.forgotten = {resource.block}}},
                      addressesOf(now.model, now.loaded.graph.book.findAll(resource.block)),
                      /*isOnlyAnOffer=*/true};
    const std::string text = fmt::format("removed {{\n  from = {}\n\n  lifecycle {{\n    destroy = false\n  }}\n}}\n",
                                         withoutSide(resource, resource.block));
    if (now.takesRootBlocks(resource.side))
        proposal.remedy.patch = Patch{.rootBlocks = {{resource.side, text}}};
    return proposal;
}

bool isRefusedAsProtected(const Situation& now, const Finding& finding) {
    if (finding.kind != FindingKind::Failure || !finding.isRefusal || finding.fields.empty())
        return false;
    const auto isItsRow = [&](const RefusalRow* row) {
        return row->rule == RefusalRow::Rule::Protected && has(row->when.fields(), finding.fields[0]);
    };
    return std::ranges::any_of(now.rehearsal.plan.facts.of(now.model.resources[finding.resource].type).refusals,
                               isItsRow);
}

Proposal unprotecting(const Situation& now, const Finding& finding) {
    const Resource& resource = now.model.resources[finding.resource];
    Proposal proposal{{.kind = RemedyKind::Unprotect,
                       .address = resource.address,
                       .title = "Lift the protection first",
                       .summary = fmt::format("If {} is meant to go, first apply a change of {} alone, with the old "
                                              "configuration otherwise.",
                                              resource.address, listed(finding.fields, finding.fields.size()))},
                      {resource.address},
                      /*isOnlyAnOffer=*/true};
    const bool holdsData = !now.rehearsal.changeOf(finding.resource).dataLoss.empty();
    proposal.remedy.costs = {holdsData ? "Its data is then lost, which the protection is there to prevent."
                                       : "It is then destroyed, which the protection is there to prevent."};
    for (const std::string& field : finding.fields) {
        const bool isSet = !isEmptyValue(valueAt(resource.before->fields, pathFrom(field)));
        proposal.remedy.amendments.earlierSettings.push_back({resource.address, pathFrom(field)[0], Value(!isSet)});
    }
    return proposal;
}

} // namespace

Proposals proposeDeferring(const Situation& now) {
    if (!now.review.finds(FindingKind::Outage))
        return {};
    WrittenBlocks blocks(now.model);
    Proposals proposals;
    for (const Finding& finding : now.review.findings) {
        const std::string flag = findHurryingFlag(now, finding.resource);
        if (finding.kind != FindingKind::Outage || flag.empty())
            continue;
        const std::vector<ResourceId> instances = blocks.takeInstancesLike(finding.resource);
        if (!instances.empty())
            proposals.push_back(deferring(now, finding.resource, instances, flag));
    }
    return proposals;
}

Proposals proposeForgetting(const Situation& now) {
    if (!now.model.traits.hasProviderValues)
        return {};
    Proposals proposals;
    std::set<std::string_view> blocks;
    for (const Finding& finding : now.review.findings) {
        const Resource& resource = now.model.resources[finding.resource];
        const bool isLostWithItsBlock = finding.kind == FindingKind::DataLoss && hasLostItsBlock(now, finding.resource);
        if (isLostWithItsBlock && blocks.insert(resource.block).second)
            proposals.push_back(forgetting(now, resource));
    }
    return proposals;
}

Proposals proposeUnprotecting(const Situation& now) {
    Proposals proposals;
    for (const Finding& finding : now.review.findings)
        if (isRefusedAsProtected(now, finding) && now.model.resources[finding.resource].before)
            proposals.push_back(unprotecting(now, finding));
    return proposals;
}

} // namespace rehearse::mending
