#include "engine/base/containers.h"
#include "engine/base/limits.h"
#include "engine/operations/cycles.h"
#include "engine/operations/draft.h"

#include <algorithm>

namespace rehearse {
namespace {

/// A replacement is a destroy and a create.
constexpr std::size_t stepsOfReplacement = 2;
/// In a pool, a unit is created and added, or removed and destroyed.
constexpr std::size_t stepsToJoinOrLeave = 2;

std::size_t countOwnSteps(const Change& change) {
    if (change.action == Action::Replace)
        return stepsOfReplacement;
    return change.isItem() ? 1 : 0;
}

/// What it adds to that if the resource is in a pool, where each unit takes steps of its own.
std::size_t countMemberSteps(const Resource& resource, const Change& change) {
    if (!resource.before || !resource.after)
        return 0;
    const std::size_t fewer = std::min(resource.before->units(), resource.after->units());
    const std::size_t more = std::max(resource.before->units(), resource.after->units());
    if (change.action != Action::Replace || more == 0)
        return (more - fewer) * stepsToJoinOrLeave;
    const std::size_t leaving = more * stepsToJoinOrLeave;
    const std::size_t joining = more * stepsToJoinOrLeave;
    return leaving + joining - stepsOfReplacement;
}

/// An upper bound, known before any operation is made.
std::size_t estimateOperations(const Model& model, const Plan& plan) {
    std::size_t count = 0;
    for (const Change& change : plan.changes)
        count += countOwnSteps(change);
    for (const Pool& pool : model.pools)
        for (const Pool::Member& member : pool.members)
            count += countMemberSteps(model.resources[member.resource], plan.changes[member.resource]);
    return count;
}

Operations runPasses(const Model& model, const Plan& plan) {
    building::Draft draft{model, plan};
    addSteps(draft);
    if (plan.isAsGiven && model.given->observedOrder) {
        orderAsObserved(draft, *model.given->observedOrder);
    } else {
        orderMakers(draft);
        orderDestroys(draft);
    }
    if (model.traits.hasUnits)
        orderUnits(draft);
    wirePools(draft);
    if (!model.targetsOfApplies.empty())
        separateApplies(draft);
    return std::move(draft.result);
}

} // namespace

Operations buildOperations(const Model& model, const Plan& plan, Diagnostics& diagnostics) {
    if (estimateOperations(model, plan) > limits::resources) {
        diagnostics.push_back(makeError(Stage::Plan, Code::Limit,
                                        "this plan takes more than the limit of 1,000,000 operations",
                                        "Lower a count, or plan a part at a time."));
        return {};
    }

    Operations operations = runPasses(model, plan);
    operations.index(model.resourceCount());
    Components components = findComponents(operations.order);
    if (has(components.onCycle, true)) {
        building::reportCycles(model, operations, components, diagnostics);
        return {};
    }
    operations.sorted = std::move(components.order);
    return operations;
}

} // namespace rehearse
