#include "engine/graph/compare.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/graph/graph.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

/// Old and new edges together can form a loop that neither side has. Such a former edge is not drawn.
void hideFormerLinksOnCycles(Model& model, std::size_t firstFormer) {
    std::vector<Arc> arcs;
    for (const Link& link : model.links)
        if (link.kind != EdgeKind::Attach)
            arcs.push_back({link.from, link.to});
    const Components components = findComponents({model.nodeCount(), arcs});
    const auto closesLoop = [&](const Link& link) {
        return model.resources[link.from].after && components.componentOf[link.from] == components.componentOf[link.to];
    };
    model.links.erase(
        std::remove_if(model.links.begin() + static_cast<std::ptrdiff_t>(firstFormer), model.links.end(), closesLoop),
        model.links.end());
}

/// Members that only the old record names stay in their pool while they are being dropped.
void keepDroppedMembers(const Model& before, Model& after, const AddressBook& book) {
    for (const NamedPool& old : before.overlay.pools) {
        const auto pool = std::ranges::find(after.overlay.pools, old.name, &NamedPool::name);
        for (const Mention& member : old.members)
            if (const NodeId id = book.find(member.address);
                pool != after.overlay.pools.end() && id != noNode && !after.resources[id].after)
                pool->members.push_back(member);
    }
}

} // namespace

Model startingFrom(const Model& before, Model after) {
    const NodeId kept = after.resourceCount();
    const AddressBook current(after.resources);
    std::vector<NodeId> idOf;
    for (const Resource& old : before.resources) {
        NodeId id = current.find(old.address);
        if (id == noNode) {
            id = after.resourceCount();
            after.resources.push_back(old);
            after.resources[id].after.reset();
        }
        after.resources[id].before = old.after;
        idOf.push_back(id);
    }
    const NodeId shift = after.resourceCount() - kept;
    for (Link& link : after.links) {
        link.from += link.from >= kept ? shift : 0;
        link.to += link.to >= kept ? shift : 0;
    }

    Diagnostics ignored;
    const Graph old = analyse(before, ignored);
    const std::size_t firstFormer = after.links.size();
    for (NodeId from = 0; from < before.resourceCount(); ++from)
        for (const Neighbour need : old.edges.needsOf(from)) {
            if (need.kinds.orders())
                after.resources[idOf[from]].formerNeeds.push_back(idOf[need.node]);
            if (idOf[from] < kept && idOf[need.node] < kept)
                continue;
            for (const Reason& reason : explainEdge(before, old, from, need.node)) {
                const Origin origin = reason.steps.empty() ? Origin() : reason.steps.front();
                after.links.push_back({idOf[from], idOf[need.node], reason.kind,
                                       after.addOrigin("formerly " + origin.text, origin.where), Link::Use::Draw});
            }
        }
    hideFormerLinksOnCycles(after, firstFormer);
    keepDroppedMembers(before, after, AddressBook(after.resources));
    return after;
}

Model destroying(const Model& before, const Model& current) {
    Model nothing{.traits = current.traits,
                  .overlay = current.overlay,
                  .environments = current.environments,
                  .environment = current.environment,
                  .assumptions = current.assumptions,
                  .metrics = current.metrics};
    nothing.overlay.requirements.clear(); // They are about making things.
    Model model = startingFrom(before, std::move(nothing));
    const AddressBook declared(current.resources);
    for (Resource& resource : model.resources)
        if (const NodeId id = declared.find(resource.address); id != noNode)
            resource.before->lifecycle = current.resources[id].declaration().lifecycle;
    // A pool may name members that were never made.
    const AddressBook book(model.resources);
    for (NamedPool& pool : model.overlay.pools)
        std::erase_if(pool.members, [&](const Mention& member) {
            return book.find(member.address) == noNode && declared.find(member.address) != noNode;
        });
    return model;
}

std::vector<NodeId> resolveMention(const Model& model, const AddressBook& book, const Mention& mention,
                                   std::string_view option, Diagnostics& diagnostics) {
    std::vector<NodeId> found = book.findAll(mention.address);
    if (found.empty() && mention.address.ends_with(".id"))
        found = book.findAll(mention.address.substr(0, mention.address.size() - 3));
    if (found.empty() && mention.where)
        diagnostics.push_back(
            makeError(Stage::Parse, "unknown-reference", fmt::format("there is no resource {}", mention.address),
                      didYouMean(mention.address, model.addresses(), "Name a resource of the input."), mention.where));
    else if (found.empty())
        diagnostics.push_back(unknownChoice(option, "resource", mention.address, model.addresses()));
    return found;
}

void resolvePools(Model& model, Diagnostics& diagnostics) {
    const AddressBook book(model.resources);
    std::unordered_map<std::string, std::vector<NodeId>> formerMembers; // Their old copies still serve.
    for (NodeId id = 0; id < model.resourceCount(); ++id)
        if (const std::optional<Declaration>& before = model.resources[id].before)
            for (const LeftCopy& copy : before->oldCopies)
                for (const std::string& pool : copy.pools)
                    formerMembers[pool].push_back(id);
    for (NodeId id = 0; id < model.resourceCount(); ++id) {
        const Resource& owner = model.resources[id];
        std::unordered_map<NodeId, Pool::Member> members;
        const auto note = [&](const std::optional<Declaration>& side, bool Pool::Member::*flag) {
            for (const std::string& address : side && side->targets ? *side->targets : std::vector<std::string>())
                if (const NodeId member = book.find(address); member != noNode)
                    members.try_emplace(member, Pool::Member{member, noNode, false, false}).first->second.*flag = true;
        };
        note(owner.before, &Pool::Member::before);
        note(owner.after, &Pool::Member::after);
        for (const NodeId member : formerMembers[owner.address])
            if (owner.before && !owner.before->isGone())
                members.try_emplace(member, Pool::Member{member, noNode, false, false});
        if (members.empty())
            continue;
        model.pools.push_back({owner.address, Pool::Kind::Targets, id});
        for (const NodeId member : keysOf(members))
            model.pools.back().members.push_back(members[member]);
    }
    for (const NamedPool& named : model.overlay.pools) {
        std::vector<NodeId> members;
        for (const Mention& mention : named.members)
            append(members, resolveMention(model, book, mention, "pool", diagnostics));
        sortUnique(members);
        model.pools.push_back({named.name, Pool::Kind::Named});
        for (const NodeId member : members)
            model.pools.back().members.push_back({member});
    }
}

} // namespace rehearse
