#include "engine/review/reach.h"

#include "engine/base/containers.h"
#include "engine/graph/hubs.h"
#include "engine/review/id_index.h"

namespace rehearse {

Reach::Reach(const Rehearsal& rehearsal)
    : rehearsal_(rehearsal), followedIn_(rehearsal.model().resourceCount()), seenIn_(followedIn_) {}

void Reach::findFeeds() {
    const Model& model = rehearsal_.model();
    const IdIndex ids(model);
    for (const ResourceId id : model.resources.ids()) {
        const Resource& resource = model.resources[id];
        const EffectRow* row = rehearsal_.plan.facts.of(resource.type).trait(Effect::Feeds);
        if (!row || !resource.before || resource.isData)
            continue;
        for (const ValuePath& field : row->fields)
            append(feeds_[id], ids.namedBy(valueAt(resource.before->fields, field)));
    }
}

bool Reach::serves(ResourceId id) const {
    const Resource& resource = rehearsal_.model().resources[id];
    if (!resource.before || resource.isData)
        return false;
    return rehearsal_.model().traits.isItsOwnPlatform || rehearsal_.plan.facts.of(resource.type).serves;
}

void Reach::visit(Step step, std::vector<Step>& todo) {
    const bool isNews = step.isFed ? seenIn_[step.resource] != walks_ : followedIn_[step.resource] != walks_;
    if (!isNews)
        return;
    seenIn_[step.resource] = walks_;
    if (!step.isFed)
        followedIn_[step.resource] = walks_;
    todo.push_back(step);
}

void Reach::visitDependentsOfFed(ResourceId fed, std::vector<Step>& todo) {
    for (const Neighbour dependent : rehearsal_.graph().edges.dependentsOf(fed)) {
        const ResourceId next(dependent.node);
        const std::vector<ResourceId>* fedByNext = lookUp(feeds_, next);
        if (!fedByNext || !has(*fedByNext, fed))
            visit({next}, todo);
    }
}

std::vector<ResourceId> Reach::of(std::span<const Finding> findings) {
    if (findings.empty() || !stopsServing(findings[0].kind))
        return {};
    if (++walks_ == 1)
        findFeeds();
    std::vector<Step> todo;
    for (const Finding& finding : findings)
        visit({finding.resource}, todo);
    const std::size_t starts = todo.size();
    HubWalk toDependents(rehearsal_.graph().edges, HubWalk::Way::ToDependents);

    for (std::size_t i = 0; i < todo.size(); ++i) {
        const Step step = todo[i];
        if (const std::vector<ResourceId>* fed = lookUp(feeds_, step.resource))
            for (const ResourceId next : *fed)
                visit({.resource = next, .isFed = true}, todo);
        if (step.isFed)
            visitDependentsOfFed(step.resource, todo);
        else
            for (const NodeId next : toDependents.stepFrom(step.resource))
                visit({ResourceId(next)}, todo);
    }

    std::vector<ResourceId> reached;
    for (const Step step : std::span(todo).subspan(starts))
        if (serves(step.resource))
            reached.push_back(step.resource);
    sortUnique(reached);
    return reached;
}

} // namespace rehearse
