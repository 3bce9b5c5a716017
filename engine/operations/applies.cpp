#include "engine/base/containers.h"
#include "engine/operations/draft.h"

#include <set>
#include <utility>

namespace rehearse::building {
namespace {

/// A target takes along the whole of each block that it refers to, unless instances of that are targets themselves.
std::vector<bool> findTakenAlong(const Model& model, const Digraph& order, const std::vector<ResourceId>& targets) {
    std::set<std::string_view> targetedBlocks;
    std::set<std::string_view> targetedSides;
    std::vector<bool> isTaken(model.resourceCount());
    for (const ResourceId id : targets) {
        targetedSides.insert(model.resources[id].side);
        targetedBlocks.insert(model.resources[id].block);
        isTaken[id] = true;
    }
    for (std::vector<NodeId> starts = asNodes(targets); !starts.empty();) {
        const std::vector<bool> isReached = reachedFrom(order, starts);
        std::set<std::string_view> reachedBlocks;
        for (const ResourceId id : model.resources.ids())
            if (isReached[id] && targetedSides.contains(model.resources[id].side) &&
                !targetedBlocks.contains(model.resources[id].block))
                reachedBlocks.insert(model.resources[id].block);
        starts.clear();
        for (const ResourceId id : model.resources.ids()) {
            if (isTaken[id] || !reachedBlocks.contains(model.resources[id].block))
                continue;
            isTaken[id] = true;
            starts.push_back(id);
        }
    }
    return isTaken;
}

/// By apply.
std::vector<std::vector<NodeId>> sortIntoApplies(Draft& draft) {
    const std::vector<std::vector<ResourceId>>& targets = draft.model.targetsOfApplies;
    const Digraph order = draft.model.orderGraph();
    std::vector<std::size_t> applyOf(draft.model.resourceCount(), targets.size());
    for (std::size_t apply = 0; apply < targets.size(); ++apply) {
        const std::vector<bool> isTaken = findTakenAlong(draft.model, order, targets[apply]);
        for (const ResourceId id : draft.model.resources.ids())
            if (isTaken[id])
                applyOf[id] = std::min(applyOf[id], apply);
    }
    std::vector<std::vector<NodeId>> applies(targets.size() + 1);
    for (const OperationId id : draft.result.list.ids()) {
        Operation& operation = draft.result.list[id];
        operation.apply = applyOf[operation.resource];
        applies[operation.apply].push_back(id);
    }
    return applies;
}

/// Gives each apply its own copy of the gates that it passes, so that no order leads from one apply into another.
class OrderCopier {
public:
    explicit OrderCopier(Draft& draft) : draft_(draft), waits_(std::exchange(draft.result.waits, {})) {
        std::vector<Arc> arcs;
        for (NodeId index = 0; index < waits_.size(); ++index)
            arcs.push_back({waits_[index].from, index});
        waitsOf_ = Digraph(draft.result.nodeCount, arcs);
        draft.result.nodeCount = draft.result.count();
    }

    void copyOrderAmong(const std::vector<NodeId>& operations) {
        std::unordered_map<NodeId, NodeId> copyOf;
        for (const NodeId operation : operations)
            copyOf[operation] = operation;
        for (std::vector<NodeId> todo = operations; !todo.empty();) {
            const NodeId node = todo.back();
            todo.pop_back();
            for (const NodeId index : waitsOf_.next(node)) {
                const Wait& wait = waits_[index];
                if (!draft_.result.isOperation(wait.to) && !copyOf.contains(wait.to)) {
                    copyOf[wait.to] = draft_.addGate();
                    todo.push_back(wait.to);
                }
                if (const NodeId* awaited = lookUp(copyOf, wait.to))
                    draft_.wait(copyOf.at(node), *awaited, wait.rule, wait.kind);
            }
        }
    }

private:
    Draft& draft_;
    std::vector<Wait> waits_;
    Digraph waitsOf_;
};

} // namespace

void separateApplies(Draft& draft) {
    OrderCopier copier(draft);
    NodeId endOfLast = noNode;
    for (const std::vector<NodeId>& operations : sortIntoApplies(draft)) {
        copier.copyOrderAmong(operations);
        const NodeId end = draft.addGate();
        draft.wait(end, endOfLast, Rule::EarlierApply);
        for (const NodeId operation : operations) {
            draft.wait(operation, endOfLast, Rule::EarlierApply);
            draft.wait(end, operation, Rule::EarlierApply);
        }
        endOfLast = end;
    }
}

} // namespace rehearse::building
