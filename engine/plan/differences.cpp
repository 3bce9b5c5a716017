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
    void compare(ResourceId id) {
        const Resource& resource = model_.resources[id];
        Change& change = plan_.changes[id];
        change.createFirst = resource.declaration().lifecycle.createFirst;
        const bool exists = resource.before && !resource.before->isGone();
        if (!exists && !resource.after)
            return;
        if (!resource.after) {
            change.action = Action::Destroy;
            for (const Field& field : resource.before->fields)
                change.fields.push_back({field.name, field.value, {}});
            return;
        }
        if (!exists) {
            change.action = resource.isData ? Action::Read : Action::Create;
            for (const Field& field : resource.after->fields)
                change.fields.push_back({field.name, {}, field.value});
            return;
        }
        change.fields = differences(*resource.before, *resource.after);
        compareUnits(*resource.before, *resource.after, change);
        if (change.fields.empty())
            return applyAsked({.drift = resource.before->drifted}, change);
        change.action = Action::Update;
        const std::vector<std::string> replaceOn = plan_.behaviors.replaceOn(resource);
        for (FieldChange& field : change.fields) {
            if (!has(replaceOn, field.name))
                continue;
            field.forcingPaths = {FieldPath{{field.name}}};
            change.action = Action::Replace;
            if (isOfWholeResource(field.name))
                change.keptUnits.clear();
        }
    }

private:
    std::vector<FieldChange> differences(const Declaration& before, const Declaration& after) const {
        std::vector<FieldChange> found;
        for (const Field& field : after.fields)
            compareField(before, after, field.name, found);
        for (const Field& field : before.fields)
            if (std::ranges::find(after.fields, field.name, &Field::name) == after.fields.end())
                compareField(before, after, field.name, found);
        return found;
    }

    /// After a run that stopped half way, some units are new, some old and some missing.
    void compareUnits(const Declaration& before, const Declaration& after, Change& change) const {
        const auto note = [&](const FieldChange& field) {
            if (std::ranges::find(change.fields, field.name, &FieldChange::name) == change.fields.end())
                change.fields.push_back(field);
        };
        for (std::size_t unit = 0; unit < before.unitStates.size(); ++unit) {
            std::vector<FieldChange> own = differences({before.fieldsOf(unit)}, after);
            std::erase_if(own, [](const FieldChange& field) { return isOfWholeResource(field.name); });
            std::ranges::for_each(own, note);
            change.keptUnits.push_back(own.empty());
            if (!before.stands(unit))
                note({"count", Value(static_cast<double>(before.standing())), before.field("count")});
        }
    }

    void compareField(const Declaration& before, const Declaration& after, const std::string& name,
                      std::vector<FieldChange>& found) const {
        if (has(after.lifecycle.ignoreChanges, name))
            return;
        const bool isPool = name == "targets" && (before.targets || after.targets);
        const bool same = isPool ? lastingTargets(before, after) == lastingTargets(after, before)
                                 : before.field(name) == after.field(name);
        FieldChange difference{name, before.field(name), after.field(name)};
        std::unordered_set<std::string_view> members;
        if (isPool && after.targets)
            members.insert(after.targets->begin(), after.targets->end());
        if (same)
            for (const std::string& address : after.field(name).reads())
                if (plan_.changes[graph_.book.find(address)].makesNew() && !members.contains(address)) {
                    difference.spreadFrom = address;
                    break;
                }
        if (!same || !difference.spreadFrom.empty())
            found.push_back(std::move(difference));
    }

    const Model& model_;
    const Graph& graph_;
    Plan& plan_;
};

/// Two layers of groups, one along the old edges and one along the new. Each group holds a resource and the groups
/// of what it needs, so transitive lists take linear room.
void traceLineage(const Model& model, const Graph& graph, const Digraph& order, Plan& plan) {
    const NodeId resources = model.resourceCount();
    const auto oldGroup = [&](NodeId id) { return resources + id; };
    const auto newGroup = [&](NodeId node) { return 2 * resources + node; };
    plan.lineage = {resources, resources + model.nodeCount()};
    for (NodeId node = 0; node < model.nodeCount(); ++node)
        for (const NodeId need : order.next(node))
            plan.lineage.members.push_back({newGroup(node), newGroup(need)});
    for (const ResourceId id : model.resources.ids()) {
        Change& change = plan.changes[id];
        plan.lineage.members.push_back({oldGroup(id), id});
        plan.lineage.members.push_back({newGroup(id), id});
        for (const NodeId need : model.resources[id].formerNeeds) {
            plan.lineage.members.push_back({oldGroup(id), oldGroup(need)});
            change.destroyNeeds.push_back(oldGroup(need));
        }
        if (const std::optional<Declaration>& before = model.resources[id].before)
            for (const LeftCopy& copy : before->oldCopies) {
                change.deposed.push_back({.key = copy.key, .pools = copy.pools, .units = copy.units});
                for (const std::string& address : copy.needs)
                    if (const NodeId need = graph.book.find(address); need != noNode)
                        change.deposed.back().needs.push_back(oldGroup(need));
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
        change.cause = Cause::Drifted;
    }
    if (asked.replace)
        change.keptUnits.clear();
    if (asked.replace && (change.action == Action::None || change.action == Action::Update)) {
        change.action = Action::Replace;
        change.cause = Cause::Requested;
    }
}

void findDifferences(const Model& model, const Graph& graph, const std::vector<Asked>& asked, Plan& plan) {
    plan.changes.resize(model.resourceCount());
    const Digraph order = model.orderGraph();
    Differ differ(model, graph, plan);
    for (const NodeId node : findComponents(order).order)
        if (model.isResource(node)) {
            const ResourceId id(node);
            differ.compare(id);
            applyAsked(asked[id], plan.changes[id]);
        }
    traceLineage(model, graph, order, plan);
}

} // namespace rehearse
