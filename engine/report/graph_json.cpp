#include "engine/report/json_envelope.h"
#include "engine/report/json_parts.h"
#include "engine/report/json_report.h"

#include "engine/graph/value_cycles.h"
#include <algorithm>
#include <cmath>

namespace rehearse {
namespace {

double toTenths(double number) {
    return std::round(number * 10) / 10;
}

/// Writes where resources and edges are in a picture.
class GeometryWriter {
public:
    GeometryWriter(const View& view, const Layout& layout)
        : view_(view), layout_(layout), bundlesInto_(view.cards.size()) {
        for (NodeId bundle = 0; bundle < view.bundles.size(); ++bundle)
            for (const CardId card : view.bundles[bundle].targets)
                bundlesInto_[card].push_back(bundle);
    }

    void writeBox(JsonWriter& json, NodeId node) const {
        const Box& box = layout_.nodes[node];
        json.object("box", [&] {
            json.field("x", box.x);
            json.field("y", box.y);
            json.field("width", box.width);
            json.field("height", box.height);
        });
    }

    /// Nothing for an edge that has no line.
    void writePoints(JsonWriter& json, NodeId waiting, NodeId needed) const {
        const CardId source = view_.nodes[needed].card;
        const CardId target = view_.nodes[waiting].card;
        const NodeId bundle = findBundle(source, target);
        if (bundle == noNode)
            return;
        std::vector<std::vector<double>> points;
        for (const Point point : pointsOfEdge(view_, layout_, bundle, source, target))
            points.push_back({toTenths(point.x), toTenths(point.y)});
        json.field("points", points);
    }

private:
    NodeId findBundle(CardId source, CardId target) const {
        for (const NodeId bundle : bundlesInto_[target])
            if (std::ranges::binary_search(view_.bundles[bundle].sources, source))
                return bundle;
        return noNode;
    }

    const View& view_;
    const Layout& layout_;
    IdVector<CardId, std::vector<NodeId>> bundlesInto_;
};

std::vector<ResourceId> withoutValues(const Model& model, std::vector<ResourceId> vertices) {
    std::erase_if(vertices, [&](ResourceId id) { return isValue(model, id); });
    return vertices;
}

std::vector<ResourceId> realResourcesOf(const Model& model) {
    std::vector<ResourceId> all;
    for (const ResourceId id : model.resources.ids())
        all.push_back(id);
    return withoutValues(model, std::move(all));
}

void writeGraphSummary(JsonWriter& json, const Loaded& loaded) {
    const EdgeCounts counts = countEdges(loaded.graph.edges);
    json.object("summary", [&] {
        json.field("resources", countWithoutValues(loaded.model));
        json.field("edges", counts.all);
        json.field("implicit_only", counts.implicitOnly);
        json.field("explicit_only", counts.explicitOnly);
        json.field("both", counts.both);
        json.field("recorded_only", counts.recordedOnly);
        json.field("rounds", loaded.graph.rounds.size());
        json.field("widest_round", loaded.graph.widestRound());
    });
}

void writeResources(JsonWriter& json, const Loaded& loaded, const std::optional<GeometryWriter>& geometry) {
    json.objects("resources", realResourcesOf(loaded.model), [&](ResourceId id) {
        const Resource& resource = loaded.model.resources[id];
        const int round = loaded.graph.roundOf[id];
        json.field("address", resource.address);
        json.field("type", resource.type);
        if (round >= 0)
            json.field("round", round);
        else
            json.field("round", std::nullopt);
        json.field("synthetic", resource.synthetic);
        if (loaded.model.traits.hasDataSources)
            json.field("mode", resource.isData ? "data" : "managed");
        if (geometry)
            geometry->writeBox(json, id);
    });
}

void writeKinds(JsonWriter& json, EdgeKinds kinds) {
    json.key("kinds");
    json.array([&] {
        for (const EdgeKind kind : kinds.list())
            json.value(nameOf(kind));
    });
}

void writeEdges(JsonWriter& json, const Loaded& loaded, const std::optional<GeometryWriter>& geometry) {
    const auto writeEdge = [&](ResourceId from, Neighbour need) {
        writeEnds(json, loaded.model, from, need.node);
        writeKinds(json, need.kinds);
        if (geometry)
            geometry->writePoints(json, from, need.node);
    };
    json.key("edges");
    json.array([&] {
        for (const ResourceId from : loaded.model.resources.ids())
            for (const Neighbour need : loaded.graph.edges.needsOf(from))
                if (!isValue(loaded.model, from) && !isValue(loaded.model, ResourceId(need.node)))
                    json.object([&] { writeEdge(from, need); });
    });
}

void writeEdgesAndJunctions(JsonWriter& json, const Loaded& loaded) {
    const EdgeIndex& edges = loaded.graph.edges;
    const auto isJunction = [&](NodeId node) { return node >= edges.vertexCount(); };
    const auto isListed = [&](NodeId node) { return isJunction(node) || !isValue(loaded.model, ResourceId(node)); };
    const auto idOf = [&](NodeId node) {
        return isJunction(node) ? junctionId(edges, node) : loaded.model.nameOf(node);
    };
    const auto writeEdge = [&](NodeId from, Neighbour need) {
        json.field("from", idOf(from));
        json.field("to", idOf(need.node));
        writeKinds(json, need.kinds);
    };
    json.key("edges");
    json.array([&] {
        for (NodeId from = 0; from < edges.order().size(); ++from)
            for (const Neighbour need : edges.entriesOf(from))
                if (isListed(from) && isListed(need.node))
                    json.object([&] { writeEdge(from, need); });
    });
    json.key("junctions");
    json.array([&] {
        for (NodeId hub = edges.vertexCount(); hub < edges.order().size(); ++hub)
            json.value(idOf(hub));
    });
}

void writeDestroyRounds(JsonWriter& json, const Loaded& loaded) {
    std::vector<std::vector<std::string>> rounds;
    for (const std::vector<ResourceId>& round : loaded.graph.rounds)
        rounds.push_back(sortedAddresses(loaded.model, round));
    std::ranges::reverse(rounds);
    json.field("destroy_rounds", rounds);
}

void writeCycles(JsonWriter& json, const Loaded& loaded) {
    std::vector<std::vector<std::string>> ofResources;
    std::vector<std::vector<std::string>> ofValues;
    std::vector<std::vector<std::string>> ofOperations;
    for (const std::vector<ResourceId>& cycle : loaded.graph.cycles) {
        const std::vector<ResourceId> resources = withoutValues(loaded.model, cycle);
        if (resources.empty())
            ofValues.push_back(listAddresses(loaded.model, cycle));
        else
            ofResources.push_back(listAddresses(loaded.model, resources));
    }
    for (const Diagnostic& diagnostic : loaded.diagnostics)
        if (!diagnostic.operations.empty())
            ofOperations.push_back(diagnostic.operations);
    json.field("cycles", ofResources);
    json.field("value_cycles", ofValues);
    json.field("operation_cycles", ofOperations);
}

void writeRequirements(JsonWriter& json, const Loaded& loaded) {
    json.objects("requirements", loaded.requirements.list, [&](const Requirement& requirement) {
        writeEnds(json, loaded.model, requirement.from, requirement.to);
        json.field("status", nameOf(requirement.status));
    });
    json.object("coverage", [&] {
        const std::size_t edges = countEdges(loaded.graph.edges).all;
        json.field("seen", edges);
        json.field("real", edges + loaded.requirements.unseen);
    });
}

void writeRepair(JsonWriter& json, const Model& model, const Repair& repair) {
    json.object("repair", [&] {
        json.objects("edges", repair.links, [&](Arc link) { writeEnds(json, model, link.from, link.to); });
        if (repair.cycle.empty()) {
            json.field("rounds", repair.rounds);
            json.field("widest_round", repair.widestRound);
        } else {
            json.field("rounds", std::nullopt);
            json.field("widest_round", std::nullopt);
        }
        json.field("cycle", listAddresses(model, repair.cycle));
    });
}

} // namespace

std::string graphJson(const Loaded& loaded, const View* view, const Layout* layout, const JsonOutput& output) {
    std::optional<GeometryWriter> geometry;
    if (view && layout)
        geometry.emplace(*view, *layout);

    return jsonReport(
        loaded.sources, loaded.diagnostics,
        [&](JsonWriter& json) {
            writeGraphSummary(json, loaded);
            writeResources(json, loaded, geometry);
            if (output.keepsJunctions)
                writeEdgesAndJunctions(json, loaded);
            else
                writeEdges(json, loaded, geometry);
            writeDestroyRounds(json, loaded);
            json.field("blocked", sortedAddresses(loaded.model, withoutValues(loaded.model, loaded.graph.blocked)));
            writeCycles(json, loaded);
            json.objects("unordered", loaded.model.unordered,
                         [&](Arc pair) { writeEnds(json, loaded.model, pair.from, pair.to); });
            json.field("absent", loaded.model.absent);
            writeRequirements(json, loaded);
            writeRepair(json, loaded.model, loaded.requirements.repair);
        },
        output.sink);
}

} // namespace rehearse
