#include "engine/plan/differences.h"

#include "engine/base/containers.h"

#include <unordered_set>

namespace rehearse {
namespace {

/// The entries of a `targets` list, but for those that name a member which the other side lacks.
/// Joining and leaving are operations of their own, not a change of the pool.
Value lastingTargets(const Declaration& side, const Declaration& other) {
    if (!side.targets)
        return side.field("targets").isNull() ? Value(Value::List()) : side.field("targets");
    std::unordered_set<std::string> lasting{""};
    if (other.targets)
        lasting.insert(other.targets->begin(), other.targets->end());
    Value::List entries;
    for (std::size_t i = 0; i < side.targets->size(); ++i)
        if (lasting.contains((*side.targets)[i]))
            entries.push_back((*side.field("targets").list())[i]);
    return Value(std::move(entries));
}

class Differ {
public:
    Differ(const Model& model, const Graph& graph, Plan& plan) : model_(model), graph_(graph), plan_(plan) {}

    /// Those that it depends on must have been compared.
    void compare(NodeId id) {
        const Resource& resource = model_.resources[id];
        Change& change = plan_.changes[id];
        change.createFirst = resource.declaration().lifecycle.createFirst;
        if (!resource.before || !resource.after) {
            change.action = !resource.after ? Action::Destroy : resource.isData ? Action::Read : Action::Create;
            for (const Field& field : resource.declaration().fields)
                change.fields.push_back(resource.after ? FieldChange{field.name, {}, field.value}
                                                       : FieldChange{field.name, field.value, {}});
            return;
        }
        for (const Field& field : resource.after->fields)
            compareField(resource, field.name, change);
        for (const Field& field : resource.before->fields)
            if (std::ranges::find(resource.after->fields, field.name, &Field::name) == resource.after->fields.end())
                compareField(resource, field.name, change);
        if (change.fields.empty())
            return;
        change.action = Action::Update;
        const std::vector<std::string> replaceOn = plan_.behaviors.replaceOn(resource);
        for (FieldChange& field : change.fields) {
            field.forcesReplacement = has(replaceOn, field.name);
            change.action = field.forcesReplacement ? Action::Replace : change.action;
        }
    }

private:
    void compareField(const Resource& resource, const std::string& name, Change& change) const {
        const Declaration& before = *resource.before;
        const Declaration& after = *resource.after;
        if (has(after.lifecycle.ignoreChanges, name))
            return;
        const bool isPool = name == "targets" && (before.targets || after.targets);
        const bool same = isPool ? lastingTargets(before, after) == lastingTargets(after, before)
                                 : before.field(name) == after.field(name);
        FieldChange difference{name, before.field(name), after.field(name)};
        if (same)
            for (const std::string& address : after.field(name).reads())
                if (plan_.changes[graph_.book.find(address)].makesNew() &&
                    !(isPool && after.targets && has(*after.targets, address))) {
                    difference.spreadFrom = address;
                    break;
                }
        if (!same || !difference.spreadFrom.empty())
            change.fields.push_back(std::move(difference));
    }

    const Model& model_;
    const Graph& graph_;
    Plan& plan_;
};

/// Two layers of groups, one along the old edges and one along the new. Each group holds a resource and the groups
/// of what it needs, so transitive lists take linear room.
void traceLineage(const Model& model, const Digraph& order, Plan& plan) {
    const NodeId resources = model.resourceCount();
    const auto oldGroup = [&](NodeId id) { return resources + id; };
    const auto newGroup = [&](NodeId node) { return 2 * resources + node; };
    plan.lineage = {resources, resources + model.nodeCount()};
    for (NodeId node = 0; node < model.nodeCount(); ++node)
        for (const NodeId need : order.next(node))
            plan.lineage.members.push_back({newGroup(node), newGroup(need)});
    for (NodeId id = 0; id < resources; ++id) {
        Change& change = plan.changes[id];
        plan.lineage.members.push_back({oldGroup(id), id});
        plan.lineage.members.push_back({newGroup(id), id});
        for (const NodeId need : model.resources[id].formerNeeds) {
            plan.lineage.members.push_back({oldGroup(id), oldGroup(need)});
            change.destroyNeeds.push_back(oldGroup(need));
        }
        change.makerNeeds = change.destroyNeeds;
        for (const NodeId need : order.next(id))
            change.makerNeeds.push_back(newGroup(need));
    }
}

} // namespace

void applyAsked(Asked asked, Change& change) {
    if (asked.drift && change.action == Action::None) {
        change.action = Action::Update;
        change.reason = "marked as drifted";
    }
    if (asked.replace && (change.action == Action::None || change.action == Action::Update)) {
        change.action = Action::Replace;
        change.reason = "its replacement was asked for";
    }
}

void findDifferences(const Model& model, const Graph& graph, const std::vector<Asked>& asked, Plan& plan) {
    plan.changes.resize(model.resourceCount());
    const Digraph order = model.orderGraph();
    Differ differ(model, graph, plan);
    for (const NodeId node : findComponents(order).order)
        if (node < model.resourceCount()) {
            differ.compare(node);
            applyAsked(asked[node], plan.changes[node]);
        }
    traceLineage(model, order, plan);
}

} // namespace rehearse
