#include "engine/graph/requirements.h"

#include "engine/graph/cycles.h"
#include "engine/graph/mentions.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace rehearse {
namespace {

using Status = Requirement::Status;

/// Turns what the overlay says into one Requirement for each pair of resources.
class RequirementLister {
public:
    RequirementLister(const Model& model, const Graph& graph, Diagnostics& diagnostics)
        : model_(model), graph_(graph), diagnostics_(diagnostics) {}

    Requirements list() {
        for (const Needs& needs : model_.overlay.requirements)
            for (const ResourceId from : resolve(needs.resource))
                addNeedsOf(from, needs.needs);
        markOrdered();
        return std::move(found_);
    }

private:
    std::vector<ResourceId> resolve(const Mention& mention) {
        return resolveMention(model_, graph_.book, mention, "requirement", diagnostics_);
    }

    void addNeedsOf(ResourceId from, const std::vector<Mention>& mentions) {
        const std::vector<Neighbour> edges = graph_.edges.needsOf(from);
        for (const Mention& mention : mentions)
            for (const ResourceId to : resolve(mention)) {
                const bool isNew = listed_.insert({from, to}).second;
                if (!isNew || from == to)
                    continue;
                const Status status = statusWithoutOrder(from, to);
                found_.list.push_back({.from = from, .to = to, .status = status, .where = mention.where});
                const bool isAnEdge = std::ranges::binary_search(edges, NodeId(to), {}, &Neighbour::node);
                if (!isAnEdge)
                    ++found_.unseen;
            }
    }

    void markOrdered() {
        std::vector<Arc> pairs;
        for (const Requirement& requirement : found_.list)
            pairs.push_back({requirement.from, requirement.to});
        const std::vector<bool> isWaitedFor = areConnected(graph_.edges.order(), pairs);
        for (std::size_t index = 0; index < pairs.size(); ++index)
            if (isWaitedFor[index])
                found_.list[index].status = Status::Ordered;
    }

    Status statusWithoutOrder(ResourceId from, ResourceId to) const {
        if (!graph_.hasRound(to))
            return Status::Race;
        if (!graph_.hasRound(from) || graph_.roundOf[to] < graph_.roundOf[from])
            return Status::Lucky;
        return Status::Race;
    }

    const Model& model_;
    const Graph& graph_;
    Diagnostics& diagnostics_;
    std::set<Arc> listed_;
    Requirements found_;
};

Diagnostic describeUnordered(const Model& model, const Graph& graph, const Requirement& requirement) {
    const Resource& from = model.resources[requirement.from];
    const Resource& to = model.resources[requirement.to];
    const std::string hint = fmt::format("Add {} = [{}] to {}.", model.traits.linkField, to.address, from.block);
    const auto warning = [&](Code code, std::string_view fault) {
        const std::string message = fmt::format("{} needs {}, which {}", from.address, to.address, fault);
        return makeWarning(Stage::Graph, code, message, hint, requirement.where, from.address);
    };
    if (requirement.status == Status::Lucky)
        return warning(Code::LuckyOrder, "comes first only by luck");
    if (graph.roundOf[requirement.from] == graph.roundOf[requirement.to])
        return warning(Code::Race, "is made in the same round");
    return warning(Code::Race, "is made in a later round");
}

Digraph withArcsAdded(const Digraph& graph, std::vector<Arc> arcs) {
    for (NodeId node = 0; node < graph.size(); ++node)
        for (const NodeId need : graph.next(node))
            arcs.push_back({node, need});
    return {graph.size(), arcs};
}

} // namespace

std::string_view nameOf(Status status) {
    constexpr std::array names{"ordered", "lucky", "race"};
    return names[static_cast<std::size_t>(status)];
}

Repair priceOf(const Model& model, const Graph& graph, std::vector<Arc> links) {
    const Digraph linked = withArcsAdded(graph.edges.order(), links);
    const Components components = findComponents(linked);
    Repair repair{.links = std::move(links)};

    const std::vector<std::vector<ResourceId>> cycles = findResourceCycles(model, linked, components);
    if (!cycles.empty()) {
        repair.cycle = cycles.front();
        return repair;
    }

    const std::vector<int> roundOf = findLevels(linked, components, model.resourceCount());
    std::map<int, std::size_t> widthByRound;
    for (const ResourceId id : model.resources.ids())
        ++widthByRound[roundOf[id]];
    repair.rounds = widthByRound.size();
    for (const auto& [round, width] : widthByRound)
        repair.widestRound = std::max(repair.widestRound, width);
    return repair;
}

Requirements checkRequirements(const Model& model, const Graph& graph, Diagnostics& diagnostics) {
    Requirements found = RequirementLister(model, graph, diagnostics).list();
    std::vector<Arc> missingLinks;
    for (const Requirement& requirement : found.list) {
        if (requirement.status == Status::Ordered)
            continue;
        missingLinks.push_back({requirement.from, requirement.to});
        if (graph.hasRound(requirement.from) && graph.hasRound(requirement.to))
            diagnostics.push_back(describeUnordered(model, graph, requirement));
    }
    if (missingLinks.empty())
        found.repair = {.rounds = graph.rounds.size(), .widestRound = graph.widestRound()};
    else
        found.repair = priceOf(model, graph, std::move(missingLinks));
    return found;
}

} // namespace rehearse
