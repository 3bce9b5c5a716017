#include "engine/report/plan_rows.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/change_wording.h"
#include "engine/report/review_wording.h"

#include "engine/view/field_diff.h"
#include "engine/view/the_change.h"
#include <fmt/format.h>
#include <map>
#include <unordered_map>

namespace rehearse {

namespace {

Remark consequenceOf(const Rehearsal& rehearsal, ResourceId resource, const Finding* worst) {
    const Change& change = rehearsal.changeOf(resource);
    const bool isProtected = std::ranges::binary_search(rehearsal.plan.protectedResources, resource);
    std::vector<std::string> parts;
    if (rehearsal.plan.rejected)
        parts.emplace_back(isProtected ? "protected: rejects the plan" : "waits: the plan is rejected");
    if (!change.dataLoss.empty())
        parts.push_back("loses " + describeDataLoss(change));

    Tone tone = isProtected || !change.dataLoss.empty() ? Tone::Bad : Tone::Caution;
    if (worst && !rehearsal.plan.rejected) {
        const std::string length = describeLength({worst, 1});
        parts.push_back(std::string(titleOf(worst->kind)) + (length.empty() ? "" : ", " + length));
        tone = std::max(tone, toneOf(worst->kind));
    }
    return {join(parts, "; "), tone};
}

/// A loss of data is told by the change itself.
std::unordered_map<ResourceId, const Finding*> worstFindingsOf(const Review& review) {
    std::unordered_map<ResourceId, const Finding*> worst;
    for (const Finding& finding : review.findings)
        if (finding.kind != FindingKind::DataLoss)
            worst.emplace(finding.resource, &finding);
    return worst;
}

std::vector<PlanRow> rowsOfUntouchedPools(const Rehearsal& rehearsal) {
    std::vector<PlanRow> rows;
    for (const Capacity& pool : rehearsal.pools) {
        const ResourceId owner = rehearsal.operations.pools[pool.wiring].owner;
        if (owner != none && pool.losesCapacity() && !rehearsal.changeOf(owner).isItem())
            rows.push_back({{owner}, rehearsal.model().nameOf(owner), describeLoss(pool)});
    }
    return rows;
}

} // namespace

std::vector<PlanRow> listPlanRows(const Rehearsal& rehearsal, const Review& review) {
    const std::unordered_map<ResourceId, const Finding*> worst = worstFindingsOf(review);
    std::vector<PlanRow> rows = rowsOfUntouchedPools(rehearsal);
    std::map<std::tuple<std::string, std::string, std::string_view, std::string>, std::size_t> rowOfLike;
    for (const ResourceId id : rehearsal.plan.itemsByRisk()) {
        const Resource& resource = rehearsal.model().resources[id];
        const Finding* const* finding = lookUp(worst, id);
        PlanRow row{{id}, resource.address, consequenceOf(rehearsal, id, finding ? *finding : nullptr)};
        if (resource.block == resource.address) {
            rows.push_back(std::move(row));
            continue;
        }

        const std::tuple likeness(resource.block, describeCause(rehearsal, id), rehearsal.changeOf(id).glyph(),
                                  row.consequence.text);
        const auto [entry, isNew] = rowOfLike.emplace(likeness, rows.size());
        if (isNew) {
            rows.push_back(std::move(row));
            continue;
        }
        PlanRow& shared = rows[entry->second];
        shared.resources.push_back(id);
        shared.title = fmt::format("{} × {}", resource.block, shared.resources.size());
    }
    for (const ResourceId id : rehearsal.plan.changes.ids())
        if (rehearsal.changeOf(id).isPartOfTheChange() && !rehearsal.changeOf(id).isItem())
            rows.push_back({{id}, rehearsal.model().nameOf(id)});
    return rows;
}

std::vector<RowBesides> listRowsBesides(const Model& model, bool withValues) {
    constexpr std::size_t mostFields = 6;
    const Besides& besides = besidesOf(model);
    std::vector<RowBesides> rows;
    for (const Besides::Output& output : besides.outputs)
        rows.push_back({"output " + output.change.name, std::string(nameOf(output.action)),
                        withValues ? describeValues(output.change, output.action) : ""});
    for (const Besides::Invocation& invocation : besides.invocations)
        rows.push_back({invocation.address, "invoke",
                        invocation.triggeredBy.empty() ? "" : "triggered by " + invocation.triggeredBy});
    for (const Besides::Drift& drift : besides.drift)
        rows.push_back({drift.address, "drifted",
                        drift.isGone ? "deleted outside" : "changed outside: " + listed(drift.fields, mostFields)});
    return rows;
}

bool isEdited(const FieldChange& field) {
    return field.spreadFrom.empty() && !field.after.holdsUnknown();
}

bool isEdited(const Change& change) {
    const auto explainsIt = [&](const FieldChange& field) {
        return isEdited(field) && (change.action == Action::Update || field.forcesReplacement());
    };
    const bool isAsked = has(std::array{Cause::Requested, Cause::Tainted, Cause::Drifted}, change.cause);
    return change.differs() && (isAsked || std::ranges::any_of(change.fields, explainsIt));
}

std::vector<std::vector<BlockCount>> groupSameEdits(const Rehearsal& rehearsal, const std::vector<BlockCount>& blocks) {
    constexpr std::size_t mostCompared = 100;
    std::vector<std::vector<BlockCount>> groups;
    std::vector<std::vector<FieldDiff>> diffs;
    for (const BlockCount& block : blocks) {
        std::vector<FieldDiff> diff;
        if (rehearsal.changeOf(block.first).differs() && &block < blocks.data() + std::min(blocks.size(), mostCompared))
            diff = diffOf(rehearsal, block.first).fields;
        const auto same = diff.empty() ? diffs.end() : std::ranges::find(diffs, diff);
        if (same != diffs.end()) {
            groups[static_cast<std::size_t>(same - diffs.begin())].push_back(block);
        } else {
            groups.push_back({block});
            diffs.push_back(std::move(diff));
        }
    }
    return groups;
}

EditsAndEchoes findEditsAndEchoes(const Rehearsal& rehearsal) {
    EditsAndEchoes found;
    if (!rehearsal.isPlanned() || !rehearsal.model().traits.tellsWhatDiffers)
        return found;
    const bool isPartial = changesOnlyInPart(rehearsal);
    if (!isPartial && std::ranges::none_of(rehearsal.plan.changes, &Change::differs))
        return found;
    for (const ResourceId id : rehearsal.plan.itemsByRisk()) {
        const Change& change = rehearsal.changeOf(id);
        if (change.differs() && !isEdited(change))
            found.echoes.push_back(id);
        else if (change.action != Action::Read)
            found.edits.push_back(id);
    }
    for (const ResourceId id : rehearsal.plan.changes.ids())
        if (rehearsal.changeOf(id).isPartOfTheChange() && !rehearsal.changeOf(id).isItem())
            found.edits.push_back(id);
    return found;
}

} // namespace rehearse
