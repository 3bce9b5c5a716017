#include "engine/report/review_wording.h"

#include "engine/base/text.h"

#include "engine/view/reasons.h"
#include "engine/view/short_names.h"
#include <fmt/format.h>
#include <map>

namespace rehearse {

namespace {

/// The instance of the module is named if all lie in the same.
std::string titleOfAlike(const Resource& first, std::size_t count, bool shareModule) {
    if (count == 1)
        return first.address;
    std::string block = first.block;
    if (shareModule && !first.module.empty() && first.address.ends_with(first.name))
        block = first.address.substr(0, first.address.size() - first.name.size()) + std::string(blockNameOf(first));
    return fmt::format("{} × {}", block, groupedDigits(count));
}

std::string describeDisruption(const Review& review) {
    const auto isCertain = [](const Finding& finding) { return !isWarning(finding.kind) && !finding.dependsOnOrder; };
    if (std::ranges::none_of(review.findings, isCertain))
        return "In an unlucky order, this apply causes an outage";

    const bool losesData = review.finds(FindingKind::DataLoss);
    if (review.finds(FindingKind::Outage))
        return losesData ? "This apply causes an outage and loses data" : "This apply causes an outage";
    return losesData ? "This apply loses data" : "This apply takes something out of service";
}

std::string describeDoubt(const Review& review) {
    if (review.obstacle == Obstacle::Errors)
        return "This cannot be judged";
    if (review.obstacle == Obstacle::NoChange)
        return "A verdict takes a plan";
    if (review.harmless.empty() && review.findings.empty())
        return "This apply is not assessed";
    return "Part of this apply is not assessed";
}

std::string describeSafety(const Rehearsal& rehearsal, const Review& review) {
    if (rehearsal.plan.isEmpty() && rehearsal.operations.count() == 0)
        return "There is nothing to apply";
    if (review.groups.empty())
        return "This apply is safe";
    return "This apply is safe, with " + counted(review.groups.size(), "warning");
}

std::string describeFailing(const Review& review) {
    if (review.obstacle == Obstacle::Cycle)
        return "This cannot be applied";
    return review.obstacle == Obstacle::Rejected ? "This plan is rejected" : "This apply will fail";
}

} // namespace

Remark describeVerdict(const Rehearsal& rehearsal, const Review& review) {
    if (review.obstacle == Obstacle::Replay)
        return {};
    switch (review.verdict) {
    case Verdict::Fails:
        return {describeFailing(review), Tone::Bad};
    case Verdict::Disrupts:
        return {describeDisruption(review), Tone::Bad};
    case Verdict::Unknown:
        return {describeDoubt(review), review.obstacle == Obstacle::NoChange ? Tone::Neutral : Tone::Caution};
    case Verdict::Safe:
        break;
    }
    return {describeSafety(rehearsal, review), Tone::Good};
}

std::string_view describeObstacle(Obstacle obstacle) {
    switch (obstacle) {
    case Obstacle::Errors:
        return "The input has errors, so nothing was planned.";
    case Obstacle::Cycle:
        return "It has a cycle, so nothing can run.";
    case Obstacle::Rejected:
        return "Nothing runs. The other findings come true once it does.";
    case Obstacle::NoChange:
        return "This input tells what there is, and not what changes. Open a plan for a verdict.";
    case Obstacle::Replay:
        return "A log tells what did happen. Open the plan alone for a verdict.";
    case Obstacle::InvokedActions:
        return "The plan invokes actions, and does not tell what they do.";
    case Obstacle::None:
        break;
    }
    return {};
}

Remark describeAftermath(const Review& review) {
    if (!review.aftermath)
        return {};
    const auto& [applied, skipped, leftDown] = *review.aftermath;
    Remark remark{
        fmt::format("It stops with {} applied and {} skipped", counted(applied, "operation"), groupedDigits(skipped))};
    if (!leftDown.empty())
        remark = {remark.text + ", and leaves nothing serving in " + listed(leftDown, 2), Tone::Bad};
    remark.text += ".";
    if (review.findings.back().kind != FindingKind::Failure)
        remark.text += " The other findings are as if it went through.";
    return remark;
}

std::string_view describeLimitOfSafe(const Traits& traits) {
    if (traits.isItsOwnPlatform)
        return "Safe means that no pool goes down and no data is lost. An update in place is taken to keep serving.";
    return "Safe means that putting it in place stops nothing, not that new code or a policy is right, or a value "
           "valid.";
}

std::string_view titleOf(FindingKind kind) {
    return kind == FindingKind::DataLoss ? "data loss" : nameOf(kind);
}

std::string_view nounOf(FindingKind kind) {
    constexpr std::string_view nouns[] = {"failure", "data loss",        "outage",         "removal",
                                          "risk",    "loss of capacity", "deferred outage"};
    return nouns[static_cast<std::size_t>(kind)];
}

std::string describeCount(FindingKind kind, std::size_t count) {
    constexpr std::string_view plurals[] = {"failures", "data losses",        "outages",         "removals",
                                            "risks",    "losses of capacity", "deferred outages"};
    const std::string_view noun = count == 1 ? nounOf(kind) : plurals[static_cast<std::size_t>(kind)];
    return fmt::format("{} {}", groupedDigits(count), noun);
}

std::string titleOf(const Model& model, std::span<const Finding> alike) {
    const Resource& first = model.resources[alike[0].resource];
    const auto liesWithFirst = [&](const Finding& other) {
        return model.resources[other.resource].module == first.module;
    };
    return titleOfAlike(first, alike.size(), std::ranges::all_of(alike, liesWithFirst));
}

std::string describeLength(std::span<const Finding> alike) {
    if (alike[0].kind == FindingKind::Removal)
        return "for good";
    std::optional<SecondsRange> range = alike[0].seconds;
    for (const Finding& finding : alike)
        if (!finding.seconds || (range && finding.seconds->longest > range->longest))
            range = finding.seconds;
    if (!range)
        return alike[0].kind == FindingKind::Outage ? "length unknown" : "";

    const std::string shortest = formatDuration(range->shortest);
    const std::string longest = formatDuration(range->longest);
    if (shortest == longest)
        return longest;
    return range->shortest == 0 ? "up to " + longest : fmt::format("{} to {}", shortest, longest);
}

std::string describeFinding(const Finding& finding) {
    std::string text = finding.reason;
    if (finding.sharesReasonWithLoss && finding.kind == FindingKind::Removal)
        text = "It is destroyed with nothing in its place.";
    else if (finding.sharesReasonWithLoss)
        text = "It is destroyed before the new one is there.";
    return std::string(trimmed(text + " " + finding.note));
}

std::string describeRootCause(const Model& model, const RootCause& cause) {
    if (cause.field.empty())
        return "the replacement of " + model.nameOf(cause.resource);
    return fmt::format("{} of {}", cause.field, model.nameOf(cause.resource));
}

std::string describeBriefly(const Model& model, const Finding& finding) {
    if (finding.rootCause && stopsServing(finding.kind) && !finding.isRefusal)
        return fmt::format("Follows from {}.", describeRootCause(model, *finding.rootCause));
    return describeFinding(finding);
}

std::string describeGap(const Gap& gap) {
    constexpr std::size_t mostFields = 4;
    return gap.fields.empty() ? gap.reason : fmt::format("{}: {}", listed(gap.fields, mostFields), gap.reason);
}

std::string describeBlame(const Model& model, const Finding& finding) {
    constexpr std::size_t mostFields = 4;
    if (finding.rootCause)
        return "follows from " + describeRootCause(model, *finding.rootCause);
    return listed(finding.fields, mostFields);
}

std::vector<std::string> describeBlamedValues(const Rehearsal& rehearsal, const Finding& finding) {
    const Resource& resource = rehearsal.model().resources[finding.resource];
    std::vector<std::string> lines;
    if (!resource.before || !resource.after)
        return lines;
    for (const std::string& name : finding.fields) {
        const Value before = valueAt(resource.before->fields, pathFrom(name));
        const Value after = valueAt(resource.after->fields, pathFrom(name));
        if (before != after)
            lines.push_back(fmt::format("{}: {} → {}", name, shortened(before.display()), shortened(after.display())));
    }
    return lines;
}

std::string describeSource(const std::string& source) {
    std::vector<std::string> parts;
    for (const std::string_view part : split(source, ';')) {
        std::string text(trimmed(part));
        if (text.starts_with("inferred"))
            text.replace(0, std::string_view("inferred").size(), "model-labelled, with no document");
        if (text.starts_with("mock"))
            text.replace(0, std::string_view("mock").size(), "seen on a mock of AWS");
        parts.push_back(std::move(text));
    }
    return join(parts, "; ");
}

std::vector<GapGroup> groupGaps(const Model& model, const Review& review) {
    std::vector<GapGroup> groups;
    std::map<std::tuple<std::string_view, std::string_view, std::vector<std::string>>, std::size_t> indexOf;
    for (std::size_t i = 0; i < review.notAssessed.size(); ++i) {
        const auto& [resource, gap] = review.notAssessed[i];
        const auto [entry, isNew] =
            indexOf.try_emplace({model.resources[resource].block, gap.reason, gap.fields}, groups.size());
        if (isNew)
            groups.emplace_back();
        groups[entry->second].entries.push_back(i);
    }
    for (GapGroup& group : groups)
        group.title = titleOfAlike(model.resources[review.notAssessed[group.entries[0]].resource], group.entries.size(),
                                   /*shareModule=*/false);
    return groups;
}

std::vector<BlockCount> countByBlock(const Model& model, const std::vector<ResourceId>& resources) {
    std::vector<BlockCount> blocks;
    std::unordered_map<std::string_view, std::size_t> indexOf;
    for (const ResourceId id : resources) {
        const auto [entry, isNew] = indexOf.try_emplace(model.resources[id].block, blocks.size());
        if (isNew)
            blocks.push_back({.first = id});
        blocks[entry->second].instances.push_back(id);
    }
    for (BlockCount& block : blocks) {
        const Resource& first = model.resources[block.first];
        const auto liesWithFirst = [&](ResourceId id) { return model.resources[id].module == first.module; };
        block.title = titleOfAlike(first, block.instances.size(), std::ranges::all_of(block.instances, liesWithFirst));
    }
    return blocks;
}

std::string describeReach(const Model& model, const std::vector<ResourceId>& reached) {
    constexpr std::size_t mostNamed = 3;
    if (reached.empty())
        return {};
    std::vector<std::string> names;
    for (const BlockCount& block : countByBlock(model, reached))
        names.push_back(block.title);
    return fmt::format("May reach {}.", listed(names, mostNamed));
}

std::vector<BlockCount> withShortTitles(const Model& model, std::vector<BlockCount> blocks) {
    if (!model.traits.knowsItsStart)
        return blocks;
    std::vector<std::vector<ResourceId>> sets;
    sets.reserve(blocks.size());
    for (const BlockCount& block : blocks)
        sets.push_back(block.instances);
    std::vector<std::string> names = shortNamesOf(model, sets);
    for (std::size_t i = 0; i < blocks.size(); ++i)
        blocks[i].title = std::move(names[i]);
    return blocks;
}

} // namespace rehearse
