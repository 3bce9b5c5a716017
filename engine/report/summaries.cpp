#include "engine/report/summaries.h"

#include "engine/base/text.h"

#include "engine/graph/value_cycles.h"
#include <fmt/format.h>
#include <set>

namespace rehearse {
namespace {

struct LabelledCount {
    std::size_t count = 0;
    std::string_view label{};
};

/// "7 applied, 1 failed". What there is none of is left out.
std::string listCounts(const std::vector<LabelledCount>& counts) {
    std::vector<std::string> parts;
    for (const auto& [count, label] : counts)
        if (count > 0)
            parts.push_back(fmt::format("{} {}", groupedDigits(count), label));
    return join(parts, ", ");
}

std::string describeRepair(const Loaded& loaded) {
    const Repair& repair = loaded.requirements.repair;
    if (!repair.cycle.empty()) {
        const std::string cycle = describePath(loaded.model, repair.cycle);
        return fmt::format("Links cannot order the rest, since they would close a cycle: {}.", cycle);
    }
    if (repair.links.empty())
        return "All are ordered.";
    const std::string links = counted(repair.links.size(), "link");
    const std::string rounds = fmt::format("from {} to {} rounds", loaded.graph.rounds.size(), repair.rounds);
    const std::string width = fmt::format("from {} wide to {}", loaded.graph.widestRound(), repair.widestRound);
    return fmt::format("{} would order the rest: {}, and {}.", links, rounds, width);
}

std::string describeAssignments(const Metrics& metrics) {
    const std::string blocks = counted(metrics.blocks, "block");
    const std::string assignments = counted(metrics.assignments, "assignment");
    return fmt::format("{} with {}, {} of them computed.", blocks, assignments, groupedDigits(metrics.computed));
}

std::string describeExpressions(const Metrics& metrics) {
    std::vector<std::string> nodes;
    for (const auto& [kind, count] : metrics.nodes)
        if (count > 0)
            nodes.push_back(counted(count, kind));
    if (nodes.empty())
        return "No expressions.";
    const std::string hops = counted(metrics.mostHops, "hop");
    return fmt::format("Expressions: {}; at most {} deep, and {} away.", join(nodes, ", "), metrics.deepest, hops);
}

std::string describeTypes(const Metrics& metrics) {
    if (metrics.kinds == 0)
        return "No types.";
    const std::string fields = counted(metrics.typedFields, "field");
    const std::string kinds = counted(metrics.kinds, "kind");
    const std::string unchecked = counted(metrics.typeBlind, "value");
    return fmt::format("Types: {} of {}, {} constrained. {} can be checked only once computed.", fields, kinds,
                       metrics.constrained, unchecked);
}

} // namespace

std::string describeChanges(const Rehearsal& rehearsal) {
    const std::size_t resources = countWithoutValues(rehearsal.model());
    if (resources == 0 && hasErrors(rehearsal.diagnostics))
        return "Nothing could be read";
    if (resources > 0 && !rehearsal.isPlanned())
        return counted(resources, "resource");

    const PlanSummary summary = rehearsal.plan.summary();
    const Besides& besides = besidesOf(rehearsal.model());
    const auto gone = static_cast<std::size_t>(std::ranges::count(besides.drift, true, &Besides::Drift::isGone));
    std::string changes = listCounts({
        {summary.create, "to create"},
        {summary.update, "to update"},
        {summary.replace, "to replace"},
        {summary.destroy, "to destroy"},
        {summary.move, "to move"},
        {summary.import, "to import"},
        {summary.forget, "to forget"},
        {summary.unknown, "with an unknown action"},
        {besides.invocations.size(), "to invoke"},
        {gone, "deleted outside"},
    });
    if (!changes.empty())
        return changes;
    if (rehearsal.operations.count() > 0)
        return counted(rehearsal.operations.count(), "operation");
    if (!besides.outputs.empty())
        return counted(besides.outputs.size(), "output") + " to change";
    if (!besides.drift.empty())
        return groupedDigits(besides.drift.size()) + " changed outside";
    if (std::ranges::count(rehearsal.diagnostics, Code::PartialPlan, &Diagnostic::code) > 0)
        return "Nothing to do in this part";
    return resources == 0 ? "No resources" : "No changes";
}

std::string describeOutcomes(const Trace& trace) {
    std::string outcomes = listCounts({
        {trace.count(Outcome::Applied), "applied"},
        {trace.count(Outcome::Failed), "failed"},
        {trace.count(Outcome::Skipped), "skipped"},
        {trace.count(Outcome::RolledBack), "rolled back"},
    });
    if (outcomes.empty())
        return "nothing to do";
    return outcomes;
}

std::string describeEdges(const EdgeCounts& counts) {
    const std::vector<LabelledCount> byKind{
        {counts.implicitOnly, "implicit"},
        {counts.explicitOnly, "explicit"},
        {counts.both, "both"},
        {counts.recordedOnly, "recorded"},
    };
    const std::string kinds = listCounts(byKind);
    if (kinds.empty())
        return "no edges";

    const std::string edges = counted(counts.all, "edge");
    for (const auto& [count, kind] : byKind) {
        if (count != counts.all)
            continue;
        if (count == 1)
            return fmt::format("{}, {}", edges, kind);
        return fmt::format("{}, all {}", edges, kind);
    }
    return fmt::format("{}: {}", edges, kinds);
}

std::string describeKinds(EdgeKinds kinds) {
    std::vector<std::string> names;
    for (const EdgeKind kind : kinds.list())
        names.emplace_back(nameOf(kind));
    return listed(names, names.size());
}

std::string describeRequirements(const Loaded& loaded) {
    const std::size_t edges = countEdges(loaded.graph.edges).all;
    const std::size_t real = edges + loaded.requirements.unseen;
    return fmt::format("The edges cover {} of {} real requirements. {}", edges, real, describeRepair(loaded));
}

std::vector<std::string> describeMetrics(const Metrics& metrics) {
    return {describeAssignments(metrics), describeExpressions(metrics), describeTypes(metrics)};
}

std::size_t countLinesOfRecord(const Loaded& loaded) {
    std::set<FileId> files;
    for (const Resource& resource : loaded.model.resources)
        if (resource.where && resource.after)
            files.insert(resource.where->file);

    std::size_t lines = 0;
    for (const FileId file : files) {
        for (const std::string_view line : split(loaded.sources[file].text, '\n')) {
            const std::string_view text = trimmed(line);
            if (!text.empty() && !text.starts_with('#') && !text.starts_with("//"))
                ++lines;
        }
    }
    return lines;
}

} // namespace rehearse
