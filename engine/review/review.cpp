#include "engine/review/review.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/review/judged.h"

#include <map>

namespace rehearse {

namespace {

Obstacle findObstacle(const Rehearsal& rehearsal) {
    const Model& model = rehearsal.model();
    const auto stopsTheApply = [](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::Error && diagnostic.stage != Stage::Apply;
    };
    if (rehearsal.loaded->log)
        return Obstacle::Replay;
    if (std::ranges::count(rehearsal.diagnostics, Code::Cycle, &Diagnostic::code) > 0)
        return Obstacle::Cycle;
    if (rehearsal.plan.rejected)
        return Obstacle::Rejected;
    if (std::ranges::any_of(rehearsal.diagnostics, stopsTheApply))
        return Obstacle::Errors;
    if (!model.traits.holdsAChange || (model.resources.empty() && !model.given))
        return Obstacle::NoChange;
    if (model.given && !model.given->besides.invocations.empty())
        return Obstacle::InvokedActions;
    return Obstacle::None;
}

/// Failures and risks are of one operation. The other kinds are of the resource.
auto sameFindingKey(const Finding& finding) {
    const bool isOfOperation = finding.kind == FindingKind::Failure || finding.kind == FindingKind::Risk;
    return std::tuple(NodeId{finding.resource}, finding.kind, isOfOperation ? NodeId{finding.operation} : noNode);
}

void mergeInto(Finding& kept, const Finding& other) {
    for (const std::string& field : other.fields)
        if (!has(kept.fields, field))
            kept.fields.push_back(field);
    if (other.other != none)
        kept.furtherOthers.push_back(other.other);
    if (!other.seconds || (kept.seconds && other.seconds->longest > kept.seconds->longest))
        kept.seconds = other.seconds;
}

Findings withRepeatsMerged(Findings all) {
    Findings merged;
    std::map<std::tuple<NodeId, FindingKind, NodeId>, std::size_t> indexOf;
    for (Finding& finding : all) {
        const auto [entry, isNew] = indexOf.emplace(sameFindingKey(finding), merged.size());
        if (isNew)
            merged.push_back(std::move(finding));
        else
            mergeInto(merged[entry->second], finding);
    }
    // What is certain to fail is no risk as well.
    std::erase_if(merged, [&](const Finding& finding) {
        return finding.kind == FindingKind::Risk &&
               indexOf.contains({finding.resource, FindingKind::Failure, finding.operation});
    });
    return merged;
}

/// Within a kind, what was edited comes before its echoes, and else the order is that of the input.
void arrange(const Model& model, Findings findings, Review& review) {
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
        return std::tuple(finding.kind, finding.rootCause.has_value(), NodeId{finding.resource});
    });
    using Likeness = std::tuple<FindingKind, std::string, std::string, std::vector<std::string>, std::string>;
    std::map<Likeness, std::size_t> indexOf;
    std::vector<Findings> groups;
    for (Finding& finding : findings) {
        // The reason of a refusal names another instance each time.
        const Likeness likeness{finding.kind, model.resources[finding.resource].block, finding.source, finding.fields,
                                finding.isRefusal ? "" : finding.reason};
        const auto [entry, isNew] = indexOf.emplace(likeness, groups.size());
        if (isNew)
            groups.emplace_back();
        groups[entry->second].push_back(std::move(finding));
    }
    for (Findings& group : groups) {
        review.groups.push_back({review.findings.size(), group.size()});
        std::ranges::move(group, std::back_inserter(review.findings));
    }
}

std::optional<Gap> findGap(const Rehearsal& rehearsal, ResourceId id, bool isAccountedFor) {
    const Traits& traits = rehearsal.model().traits;
    const Change& change = rehearsal.plan.changes[id];
    if (!change.unknownAction.empty())
        return Gap{"Its action is one that Rehearse does not know: " + change.unknownAction + "."};
    if (traits.hasProviderValues)
        return rehearsal.plan.assessmentOf(id).gap;
    if (traits.isItsOwnPlatform) {
        if (change.action == Action::Destroy && !isAccountedFor)
            return Gap{"It is destroyed, and no pool tells whether it serves."};
        return std::nullopt;
    }
    if (change.destroys() || change.action == Action::Update || change.refreshed)
        return Gap{"The input does not tell whether it keeps serving while it changes."};
    return std::nullopt;
}

void sortOutTheRest(const Rehearsal& rehearsal, const Operations& operations, Review& review) {
    std::vector<bool> hasFinding(rehearsal.model().resourceCount());
    for (const Finding& finding : review.findings)
        hasFinding[finding.resource] = true;
    std::vector<bool> isAccountedFor = hasFinding;
    for (const PoolWiring& pool : operations.pools)
        for (const ResourceId part : pool.parts())
            isAccountedFor[part] = true;

    for (const ResourceId id : rehearsal.plan.changes.ids()) {
        if (std::optional<Gap> gap = findGap(rehearsal, id, isAccountedFor[id]))
            review.notAssessed.push_back({id, std::move(*gap)});
        else if (!hasFinding[id] && rehearsal.plan.changes[id].isItem() && rehearsal.model().traits.holdsAChange)
            review.harmless.push_back(id);
    }
}

void judge(const Rehearsal& rehearsal, const Operations& operations, Review& review) {
    judging::Judged judged{rehearsal, rehearsal.model(), rehearsal.plan, operations};
    Findings findings;
    findOwnFailures(judged, findings);
    findRaces(judged, findings);
    findEffects(judged, findings);
    if (judged.model.traits.hasProviderValues) {
        findRefusedDestroys(judged, findings);
        findTakenNames(judged, findings);
        findInvalidValues(judged, findings);
    }
    findings = withRepeatsMerged(std::move(findings));
    review.echoes = traceRootCauses(judged, findings);
    arrange(judged.model, std::move(findings), review);
    sortOutTheRest(rehearsal, operations, review);
}

/// Its findings come true once what rejects it is lifted.
void judgeRejected(const Rehearsal& rehearsal, Review& review) {
    Diagnostics faults;
    const Operations operations = buildOperations(rehearsal.model(), rehearsal.plan, faults);
    if (!hasErrors(faults))
        judge(rehearsal, operations, review);
}

std::optional<Aftermath> findAftermath(const Rehearsal& rehearsal, const std::vector<OperationId>& refused) {
    if (refused.empty() || rehearsal.trace.runs.empty())
        return std::nullopt;
    Faults faults;
    for (const OperationId id : refused)
        faults.fails.emplace(id, Faults::predicted);
    const Trace trace = schedule(rehearsal.operations, rehearsal.scheduling, faults);
    Aftermath aftermath{.applied = trace.count(Outcome::Applied), .skipped = trace.count(Outcome::Skipped)};
    for (const Capacity& pool : measureCapacity(rehearsal.operations, trace))
        if (pool.endsDown() && !pool.isAssumed)
            aftermath.leftDown.push_back(pool.name);
    return aftermath;
}

Verdict verdictOf(const Review& review) {
    if (review.obstacle == Obstacle::Cycle || review.obstacle == Obstacle::Rejected ||
        review.finds(FindingKind::Failure))
        return Verdict::Fails;
    if (!review.findings.empty() && !isWarning(review.findings[0].kind))
        return Verdict::Disrupts;
    if (review.obstacle != Obstacle::None || !review.notAssessed.empty())
        return Verdict::Unknown;
    return Verdict::Safe;
}

} // namespace

std::string_view nameOf(Verdict verdict) {
    constexpr std::array names{"fails", "disrupts", "unknown", "safe"};
    return names[static_cast<std::size_t>(verdict)];
}

std::vector<ResourceId> Review::causesOf(ResourceId resource) const {
    constexpr std::size_t longestChain = 50;
    std::vector<ResourceId> chain;
    const ResourceId* next = lookUp(echoes, resource);
    while (next && *next != resource && !has(chain, *next) && chain.size() < longestChain) {
        chain.push_back(*next);
        next = lookUp(echoes, *next);
    }
    return chain;
}

bool Review::finds(FindingKind kind) const {
    return std::ranges::find(findings, kind, &Finding::kind) != findings.end();
}

std::vector<OperationId> Review::refusedOperations() const {
    std::vector<OperationId> refused;
    for (const Finding& finding : findings)
        if (finding.isRefusal && finding.kind == FindingKind::Failure)
            refused.push_back(finding.operation);
    return refused;
}

Review reviewOf(const Rehearsal& rehearsal) {
    Review review{.obstacle = findObstacle(rehearsal)};
    if (review.obstacle == Obstacle::Rejected)
        judgeRejected(rehearsal, review);
    else if (!has(std::array{Obstacle::Errors, Obstacle::Cycle, Obstacle::Replay}, review.obstacle))
        judge(rehearsal, rehearsal.operations, review);
    review.aftermath = findAftermath(rehearsal, review.refusedOperations());
    review.verdict = verdictOf(review);
    return review;
}

Diagnostics diagnosticsBesideFindings(const Rehearsal& rehearsal) {
    Diagnostics diagnostics = rehearsal.diagnostics;
    std::erase_if(diagnostics, [](const Diagnostic& diagnostic) {
        return diagnostic.code == Code::Failed || diagnostic.code == Code::NameClash;
    });
    return diagnostics;
}

Reviewed simulateAndReview(const std::shared_ptr<const Loaded>& loaded, const ApplyOptions& options) {
    Reviewed reviewed{.rehearsal = simulate(loaded, options)};
    reviewed.review = reviewOf(reviewed.rehearsal);
    if (!options.playsRefusals || reviewed.rehearsal.plan.rejected)
        return reviewed;

    const std::vector<OperationId> refused = reviewed.review.refusedOperations();
    if (!refused.empty())
        reviewed.rehearsal = simulate(loaded, options, refused);
    return reviewed;
}

} // namespace rehearse
