#include "engine/rehearsal/consequences.h"
#include "engine/report/headline.h"
#include "engine/report/json_envelope.h"
#include "engine/report/json_parts.h"
#include "engine/report/json_report.h"
#include "engine/view/progress.h"

namespace rehearse {
namespace {

// Reducing costs more than linear time, so it is done only where the list would be long without it.
constexpr std::size_t mostWaitsPerOperation = 4;

EdgeIndex waitsToList(const Operations& operations) {
    EdgeIndex edges = operations.edges();
    if (edges.order().arcCount() > mostWaitsPerOperation * operations.list.size())
        return edges.reduced();
    return edges;
}

void writeTimes(JsonWriter& json, const Run& run) {
    json.field("start", tidySeconds(run.start));
    json.field("end", tidySeconds(run.end));
}

void writeRun(JsonWriter& json, const Operations& operations, const Run& run) {
    if (run.ran()) {
        json.field("round", run.round);
        writeTimes(json, run);
    } else {
        json.field("round", std::nullopt);
        json.field("start", std::nullopt);
        json.field("end", std::nullopt);
    }
    json.field("outcome", nameOf(run.outcome));
    if (run.cause != none)
        json.field("cause", operations.list[run.cause].id);
    else
        json.field("cause", std::nullopt);
    json.field("against_broken", run.againstBroken);
}

void writeAfter(JsonWriter& json, const Operations& operations, const EdgeIndex& waits,
                const std::vector<Neighbour>& needs) {
    json.key("after");
    json.array([&] {
        for (const Neighbour need : needs) {
            if (need.node < waits.vertexCount())
                json.value(operations.list[OperationId(need.node)].id);
            else
                json.value(junctionId(waits, need.node));
        }
    });
}

void writeJunctions(JsonWriter& json, const Operations& operations, const EdgeIndex& waits) {
    json.key("junctions");
    json.array([&] {
        for (NodeId hub = waits.vertexCount(); hub < waits.order().size(); ++hub)
            json.object([&] {
                json.field("id", junctionId(waits, hub));
                writeAfter(json, operations, waits, waits.entriesOf(hub));
            });
    });
}

void writeOperations(JsonWriter& json, const Rehearsal& rehearsal, bool keepsJunctions) {
    const Operations& operations = rehearsal.operations;
    const EdgeIndex waits = waitsToList(operations);
    json.objects("operations", rehearsal.trace.byStart(), [&](OperationId id) {
        json.field("id", operations.list[id].id);
        writeAfter(json, operations, waits, keepsJunctions ? waits.entriesOf(id) : waits.needsOf(id));
        writeRun(json, operations, rehearsal.trace.runs[id]);
        json.field("duration_source", operations.list[id].duration.source());
        json.field("duration_known", isDurationKnown(rehearsal.model(), operations.list[id]));

        const Run* predicted = rehearsal.predictionOf(id);
        if (predicted)
            json.object("predicted", [&] { writeTimes(json, *predicted); });
    });
    if (keepsJunctions)
        writeJunctions(json, operations, waits);
}

void writeReplay(JsonWriter& json, const Rehearsal& rehearsal) {
    const std::optional<ApplyLog>& log = rehearsal.loaded->log;
    if (log) {
        json.field("starts_reconstructed", log->startsAreReconstructed);
        json.field("finished", log->isOver);
    }
    if (rehearsal.prediction)
        json.object("predicted", [&] { writeRunSummary(json, *rehearsal.prediction, rehearsal); });
}

void writeResourceOutcomes(JsonWriter& json, const Rehearsal& rehearsal) {
    const Model& model = rehearsal.model();
    json.objects("resources", model.resources.ids(), [&](ResourceId id) {
        const std::optional<Outcome> outcome = outcomeOf(rehearsal, id);
        json.field("address", model.resources[id].address);
        json.field("outcome", outcome ? nameOf(*outcome) : "unchanged");
        json.field("refreshed", wasRefreshed(rehearsal, id));
    });
}

void writeDroppedNotifications(JsonWriter& json, const Rehearsal& rehearsal) {
    json.objects("dropped_notifications", rehearsal.dropped, [&](const Notification& dropped) {
        writeEnds(json, rehearsal.model(), dropped.source, dropped.target);
    });
}

void writeCriticalPath(JsonWriter& json, const Rehearsal& rehearsal) {
    json.key("critical_path");
    json.array([&] {
        for (const OperationId operation : rehearsal.trace.criticalPath)
            json.value(rehearsal.operations.list[operation].id);
    });
}

void writeScenarios(JsonWriter& json, const std::vector<Scenario>& scenarios) {
    json.objects("scenarios", scenarios, [&](const Scenario& scenario) {
        json.field("lifecycle", scenario.isCreateFirst() ? "create-first" : "destroy-first");
        json.field("parallel", scenario.isParallel());
        writeRunSummary(json, scenario.rehearsal.trace, scenario.rehearsal);
        writePools(json, scenario.rehearsal.pools, PoolDetail::WithTimeline);
    });
}

void writeSweep(JsonWriter& json, const std::vector<SweepPoint>& sweep) {
    json.objects("sweep", sweep, [&](const SweepPoint& point) {
        json.field("parallelism", point.parallelism);
        json.field("seconds", tidySeconds(point.seconds));
        writePools(json, point.pools, PoolDetail::Totals);
    });
}

} // namespace

std::string simulationJson(const Rehearsal& rehearsal, const std::vector<Scenario>& scenarios,
                           const std::vector<SweepPoint>& sweep, const JsonOutput& output) {
    return jsonReport(
        rehearsal.loaded->sources, rehearsal.diagnostics,
        [&](JsonWriter& json) {
            writeRunSummary(json, rehearsal.trace, rehearsal);
            json.field("rejected", rehearsal.plan.rejected);
            json.field("assumptions", assumptionsOf(rehearsal));
            writeReplay(json, rehearsal);
            writeOperations(json, rehearsal, output.keepsJunctions);
            writeResourceOutcomes(json, rehearsal);
            writeDroppedNotifications(json, rehearsal);
            if (rehearsal.model().traits.declaresEveryValue && rehearsal.isPlanned())
                writeItems(json, countItems(rehearsal), ItemsOf::Record);
            writeCriticalPath(json, rehearsal);
            writePools(json, rehearsal.pools, PoolDetail::WithTimeline);
            if (!scenarios.empty())
                writeScenarios(json, scenarios);
            if (!sweep.empty())
                writeSweep(json, sweep);
        },
        output.sink);
}

} // namespace rehearse
