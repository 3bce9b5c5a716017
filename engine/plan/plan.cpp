#include "engine/plan/plan.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/graph/mentions.h"
#include "engine/plan/differences.h"
#include "engine/plan/notifications.h"

#include <fmt/format.h>
#include <unordered_set>

namespace rehearse {
namespace {

std::vector<Asked> readWhatIfs(const Model& model, const Graph& graph, const std::vector<WhatIf>& whatIfs,
                               Diagnostics& diagnostics) {
    constexpr std::array options{"--replace", "--create-first", "--changed", "--duration"};
    std::vector<Asked> asked(model.resourceCount());
    for (const WhatIf& whatIf : whatIfs)
        for (const ResourceId id : resolveMention(model, graph.book, whatIf.target,
                                                  options[static_cast<std::size_t>(whatIf.kind)], diagnostics)) {
            asked[id].replace |= whatIf.kind == WhatIf::Kind::Replace && !model.resources[id].isData;
            asked[id].drift |= whatIf.kind == WhatIf::Kind::Drift && !model.resources[id].isData;
            asked[id].createFirst |= whatIf.kind == WhatIf::Kind::CreateFirst;
        }
    return asked;
}

void takeGivenPlan(const Model& model, const GivenPlan& given, const std::vector<Asked>& asked, Plan& plan,
                   Diagnostics& diagnostics) {
    plan.changes = given.changes;
    plan.lineage = given.lineage;
    plan.doesMore = !given.besides.outputs.empty() || !given.besides.invocations.empty();
    plan.rejected = given.errored;
    for (const ResourceId id : model.resources.ids()) {
        const Resource& resource = model.resources[id];
        if (!model.traits.canReplace && asked[id].replace)
            diagnostics.push_back(
                wrongOption(fmt::format("{} corrects a resource in place, and never replaces one", model.traits.tool),
                            "Mark it with --changed instead."));
        applyAsked(asked[id], plan.changes[id]);
        if (plan.changes[id].action == Action::Replace && given.changes[id].action != Action::Replace)
            diagnostics.push_back(makeWarning(
                Stage::Plan, Code::UnknownSpread,
                fmt::format("only its provider knows what else would change if {} were replaced", resource.address),
                "For the whole effect, plan again with -replace and open that plan.", resource.where,
                resource.address));
    }
}

/// Spreads `createFirst` from `todo` to all that those depend on, and from members that join a pool to those that
/// leave.
void spreadCreateFirst(const Model& model, std::vector<ResourceId> todo, Plan& plan) {
    const Digraph lineage = plan.lineage.graph();
    std::vector<bool> seen(lineage.size());
    std::unordered_map<ResourceId, std::vector<const Pool*>> joins;
    for (const Pool& pool : model.pools)
        for (const Pool::Member& member : pool.members)
            if (!member.before && model.resources[pool.owner].before)
                joins[member.resource].push_back(&pool);

    for (std::size_t i = 0; i < todo.size(); ++i) {
        const Change& source = plan.changes[todo[i]];
        const ResourceId origin = source.createFirstFrom == none ? todo[i] : source.createFirstFrom;
        std::vector<NodeId> entries = source.makerNeeds;
        append(entries, source.destroyNeeds);
        for (const OldCopy& copy : source.deposed)
            append(entries, copy.needs);
        if (const auto* pools = lookUp(joins, todo[i]))
            for (const Pool* pool : *pools)
                for (const Pool::Member& member : pool->members)
                    if (!member.after)
                        entries.push_back(member.resource);
        while (!entries.empty()) {
            const NodeId entry = entries.back();
            entries.pop_back();
            if (seen[entry])
                continue;
            seen[entry] = true;
            append(entries, lineage.next(entry));
            const ResourceId reached(entry);
            if (model.isResource(entry) && !plan.changes[reached].createFirst) {
                plan.changes[reached].createFirst = true;
                plan.changes[reached].createFirstFrom = origin;
                todo.push_back(reached);
            }
        }
    }
}

/// Gives the resources whose rule has been set.
std::vector<ResourceId> overrideCreateFirst(const std::vector<Asked>& asked, std::optional<bool> forAll, Plan& plan) {
    std::vector<ResourceId> overridden;
    for (const ResourceId id : plan.changes.ids()) {
        if (!forAll && !asked[id].createFirst)
            continue;
        plan.changes[id].createFirst = forAll.value_or(true);
        plan.changes[id].createFirstFrom = none;
        overridden.push_back(id);
    }
    return overridden;
}

void settleCreateFirst(const Model& model, std::vector<ResourceId> candidates, Plan& plan) {
    // An old copy is destroyed late whatever the rule.
    std::erase_if(candidates,
                  [&](ResourceId id) { return !plan.changes[id].createFirst && plan.changes[id].deposed.empty(); });
    if (!candidates.empty())
        spreadCreateFirst(model, std::move(candidates), plan);
}

std::vector<ResourceId> allResources(const Model& model) {
    std::vector<ResourceId> all;
    for (const ResourceId id : model.resources.ids())
        all.push_back(id);
    return all;
}

bool runsAlike(const Change& a, const Change& b) {
    return a.action == b.action && (!a.destroys() || a.createFirst == b.createFirst);
}

/// By resource: whether the plan destroys it, an old copy of it, or some of its units.
std::vector<bool> findLosses(const Model& model, const Plan& plan) {
    std::vector<bool> loses;
    for (const Change& change : plan.changes)
        loses.push_back(change.destroys() || !change.deposed.empty());
    for (const Pool& pool : model.pools)
        for (const Pool::Member& member : pool.members)
            if (const Resource& resource = model.resources[member.resource];
                plan.changes[member.resource].action == Action::Update && resource.after && resource.before &&
                resource.after->units() < resource.before->units() &&
                !has(resource.after->lifecycle.ignoreChanges, "count"))
                loses[member.resource] = true;
    return loses;
}

/// What the user says wins, and then the facts. Where those are silent, it goes by the type.
std::string findDataLoss(const Resource& resource, const Assessment& assessment, bool losesAnObject,
                         const Behaviors& behaviors) {
    const bool factsTellOfLoss = assessment.find(Effect::Data) != nullptr;
    if (!losesAnObject && !factsTellOfLoss)
        return {};
    const std::optional<std::string> declared = behaviors.declaredDataOf(resource);
    if (declared && (losesAnObject || declared->empty()))
        return *declared;
    if (!losesAnObject)
        return "some of its data";

    std::string byType = behaviors.dataHeldBy(resource);
    if (factsTellOfLoss && byType.empty())
        return "its data";
    if (!factsTellOfLoss && assessment.endIsKnown)
        return {};
    return byType;
}

void reportProtected(const Model& model, const Plan& plan, ResourceId id, Diagnostics& diagnostics) {
    const Resource& resource = model.resources[id];
    const Change& change = plan.changes[id];
    std::vector<std::string> forcing;
    for (const FieldChange& field : change.fields)
        if (field.forcesReplacement())
            forcing.push_back(field.name);
    const std::string_view verb = change.action == Action::Replace ? "replace" : "destroy";
    const std::string_view wait = plan.waiting.size() == 1 ? "waits" : "wait";
    std::string wayOut = "Keep it";
    if (!forcing.empty())
        wayOut = "Undo the change of " + listed(forcing, 4);
    diagnostics.push_back(makeError(
        Stage::Plan, Code::PreventDestroy,
        fmt::format("the plan is rejected: it would {} {}, which has prevent_destroy", verb, resource.address),
        fmt::format("Nothing runs, and {} {} too. {}, or lift prevent_destroy if the loss is intended.",
                    counted(plan.waiting.size(), "other change"), wait, wayOut),
        resource.where, resource.address));
}

void checkLosses(const Model& model, const PlanOptions& options, Plan& plan, Diagnostics& diagnostics) {
    const std::vector<bool> loses = findLosses(model, plan);
    std::vector<ResourceId> others;
    for (const ResourceId id : model.resources.ids()) {
        const Resource& resource = model.resources[id];
        Change& change = plan.changes[id];
        if (!resource.isData)
            change.dataLoss = findDataLoss(resource, plan.assessmentOf(id), loses[id], plan.behaviors);
        if (change.clashes())
            diagnostics.push_back(makeWarning(
                Stage::Plan, Code::NameClash,
                fmt::format("create first may fail: the new {} has the same {} as the old", resource.address,
                            change.keptName),
                "Most platforms refuse a second object of one name. Give the new one another, or use a prefix for it.",
                resource.where, resource.address));
        const bool isProtected = resource.declaration().lifecycle.preventDestroy && !options.isUnprotected;
        if (loses[id] && change.action != Action::None && isProtected)
            plan.protectedResources.push_back(id);
        else if (change.isItem())
            others.push_back(id);
    }
    if (!plan.protectedResources.empty())
        plan.rejected = true;
    if (plan.rejected)
        plan.waiting = std::move(others);
    for (const ResourceId id : plan.protectedResources)
        reportProtected(model, plan, id, diagnostics);
    if (plan.rejected && plan.protectedResources.empty())
        diagnostics.push_back(
            makeError(Stage::Plan, Code::ErroredPlan,
                      "the plan is rejected: planning ended with an error, so it is partial and cannot be applied",
                      "The file does not say which error. Mend what `plan` printed and plan again; with --source, a "
                      "prevent_destroy is named here."));
}

void warnOfUsedDestroys(const Model& model, const Graph& graph, const Plan& plan, Diagnostics& diagnostics) {
    if (std::ranges::count(plan.changes, Action::Destroy, &Change::action) == 0)
        return;
    for (const ResourceId id : model.resources.ids()) {
        const Resource& user = model.resources[id];
        if (plan.changes[id].action != Action::Update)
            continue;
        std::vector<ResourceId> used = user.formerNeeds;
        for (const Neighbour need : graph.edges.needsOf(id))
            if (need.kinds.orders())
                used.emplace_back(need.node);
        sortUnique(used);
        std::unordered_set<std::string_view> members;
        if (user.before && user.before->targets)
            members.insert(user.before->targets->begin(), user.before->targets->end());
        std::vector<std::string> dropped;
        for (const ResourceId other : used) {
            const std::string& address = model.resources[other].address;
            const bool leavesPoolFirst = members.contains(address);
            if (plan.changes[other].action == Action::Destroy && !plan.changes[other].createFirst && !leavesPoolFirst)
                dropped.push_back(address);
        }
        if (!dropped.empty())
            diagnostics.push_back(makeWarning(
                Stage::Plan, Code::DestroyedWhileUsed,
                fmt::format("{} {} destroyed before {} is updated to do without", listed(dropped, 3),
                            dropped.size() == 1 ? "is" : "are", user.address),
                "Apply the update on its own first, or mark what is dropped as create first before dropping it.",
                user.where, user.address));
    }
}

} // namespace

const Assessment& Plan::assessmentOf(ResourceId resource) const {
    static const Assessment nothing;
    return resource < assessments.size() ? assessments[resource] : nothing;
}

bool Plan::isEmpty() const {
    const auto doesSomething = [](const Change& change) { return change.isPartOfTheChange() || change.refreshed; };
    return !doesMore && std::ranges::none_of(changes, doesSomething);
}

PlanSummary Plan::summary() const {
    PlanSummary counts;
    for (const Change& change : changes) {
        if (change.action == Action::Create)
            ++counts.create;
        if (change.action == Action::Update)
            ++counts.update;
        if (change.action == Action::Replace)
            ++counts.replace;
        if (change.action == Action::Destroy)
            ++counts.destroy;
        counts.destroy += change.deposed.size();
        if (!change.movedFrom.empty())
            ++counts.move;
        if (change.isImported)
            ++counts.import;
        if (change.action == Action::Forget || change.leavesOldObject)
            ++counts.forget;
        if (!change.unknownAction.empty())
            ++counts.unknown;
    }
    return counts;
}

std::vector<ResourceId> Plan::dataLoss() const {
    std::vector<ResourceId> losing;
    for (const ResourceId id : changes.ids())
        if (!changes[id].dataLoss.empty())
            losing.push_back(id);
    return losing;
}

bool Plan::destroysAnything() const {
    return std::ranges::any_of(changes, &Change::destroys);
}

std::vector<ResourceId> Plan::itemsByRisk() const {
    std::vector<ResourceId> items;
    for (const ResourceId id : changes.ids())
        if (changes[id].isItem())
            items.push_back(id);
    std::ranges::stable_sort(items, std::greater<>(), [&](ResourceId id) {
        return std::tuple(std::ranges::binary_search(protectedResources, id), !changes[id].dataLoss.empty(),
                          changes[id].destroys(), changes[id].action == Action::Update);
    });
    return items;
}

Plan makePlan(const Model& model, const Graph& graph, const PlanOptions& options, Diagnostics& diagnostics) {
    std::vector<WhatIf> whatIfs = model.overlay.whatIfs;
    append(whatIfs, options.whatIfs);
    const std::vector<Asked> asked = readWhatIfs(model, graph, whatIfs, diagnostics);

    Plan plan{
        .behaviors = Behaviors(model.overlay, whatIfs), .facts = FactBook(model), .batchesRefreshes = options.batched};
    if (const std::optional<GivenPlan>& given = model.given) {
        takeGivenPlan(model, *given, asked, plan, diagnostics);
        // It has done its own spreading.
        settleCreateFirst(model, overrideCreateFirst(asked, options.createFirst, plan), plan);
        plan.isAsGiven = std::ranges::equal(plan.changes, given->changes, runsAlike);
    } else {
        findDifferences(model, graph, asked, plan);
        overrideCreateFirst(asked, options.createFirst, plan);
        settleCreateFirst(model, allResources(model), plan);
    }
    planNotifications(model, graph, plan);
    if (model.traits.hasProviderValues)
        plan.assessments = assess(model, plan.changes, plan.facts);
    checkLosses(model, options, plan, diagnostics);
    warnOfUsedDestroys(model, graph, plan, diagnostics);
    return plan;
}

} // namespace rehearse
