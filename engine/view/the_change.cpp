#include "engine/view/the_change.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/graph/hubs.h"
#include "engine/review/reach.h"
#include <set>
#include <utility>

namespace rehearse {
namespace {

/// The worst come first, and each may reach much of a large plan.
constexpr std::size_t mostFindingGroupsFollowed = 20;

/// Through a shared balancer nearly all of a plan is in reach, and most of that is not what anyone means.
constexpr std::size_t mostHopsIntoOtherModules = 3;

bool isAffected(const Rehearsal& rehearsal, ResourceId resource) {
    return rehearsal.changeOf(resource).isPartOfTheChange() || !rehearsal.operations.of(resource).empty();
}

std::vector<bool> findReached(const Rehearsal& rehearsal, const Review& review) {
    std::vector<bool> isReached(rehearsal.model().resourceCount());
    if (review.groups.empty())
        return isReached;
    Reach reach(rehearsal);
    for (std::size_t i = 0; i < std::min(review.groups.size(), mostFindingGroupsFollowed); ++i)
        for (const ResourceId id : reach.of(review.findingsOf(review.groups[i])))
            isReached[id] = true;
    return isReached;
}

/// Goes out from what is shown along edges in either direction, through what is reached.
void addReached(const EdgeIndex& edges, const std::vector<bool>& isReached, std::size_t hops,
                std::vector<bool>& isShown) {
    HubWalk toNeeds(edges, HubWalk::Way::ToNeeds);
    HubWalk toDependents(edges, HubWalk::Way::ToDependents);
    std::vector<NodeId> found;
    for (NodeId node = 0; node < isShown.size(); ++node)
        if (isShown[node])
            found.push_back(node);

    for (std::size_t hop = 0; hop < std::min(hops, mostHopsIntoOtherModules); ++hop) {
        for (const NodeId node : std::exchange(found, {})) {
            append(found, toNeeds.stepFrom(node));
            append(found, toDependents.stepFrom(node));
        }
        std::erase_if(found, [&](NodeId node) { return !isReached[node] || isShown[node]; });
        sortUnique(found);
        if (found.empty())
            return;
        for (const NodeId node : found)
            isShown[node] = true;
    }
}

void addReachedInChangedModules(const Rehearsal& rehearsal, const std::vector<bool>& isReached,
                                std::vector<bool>& isShown) {
    const Model& model = rehearsal.model();
    std::set<std::string_view> changedModules;
    for (const ResourceId id : model.resources.ids())
        if (isAffected(rehearsal, id))
            changedModules.insert(model.resources[id].module);
    for (const ResourceId id : model.resources.ids())
        if (isReached[id] && changedModules.contains(model.resources[id].module))
            isShown[id] = true;
}

void addNeeds(const Rehearsal& rehearsal, std::vector<bool>& isShown) {
    const Model& model = rehearsal.model();
    HubWalk toNeeds(rehearsal.graph().edges, HubWalk::Way::ToNeeds);
    for (const ResourceId id : model.resources.ids()) {
        if (!isAffected(rehearsal, id))
            continue;
        for (const NodeId need : toNeeds.stepFrom(id))
            if (!model.resources[ResourceId(need)].isData)
                isShown[need] = true;
    }
}

/// What stands in the way of a change may have no edge to it.
void addObstacles(const Review& review, std::vector<bool>& isShown) {
    for (const Finding& finding : review.findings) {
        isShown[finding.resource] = true;
        if (finding.other != none)
            isShown[finding.other] = true;
    }
}

void addAskedFor(const Model& model, const ViewOptions& options, std::vector<bool>& isShown) {
    const std::string lead = keyOfAllIn("");
    for (const auto& [key, isOpen] : options.isOpen)
        if (isOpen && key.starts_with(lead))
            for (const ResourceId id : resourcesIn(model, key.substr(lead.size())))
                isShown[id] = true;
}

} // namespace

bool opensOnTheChange(const Rehearsal& rehearsal) {
    const Traits& traits = rehearsal.model().traits;
    return traits.knowsItsStart && traits.holdsAChange && changesOnlyInPart(rehearsal);
}

bool changesOnlyInPart(const Rehearsal& rehearsal) {
    const Model& model = rehearsal.model();
    if (!rehearsal.isPlanned())
        return false;
    bool someChange = false;
    bool someStay = false;
    for (const ResourceId id : model.resources.ids()) {
        if (isAffected(rehearsal, id))
            someChange = true;
        else if (!model.resources[id].isData)
            someStay = true;
    }
    return someChange && someStay;
}

std::string describeWhatStays(const Rehearsal& rehearsal) {
    if (!opensOnTheChange(rehearsal))
        return {};
    std::size_t count = 0;
    std::set<std::string_view> modules;
    for (const ResourceId id : rehearsal.model().resources.ids())
        if (!isAffected(rehearsal, id)) {
            ++count;
            modules.insert(rehearsal.model().resources[id].module);
        }
    modules.erase("");
    const std::string where = modules.empty() ? "" : " in " + counted(modules.size(), "module");
    return "Unchanged: " + counted(count, "resource") + where;
}

std::vector<bool> findChanged(const Rehearsal& rehearsal) {
    std::vector<bool> isChanged(rehearsal.model().resourceCount());
    for (const ResourceId id : rehearsal.model().resources.ids())
        isChanged[id] = !rehearsal.isPlanned() || isAffected(rehearsal, id);
    for (const Capacity& pool : rehearsal.pools) {
        const ResourceId owner = rehearsal.operations.pools[pool.wiring].owner;
        if (owner != none && pool.losesCapacity())
            isChanged[owner] = true;
    }
    return isChanged;
}

std::vector<bool> findTheChange(const Rehearsal& rehearsal, const Review& review, const ViewOptions& options,
                                const Detail& detail) {
    std::vector<bool> isShown = findChanged(rehearsal);
    addObstacles(review, isShown);
    if (detail.reachHops > 0) {
        const std::vector<bool> isReached = findReached(rehearsal, review);
        addReached(rehearsal.graph().edges, isReached, detail.reachHops, isShown);
        if (detail.reachHops == Detail::unlimited)
            addReachedInChangedModules(rehearsal, isReached, isShown);
    }
    if (detail.showsNeeds)
        addNeeds(rehearsal, isShown);
    addAskedFor(rehearsal.model(), options, isShown);
    return isShown;
}

} // namespace rehearse
