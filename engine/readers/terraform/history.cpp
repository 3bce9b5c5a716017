#include "engine/readers/terraform/history.h"

#include "engine/base/containers.h"

#include <set>
#include <unordered_set>
#include <utility>

namespace rehearse::terraform {
namespace {

using BlockNode = Wiring::BlockNode;

/// Pointers order differently from run to run; nodes do not.
void sortByNode(std::vector<const BlockNode*>& blocks) {
    std::ranges::sort(blocks, {}, &BlockNode::node);
    blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
}

bool holds(const std::vector<const BlockNode*>& sorted, const BlockNode* block) {
    return std::ranges::binary_search(sorted, block->node, {}, &BlockNode::node);
}

} // namespace

History::History(Model& model, Wiring& wiring, const std::vector<Instance>& instances,
                 const std::vector<StateObject>& objects)
    : model_(model), wiring_(wiring), instances_(instances), book_(model.resources) {
    for (const StateObject& object : objects)
        if (const ResourceId id = book_.find(object.address.text); id != none) {
            known_.push_back({&object, id, blocksNamed(object.dependencies)});
            std::erase(known_.back().needs, wiring_.blockAt(id));
            append(recorded_[wiring_.blockAt(id)], known_.back().needs);
        }
    for (auto& [block, needs] : recorded_)
        sortByNode(needs);
}

std::vector<const BlockNode*> History::blocksNamed(const std::vector<std::string>& names) const {
    const auto& blocks = wiring_.blocks();
    std::vector<const BlockNode*> found;
    for (const std::string& name : names) {
        if (const BlockNode* block = wiring_.findBlock(name))
            found.push_back(block);
        else
            for (auto inside = blocks.lower_bound(name + ".");
                 inside != blocks.end() && inside->first.starts_with(name + "."); ++inside)
                found.push_back(&inside->second);
    }
    sortByNode(found);
    return found;
}

std::vector<const BlockNode*> History::upstreamOf(const Digraph& order, NodeId start) const {
    ++searches_;
    return furtherUpstreamOf(order, start);
}

std::vector<const BlockNode*> History::furtherUpstreamOf(const Digraph& order, NodeId start) const {
    visitedIn_.resize(order.size());
    std::vector<const BlockNode*> found;
    for (std::vector<NodeId> todo{start}; !todo.empty();) {
        const NodeId node = todo.back();
        todo.pop_back();
        if (const BlockNode* block = wiring_.blockAt(node); block && block != wiring_.blockAt(start))
            found.push_back(block);
        for (const NodeId next : order.next(node))
            if (std::exchange(visitedIn_[next], searches_) != searches_)
                todo.push_back(next);
    }
    sortByNode(found);
    return found;
}

std::vector<const BlockNode*> History::notUpstreamOf(const Digraph& order, NodeId start,
                                                     std::vector<const BlockNode*> blocks) const {
    visitedIn_.resize(order.size());
    ++searches_;
    std::set<const BlockNode*> missing(blocks.begin(), blocks.end());
    missing.erase(wiring_.blockAt(start));
    // Breadth first, since most are near, and the search ends with the last of them.
    std::vector<NodeId> queue{start};
    for (std::size_t i = 0; i < queue.size() && !missing.empty(); ++i)
        for (const NodeId next : order.next(queue[i]))
            if (std::exchange(visitedIn_[next], searches_) != searches_) {
                missing.erase(wiring_.blockAt(next));
                queue.push_back(next);
            }
    std::erase_if(blocks, [&](const BlockNode* block) { return !missing.contains(block); });
    return blocks;
}

/// The lists are transitive. What another entry already lists would only clutter.
std::vector<const BlockNode*> History::withoutImplied(std::vector<const BlockNode*> needs) const {
    static const std::vector<const BlockNode*> nothing;
    const auto listOf = [&](const BlockNode* block) -> const std::vector<const BlockNode*>& {
        const std::vector<const BlockNode*>* list = lookUp(recorded_, block);
        return list ? *list : nothing;
    };
    // The longest lists come first. They hold most of the others, whose own lists then add nothing.
    std::vector<std::pair<std::size_t, NodeId>> bySize;
    for (const BlockNode* need : needs)
        if (const std::size_t size = listOf(need).size(); size > 0)
            bySize.emplace_back(size, need->node);
    std::ranges::sort(bySize, std::greater<>());

    std::unordered_set<const BlockNode*> implied;
    for (const auto& [size, node] : bySize) {
        const BlockNode* other = wiring_.blockAt(node);
        if (implied.contains(other))
            continue;
        for (const BlockNode* listed : listOf(other))
            if (!holds(listOf(listed), other))
                implied.insert(listed);
    }
    std::erase_if(needs, [&](const BlockNode* need) { return implied.contains(need); });
    return needs;
}

void History::addRecordedLinks(bool fillHoles) {
    if (recorded_.empty())
        return;
    const Digraph order = model_.orderGraph();
    const auto leaves = [&](const BlockNode& block) {
        return !block.configured && std::ranges::all_of(block.instances, [&](NodeId id) {
            return instances_[id].role == Instance::Role::Leaving;
        });
    };
    const std::vector<bool> meetsHole = reachedFrom(order.reversed(), wiring_.holes());
    for (const auto& [address, block] : wiring_.blocks()) {
        const std::vector<const BlockNode*>* needs = lookUp(recorded_, &block);
        if (!needs)
            continue;
        const bool fills = fillHoles && (meetsHole[block.node] || !block.configured);
        const std::vector<const BlockNode*> direct = withoutImplied(*needs);
        std::vector<const BlockNode*> hidden;
        if (fills)
            hidden = notUpstreamOf(order, block.node, direct);
        const bool isBlockGone = leaves(block);
        for (const BlockNode* need : direct) {
            const bool isGone = isBlockGone || leaves(*need);
            if (isGone || holds(hidden, need))
                wiring_.addRecorded(block, *need, "recorded in the state, which does not say how it was written",
                                    isGone ? Link::Use::Draw : Link::Use::DrawAndOrder);
        }
    }
    dropRecordedLinksOnCycles();
}

void History::addMissingLinks(const BlockLinks& links, const std::string& origin) {
    const Digraph order = model_.orderGraph();
    for (const auto& [address, block] : wiring_.blocks())
        if (const std::vector<const BlockNode*>* needs = lookUp(links, &block))
            for (const BlockNode* need : notUpstreamOf(order, block.node, *needs))
                wiring_.addRecorded(block, *need, origin, Link::Use::DrawAndOrder);
    dropRecordedLinksOnCycles();
}

/// A recorded link can be stale and oppose a current one. The engine made this plan, so it has no such cycle.
void History::dropRecordedLinksOnCycles() {
    std::vector<Arc> arcs;
    for (const Link& link : model_.links)
        arcs.push_back({link.from, link.to});
    const Components components = findComponents({model_.nodeCount(), arcs});
    std::erase_if(model_.links, [&](const Link& link) {
        return link.kind == EdgeKind::Recorded && components.componentOf[link.from] == components.componentOf[link.to];
    });
}

void History::traceLineage(GivenPlan& plan) {
    plan.lineage = {model_.resourceCount()};
    if (known_.empty())
        return;
    // A group for each block, and one for its instances in each module instance: objects in different instances of
    // one module are not related.
    std::vector<std::map<std::string_view, NodeId>> groupsOfBlock(model_.nodeCount());
    constexpr std::string_view anywhere = "*";
    for (const ResourceId id : model_.resources.ids())
        for (const std::string_view place : {anywhere, std::string_view(instances_[id].address.moduleInstance)}) {
            const auto [group, isNew] = groupsOfBlock[wiring_.blockAt(id)->node].try_emplace(place, 0);
            if (isNew)
                group->second = plan.lineage.addGroup();
            plan.lineage.members.push_back({group->second, id});
        }
    const auto entriesFor = [&](NodeId id, const std::vector<const BlockNode*>& blocks) {
        const Address& address = instances_[id].address;
        std::vector<NodeId> entries;
        for (const BlockNode* block : blocks) {
            std::string_view place = anywhere;
            if (block->modulePath == address.modulePath)
                place = address.moduleInstance;
            if (const NodeId* group = lookUp(groupsOfBlock[block->node], place))
                entries.push_back(*group);
        }
        return entries;
    };

    std::vector<bool> hasObject(model_.resourceCount());
    for (const auto& [object, id, needs] : known_) {
        Change& change = plan.changes[id];
        if (object->deposedKey.empty()) {
            change.destroyNeeds = change.makerNeeds = entriesFor(id, needs);
            hasObject[id] = true;
        }
        for (OldCopy& copy : change.deposed)
            if (copy.key == object->deposedKey)
                copy.needs = entriesFor(id, needs);
    }
    const Digraph order = model_.orderGraph();
    std::map<std::pair<NodeId, std::string_view>, NodeId> upstream;
    for (const ResourceId id : model_.resources.ids()) {
        if (hasObject[id] || instances_[id].role != Instance::Role::Maker)
            continue;
        const auto [group, isNew] =
            upstream.try_emplace({wiring_.blockAt(id)->node, instances_[id].address.moduleInstance}, 0);
        if (isNew) {
            group->second = plan.lineage.addGroup();
            for (const NodeId entry : entriesFor(id, upstreamOf(order, id)))
                plan.lineage.members.push_back({group->second, entry});
        }
        plan.changes[id].makerNeeds = {group->second};
    }
}

void History::settleCreateFirst(GivenPlan& plan, const std::vector<StateObject>* raw, bool knowsLifecycles) const {
    const auto declares = [](const BlockNode& block) {
        return block.configured && block.configured->lifecycle.createFirst;
    };
    // Each block that has the setting, with a resource that it has it from.
    std::map<const BlockNode*, ResourceId> sourceOf;
    std::optional<Digraph> order;
    ++searches_; // One search serves all, since a block keeps its first source.
    const auto spreadFrom = [&](const BlockNode& block, ResourceId source) {
        if (known_.empty())
            return;
        if (!order)
            order = model_.orderGraph();
        std::vector<const BlockNode*> reached = furtherUpstreamOf(*order, block.node);
        if (const auto* needs = lookUp(recorded_, &block))
            append(reached, *needs);
        reached.push_back(&block);
        for (const BlockNode* other : reached)
            sourceOf.emplace(other, source);
    };
    for (const auto& [address, block] : wiring_.blocks())
        if (declares(block))
            spreadFrom(block, block.instances.empty() ? none : block.instances[0]);
    const auto showsInPlan = [&](ResourceId id) { return plan.changes[id].createFirst; };
    for (const auto& [address, block] : wiring_.blocks())
        if (!declares(block) && std::ranges::any_of(block.instances, showsInPlan))
            spreadFrom(block, none);
    for (const ResourceId id : model_.resources.ids()) {
        Change& change = plan.changes[id];
        const ResourceId* source = lookUp(sourceOf, wiring_.blockAt(id));
        if (change.action != Action::Replace)
            change.createFirst = source != nullptr;
        if (source && change.createFirst && knowsLifecycles && !declares(*wiring_.blockAt(id)))
            change.createFirstFrom = *source;
    }
    if (!raw)
        return;
    for (const StateObject& object : *raw) {
        const ResourceId id = book_.find(object.address.text);
        if (id == none || !object.deposedKey.empty() || !object.createFirst)
            continue;
        if (instances_[id].role == Instance::Role::Leaving)
            plan.changes[id].createFirst = *object.createFirst;
    }
}

std::vector<ResourceId> findDestroysBesideMakers(const GivenPlan& plan) {
    std::vector<NodeId> makers;
    std::vector<NodeId> needsOfMakers;
    std::vector<ResourceId> destroys;
    for (const ResourceId id : plan.changes.ids()) {
        const Change& change = plan.changes[id];
        if (change.action == Action::Destroy)
            destroys.push_back(id);
        if (change.makesNew() || change.action == Action::Update) {
            makers.push_back(id);
            append(needsOfMakers, change.makerNeeds);
        }
    }
    if (destroys.empty())
        return {};
    const Digraph members = plan.lineage.graph();
    const std::vector<bool> isNeededByAMaker = reachedFrom(members, needsOfMakers);
    const std::vector<bool> holdsAMaker = reachedFrom(members.reversed(), makers);
    std::erase_if(destroys, [&](ResourceId id) {
        const auto isOfAMaker = [&](NodeId entry) { return holdsAMaker[entry]; };
        return !isNeededByAMaker[id] && std::ranges::none_of(plan.changes[id].destroyNeeds, isOfAMaker);
    });
    return destroys;
}

} // namespace rehearse::terraform
