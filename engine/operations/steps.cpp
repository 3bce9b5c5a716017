#include "engine/base/containers.h"
#include "engine/operations/draft.h"

#include <fmt/core.h>

namespace rehearse::building {
namespace {

struct Membership {
    std::size_t pool;
    const Pool::Member* member;
};

bool changesField(const Change& change, std::string_view name) {
    return std::ranges::find(change.fields, name, &FieldChange::name) != change.fields.end();
}

/// Adds the operations of one resource.
class StepMaker {
public:
    StepMaker(Draft& draft, NodeId id, const std::vector<Membership>& memberships)
        : draft_(draft), id_(id), resource_(draft.model.resources[id]), change_(draft.plan.changes[id]),
          steps_(draft.steps[id]), memberships_(memberships) {}

    void run(NodeId attachedTo) {
        const bool isWhole =
            change_.action == Action::Create || change_.action == Action::Destroy || change_.action == Action::Forget;
        const int before =
            change_.action == Action::Create || !resource_.before ? 0 : static_cast<int>(resource_.before->units());
        const int after = change_.action == Action::Destroy || !resource_.after ? 0
                          : isWhole || changesField(change_, "count") ? static_cast<int>(resource_.after->units())
                                                                      : before;
        const bool split = !memberships_.empty() && resource_.before && resource_.after &&
                           (resource_.before->count || resource_.after->count) &&
                           (change_.action == Action::Replace || before != after);

        if (change_.action == Action::Read)
            steps_.makers.push_back(add(Verb::Read));
        if (change_.action == Action::Update && needsUpdate(split, attachedTo))
            steps_.makers.push_back(add(Verb::Update, -1, split ? 0 : after - before));
        if (!split)
            addUnit(-1, before, after, change_.destroys(), change_.makesNew());
        for (int unit = 0; split && unit < std::max(before, after); ++unit) {
            const bool replaced = change_.action == Action::Replace;
            addUnit(unit, unit < before ? 1 : 0, unit < after ? 1 : 0, unit < before && (replaced || unit >= after),
                    unit < after && (replaced || unit >= before));
        }
        for (const OldCopy& copy : change_.deposed) {
            steps_.destroys.push_back(
                {add(Verb::Destroy, -1, -1, fmt::format(" (deposed {})", copy.key)), true, &copy.needs, copy.key});
            draft_.result.list.back().isOldCopy = true;
        }
        if (attachedTo != noNode &&
            (change_.makesNew() || changesField(change_, "attached") || draft_.plan.changes[attachedTo].makesNew()))
            steps_.attach = add(Verb::Attach);
    }

private:
    /// A change of `count` alone, or of `attached` alone, is carried out by other operations.
    bool needsUpdate(bool split, NodeId attachedTo) const {
        return change_.fields.empty() || std::ranges::any_of(change_.fields, [&](const FieldChange& field) {
                   return !(split && field.name == "count") && !(attachedTo != noNode && field.name == "attached");
               });
    }

    OperationId add(Verb verb, int unit = -1, int standing = 0, std::string_view suffix = {}) {
        const std::string index = unit < 0 ? "" : fmt::format("[{}]", unit);
        draft_.result.list.push_back({fmt::format("{} {}{}{}", nameOf(verb), resource_.address, index, suffix), verb,
                                      id_, unit, standing, draft_.plan.behaviors.durationOf(resource_, verb)});
        return draft_.result.nodeCount++;
    }

    void addUnit(int index, int before, int after, bool destroyed, bool created) {
        UnitSteps unit{before, after};
        const auto inPools = std::ranges::count_if(
            memberships_, [&](Membership in) { return draft_.model.pools[in.pool].kind == Pool::Kind::Targets; });
        const auto addPoolSteps = [&](Verb verb) {
            for (const auto [pool, member] : memberships_) {
                const bool was = member->before && before > 0;
                const bool will = member->after && after > 0;
                const bool needed = verb == Verb::Add ? will && (created || !was) : was && (destroyed || !will);
                if (!needed || !draft_.hasSteps(draft_.model.pools[pool]))
                    continue;
                const std::string suffix =
                    inPools > 1 ? (verb == Verb::Add ? " to " : " from ") + draft_.model.pools[pool].name : "";
                (verb == Verb::Add ? unit.adds : unit.removes)[pool] = add(verb, index, 0, suffix);
            }
        };
        const auto takeDown = [&] {
            addPoolSteps(Verb::Remove);
            if (destroyed) {
                unit.destroy = add(Verb::Destroy, index, -before);
                steps_.destroys.push_back({unit.destroy, change_.createFirst, &change_.destroyNeeds});
            }
        };
        if (!change_.createFirst)
            takeDown();
        if (created)
            steps_.makers.push_back(unit.create = add(Verb::Create, index, after));
        addPoolSteps(Verb::Add);
        if (change_.createFirst)
            takeDown();
        chain(unit);
        steps_.units.push_back(std::move(unit));
    }

    void chain(const UnitSteps& unit) {
        for (const auto& [pool, add] : unit.adds)
            draft_.wait(add, unit.create, Rule::SameUnit);
        for (const auto& [pool, remove] : unit.removes)
            draft_.wait(unit.destroy, remove, Rule::SameUnit);
        if (!change_.createFirst)
            return draft_.wait(unit.create, unit.destroy, Rule::SameUnit);
        draft_.wait(unit.destroy, unit.create, Rule::SameUnit);
        for (const auto& [from, remove] : unit.removes) {
            draft_.wait(remove, unit.create, Rule::SameUnit);
            for (const auto& [to, add] : unit.adds)
                draft_.wait(remove, add, Rule::SameUnit);
        }
    }

    Draft& draft_;
    NodeId id_;
    const Resource& resource_;
    const Change& change_;
    ResourceSteps& steps_;
    const std::vector<Membership>& memberships_;
};

} // namespace

void addSteps(Draft& draft) {
    const Model& model = draft.model;
    std::vector<std::vector<Membership>> memberships(model.resourceCount());
    for (std::size_t pool = 0; pool < model.pools.size(); ++pool)
        for (const Pool::Member& member : model.pools[pool].members)

            memberships[member.resource].push_back({pool, &member});
    std::vector<NodeId> attachedTo(model.resourceCount(), noNode);
    for (const Link& link : model.links)
        if (link.kind == EdgeKind::Attach && link.use != Link::Use::Draw)
            attachedTo[link.from] = link.to;

    draft.steps.resize(model.resourceCount());
    for (NodeId id = 0; id < model.resourceCount(); ++id)
        StepMaker(draft, id, memberships[id]).run(attachedTo[id]);
}

} // namespace rehearse::building
