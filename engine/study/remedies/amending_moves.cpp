#include "engine/base/containers.h"
#include "engine/study/remedies/amending.h"
#include "engine/study/remedies/settling.h"
#include "engine/study/remedies/values.h"

namespace rehearse::mending {
namespace {

std::vector<Move> resolveMoves(const Loaded& loaded, const std::vector<Amendments::Pair>& pairs) {
    std::vector<Move> moves;
    for (const Amendments::Pair& pair : pairs) {
        const Move move{loaded.graph.book.find(pair.from), loaded.graph.book.find(pair.to)};
        if (move.from == none || move.to == none)
            continue;
        if (loaded.model.resources[move.from].before && loaded.model.resources[move.to].after)
            moves.push_back(move);
    }
    return moves;
}

void makeCreate(Resource& resource, Change& change) {
    resource.after->fields = wantedFieldsOf(resource);
    resource.before.reset();
    change = {.action = Action::Create, .createFirst = change.createFirst, .makerNeeds = change.makerNeeds};
    for (const Field& field : resource.after->fields)
        change.fields.push_back({field.name, {}, field.value});
}

void makeDestroy(Resource& resource, Change& change) {
    resource.after.reset();
    change.action = Action::Destroy;
    change.cause = Cause::KeyLeft;
    change.fields.clear();
    change.movedFrom.clear();
    for (const Field& field : resource.before->fields)
        change.fields.push_back({field.name, field.value, {}});
}

void takeOver(const Model& old, const Settled& settled, Model& model) {
    Resource& resource = model.resources[settled.resource];
    Change& change = model.given->changes[settled.resource];
    const Change& ofObject = old.given->changes[settled.object];
    resource.before = old.resources[settled.object].before.value_or(Declaration{settled.after});
    resource.after->fields = settled.after;
    change.action = settled.differences.empty() ? Action::None : Action::Update;
    change.fields = settled.differences;
    change.cause = Cause::None;
    if (settled.object == settled.resource)
        return;
    change.movedFrom = old.nameOf(settled.object);
    change.deposed = ofObject.deposed;
    change.destroyNeeds = ofObject.destroyNeeds;
}

void giveNewKeys(const std::vector<Amendments::Pair>& newKeys, Model& model) {
    std::unordered_map<std::string_view, const std::string*> newAddressOf;
    for (const Amendments::Pair& pair : newKeys)
        newAddressOf[pair.from] = &pair.to;
    for (const ResourceId id : model.resources.ids()) {
        Resource& resource = model.resources[id];
        const std::string* const* address = lookUp(newAddressOf, resource.address);
        if (!address || !resource.after)
            continue;
        std::string& movedFrom = model.given->changes[id].movedFrom;
        if (resource.before && movedFrom.empty())
            movedFrom = resource.address;
        resource.name = (*address)->substr(resource.address.size() - resource.name.size());
        resource.address = **address;
    }
}

} // namespace

void makeMoves(const Loaded& loaded, const Amendments& amendments, Model& model) {
    const Model& old = loaded.model;
    const std::vector<Settled> settled = settleMoves(loaded, resolveMoves(loaded, amendments.moves));
    IdVector<ResourceId, ResourceId> successorOf;
    for (const ResourceId id : old.resources.ids())
        successorOf.push_back(id);
    std::vector<bool> getsAnother(old.resourceCount());
    for (const Settled& one : settled) {
        successorOf[one.object] = one.resource;
        getsAnother[one.resource] = one.object != one.resource;
    }

    // In a list that has shifted, an instance may lose its object to another, or be given one in place of its own.
    std::vector<ResourceId> kept;
    std::vector<ResourceId> displaced;
    for (const ResourceId id : old.resources.ids()) {
        const bool losesItsObject = successorOf[id] != id;
        if (!losesItsObject || old.resources[id].after)
            kept.push_back(id);
        if (losesItsObject && old.resources[id].after && !getsAnother[id])
            makeCreate(model.resources[id], model.given->changes[id]);
        if (!losesItsObject && old.resources[id].before && getsAnother[id])
            displaced.push_back(id);
    }
    for (const Settled& one : settled)
        takeOver(old, one, model);

    const std::size_t firstDisplaced = kept.size();
    append(kept, displaced);
    renumber(kept, successorOf, model);
    for (std::size_t place = firstDisplaced; place < kept.size(); ++place) {
        Resource& resource = model.resources[ResourceId(place)];
        resource = old.resources[kept[place]];
        makeDestroy(resource, model.given->changes[ResourceId(place)]);
    }
    giveNewKeys(amendments.newKeys, model);
}

} // namespace rehearse::mending
