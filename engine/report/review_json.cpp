#include "engine/report/json_report.h"

#include "engine/report/json_envelope.h"
#include "engine/report/json_parts.h"
#include "engine/review/reach.h"

namespace rehearse {

namespace {

void writeSecondsRange(JsonWriter& json, std::optional<SecondsRange> range) {
    if (range)
        json.field("seconds_range", std::vector{tidySeconds(range->shortest), tidySeconds(range->longest)});
    else
        json.field("seconds_range", std::nullopt);
}

void writeRootCause(JsonWriter& json, const Model& model, const std::optional<RootCause>& cause) {
    if (!cause) {
        json.field("root_cause", std::nullopt);
        return;
    }
    json.object("root_cause", [&] {
        json.field("address", model.nameOf(cause->resource));
        if (cause->field.empty())
            json.field("field", std::nullopt);
        else
            json.field("field", cause->field);
    });
}

void writeFindings(JsonWriter& json, const Rehearsal& rehearsal, const Review& review, const GateResult& gate) {
    const Model& model = rehearsal.model();
    Reach reach(rehearsal);
    std::size_t index = 0;
    json.objects("findings", review.findings, [&](const Finding& finding) {
        json.field("kind", nameOf(finding.kind));
        json.field("address", model.nameOf(finding.resource));
        json.field("operation", finding.operationName);
        json.field("fields", finding.fields);
        json.field("reason", finding.reason);
        json.field("note", finding.note);
        json.field("source", finding.source);
        writeSecondsRange(json, finding.seconds);
        json.field("reaches", sortedAddresses(model, reach.of(finding)));
        writeRootCause(json, model, finding.rootCause);
        json.field("allowed", static_cast<bool>(gate.isAllowed[index++]));
    });
}

void writeNotAssessed(JsonWriter& json, const Model& model, const Review& review) {
    std::vector<ResourceId> resources;
    for (const NotAssessed& entry : review.notAssessed)
        resources.push_back(entry.resource);
    json.field("not_assessed", sortedAddresses(model, resources));
}

} // namespace

std::string reviewJson(const Rehearsal& rehearsal, const Review& review, const GateResult& gate,
                       const Diagnostics& diagnostics, const JsonOutput& output) {
    return jsonReport(
        rehearsal.loaded->sources, diagnostics,
        [&](JsonWriter& json) {
            json.field("verdict", nameOf(review.verdict));
            writeFindings(json, rehearsal, review, gate);
            writeNotAssessed(json, rehearsal.model(), review);
            json.field("left_down", review.aftermath.value_or(Aftermath()).leftDown);
            json.object("summary", [&] {
                writePlanCounts(json, rehearsal.plan);
                const Trace& trace = rehearsal.trace;
                const bool cannotRun = trace.runs.empty() && hasErrors(rehearsal.diagnostics);
                writeSecondsRange(json, cannotRun ? std::nullopt
                                                  : std::optional(SecondsRange{trace.shortest, trace.longest}));
            });
        },
        output.sink);
}

} // namespace rehearse
