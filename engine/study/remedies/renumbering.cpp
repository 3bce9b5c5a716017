#include "engine/base/containers.h"
#include "engine/study/remedies/amending.h"

#include <map>
#include <set>
#include <utility>

namespace rehearse::mending {
namespace {

class Renumberer {
public:
    Renumberer(const std::vector<ResourceId>& kept, const IdVector<ResourceId, ResourceId>& successorOf, Model& model)
        : model_(model), kept_(kept), successorOf_(successorOf), oldCount_(model.resourceCount()),
          placeOf_(oldCount_, none) {
        for (std::size_t place = 0; place < kept.size(); ++place)
            if (placeOf_[kept[place]] == none)
                placeOf_[kept[place]] = ResourceId(place);
    }

    void run() {
        std::erase_if(model_.links, [&](const Link& link) { return isDropped(link.from) || isDropped(link.to); });
        for (Link& link : model_.links) {
            link.from = ownPlaceOf(link.from);
            link.to = ownPlaceOf(link.to);
        }
        renumberResources();
        renumberLineage();
        renumberPools();
    }

private:
    bool isDropped(NodeId node) const { return node < oldCount_ && placeOf_[ResourceId(node)] == none; }

    /// Junctions and the groups of a lineage follow the resources.
    NodeId ownPlaceOf(NodeId node) const {
        if (node < oldCount_)
            return placeOf_[ResourceId(node)];
        return node - oldCount_ + countOf(kept_);
    }

    NodeId follow(NodeId node) const {
        return ownPlaceOf(node < oldCount_ ? NodeId{successorOf_[ResourceId(node)]} : node);
    }

    void follow(ResourceId& id) const {
        if (id != none)
            id = placeOf_[successorOf_[id]];
    }

    void follow(std::vector<NodeId>& nodes) const {
        for (NodeId& node : nodes)
            node = follow(node);
    }

    void renumberResources() {
        IdVector<ResourceId, Resource> resources;
        IdVector<ResourceId, Change> changes;
        for (const ResourceId id : kept_) {
            Resource& resource = resources.emplace_back(model_.resources[id]);
            for (ResourceId& need : resource.formerNeeds)
                follow(need);
            Change& change = changes.emplace_back(model_.given->changes[id]);
            follow(change.createFirstFrom);
            follow(change.destroyNeeds);
            follow(change.makerNeeds);
            for (OldCopy& copy : change.deposed)
                follow(copy.needs);
        }
        model_.resources = std::move(resources);
        model_.given->changes = std::move(changes);
    }

    void renumberLineage() {
        Lineage& lineage = model_.given->lineage;
        lineage.resourceCount = countOf(kept_);
        for (Arc& arc : lineage.members)
            arc = {follow(arc.from), follow(arc.to)};
    }

    /// The pools of an owner's two addresses become one, and so do the two entries of a member.
    void renumberPools() {
        IdVector<PoolId, Pool> pools;
        std::map<ResourceId, PoolId> poolOf;
        std::set<std::pair<PoolId, ResourceId>> attached;
        for (Pool& pool : model_.pools) {
            follow(pool.owner);
            std::vector<Pool::Member> members = std::exchange(pool.members, {});
            PoolId id(pools.size());
            if (pool.owner != none) {
                pool.name = model_.nameOf(pool.owner);
                id = poolOf.try_emplace(pool.owner, id).first->second;
            }
            if (id == pools.size())
                pools.add(std::move(pool));
            for (Pool::Member& member : members) {
                follow(member.resource);
                follow(member.attachment);
                if (attached.emplace(id, member.attachment).second)
                    pools[id].members.push_back(member);
            }
        }
        model_.pools = std::move(pools);
    }

    Model& model_;
    const std::vector<ResourceId>& kept_;
    const IdVector<ResourceId, ResourceId>& successorOf_;
    NodeId oldCount_;
    IdVector<ResourceId, ResourceId> placeOf_;
};

} // namespace

void renumber(const std::vector<ResourceId>& kept, const IdVector<ResourceId, ResourceId>& successorOf, Model& model) {
    Renumberer(kept, successorOf, model).run();
}

} // namespace rehearse::mending
