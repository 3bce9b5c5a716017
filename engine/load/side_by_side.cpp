#include "engine/load/side_by_side.h"

#include "engine/base/containers.h"

#include "engine/load/unit_links.h"
#include <fmt/format.h>

namespace rehearse {
namespace {

/// Moves one side into the whole, where all resources come before any junction or group of the lineage.
class Joiner {
public:
    Joiner(Side& side, Model& whole, GivenPlan& plan)
        : side_(side), part_(side.model), whole_(whole), plan_(plan), count_(part_.resourceCount()),
          firstResource_(whole.resourceCount()), firstJunction_(plan.lineage.resourceCount + countOf(whole.junctions)),
          firstGroup_(plan.lineage.resourceCount + plan.lineage.groupCount) {}

    void join() {
        joinResources();
        joinLinks();
        whole_.roots.push_back(part_.roots.empty() ? Root() : std::move(part_.roots[0]));
        whole_.roots.back().side = side_.name;
        for (std::string& block : part_.absent) {
            rename(block);
            whole_.absent.push_back(std::move(block));
        }
        if (part_.given)
            joinPlan(*part_.given);
        plan_.changes.resize(whole_.resources.size());
        for (const std::string& assumption : part_.assumptions)
            if (!has(whole_.assumptions, assumption))
                whole_.assumptions.push_back(assumption);
    }

    void rename(std::string& name) const {
        if (!name.empty() && !side_.name.empty())
            name = side_.name + "." + name;
    }

private:
    void renumber(ResourceId& id) const {
        if (id != none)
            id = ResourceId(firstResource_ + id);
    }

    /// `firstOther` is where what follows the resources goes.
    void renumber(NodeId& node, NodeId firstOther) const {
        if (node < count_)
            node += firstResource_;
        else
            node = firstOther + node - count_;
    }

    void renumber(std::vector<NodeId>& nodes, NodeId firstOther) const {
        for (NodeId& node : nodes)
            renumber(node, firstOther);
    }

    void moveIntoSide(Resource& resource) const {
        resource.side = side_.name;
        if (resource.address.empty()) { // It stands for the whole side.
            resource.address = side_.name;
            resource.block = side_.name;
            return;
        }
        for (std::string* name : {&resource.address, &resource.block, &resource.module})
            rename(*name);
        if (resource.module.empty())
            resource.module = side_.name;
        for (ResourceId& need : resource.formerNeeds)
            renumber(need);
    }

    void joinResources() {
        for (Resource& resource : part_.resources) {
            moveIntoSide(resource);
            whole_.resources.push_back(std::move(resource));
        }
        for (Resource& resource : part_.unlisted) {
            moveIntoSide(resource);
            whole_.unlisted.push_back(std::move(resource));
        }
        for (Pool& pool : part_.pools) {
            rename(pool.name);
            renumber(pool.owner);
            for (Pool::Member& member : pool.members) {
                renumber(member.resource);
                renumber(member.attachment);
            }
            whole_.pools.push_back(std::move(pool));
        }
    }

    void joinLinks() {
        for (Link link : part_.links) {
            for (NodeId* id : {&link.from, &link.to})
                renumber(*id, firstJunction_);
            if (link.origin != none)
                link.origin = OriginId(link.origin + countOf(whole_.origins));
            whole_.links.push_back(link);
        }
        for (const Arc pair : part_.unordered)
            whole_.unordered.push_back({firstResource_ + pair.from, firstResource_ + pair.to});
        append(whole_.origins, part_.origins);
        append(whole_.junctions, part_.junctions);
    }

    void joinBesides(Besides& besides) {
        for (Besides::Output& output : besides.outputs)
            rename(output.change.name);
        for (Besides::Invocation& invocation : besides.invocations) {
            rename(invocation.address);
            rename(invocation.triggeredBy);
        }
        for (Besides::Drift& drift : besides.drift)
            rename(drift.address);
        append(plan_.besides.outputs, besides.outputs);
        append(plan_.besides.invocations, besides.invocations);
        append(plan_.besides.drift, besides.drift);
    }

    void joinPlan(GivenPlan& given) {
        for (Change& change : given.changes) {
            renumber(change.createFirstFrom);
            rename(change.movedFrom);
            renumber(change.destroyNeeds, firstGroup_);
            renumber(change.makerNeeds, firstGroup_);
            for (OldCopy& copy : change.deposed)
                renumber(copy.needs, firstGroup_);
            for (FieldChange& field : change.fields)
                rename(field.spreadFrom);
            plan_.changes.push_back(std::move(change));
        }
        for (Arc arc : given.lineage.members) {
            for (NodeId* id : {&arc.from, &arc.to})
                renumber(*id, firstGroup_);
            plan_.lineage.members.push_back(arc);
        }
        plan_.lineage.groupCount += given.lineage.groupCount;
        plan_.valuesDigest = 31 * plan_.valuesDigest + given.valuesDigest;
        joinBesides(given.besides);
        plan_.errored = plan_.errored || given.errored;
    }

    const Side& side_;
    Model& part_;
    Model& whole_;
    GivenPlan& plan_;
    NodeId count_, firstResource_, firstJunction_, firstGroup_;
};

} // namespace

Model sideBySide(std::vector<Side> sides, SideOrder order, Diagnostics& diagnostics) {
    Model whole{.traits = sides[0].model.traits};
    if (order == SideOrder::None)
        whole.assumptions.push_back(
            fmt::format("The {} {} run at once, with no order between them, and share one limit on parallelism.",
                        sides.size(), sides[0].model.given ? "plans" : "graphs"));
    GivenPlan plan;
    for (const Side& side : sides)
        plan.lineage.resourceCount += side.model.resourceCount();
    for (Side& side : sides) {
        Joiner joiner(side, whole, plan);
        joiner.join();
        for (Diagnostic& diagnostic : side.diagnostics) {
            joiner.rename(diagnostic.address);
            diagnostic.message = side.name + ": " + diagnostic.message;
            diagnostics.push_back(std::move(diagnostic));
        }
    }
    if (std::ranges::any_of(sides, [](const Side& side) { return side.model.given.has_value(); }))
        whole.given = std::move(plan);
    if (order != SideOrder::None)
        linkUnits(sides, order, whole);
    return whole;
}

} // namespace rehearse
