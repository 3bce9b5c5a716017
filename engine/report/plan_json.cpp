#include "engine/report/change_wording.h"
#include "engine/report/json_envelope.h"
#include "engine/report/json_parts.h"
#include "engine/report/json_report.h"

namespace rehearse {
namespace {

void writeFieldChange(JsonWriter& json, const FieldChange& field, bool withValues) {
    json.field("name", field.name);
    if (withValues) {
        json.field("before", field.before);
        json.field("after", field.after);
    }
    if (field.after.holdsUnknown())
        json.field("unknown", true);
    json.field("forces_replacement", field.forcesReplacement());
}

void writeChange(JsonWriter& json, const Rehearsal& rehearsal, ResourceId id, bool withValues) {
    const Change& change = rehearsal.plan.changes[id];
    json.field("address", rehearsal.model().nameOf(id));
    json.field("action", change.deed());
    if (!change.movedFrom.empty())
        json.field("previous_address", change.movedFrom);
    if (change.isImported)
        json.field("importing", true);
    json.field("create_first", change.createFirst);
    if (change.createFirstFrom != none)
        json.field("create_first_from", rehearsal.model().nameOf(change.createFirstFrom));
    json.field("why", describeCause(rehearsal, id));
    json.key("fields");
    json.array([&] {
        for (const FieldChange& field : change.fields)
            json.object([&] { writeFieldChange(json, field, withValues); });
        for (const std::string& name : change.newlyMarked)
            json.object([&] {
                writeFieldChange(json, {name}, false);
                json.field("sensitivity_only", true);
            });
    });
}

void writeBesides(JsonWriter& json, const Besides& besides, bool withValues) {
    json.objects("outputs", besides.outputs, [&](const Besides::Output& output) {
        json.field("name", output.change.name);
        json.field("action", nameOf(output.action));
        if (withValues) {
            json.field("before", output.change.before);
            json.field("after", output.change.after);
        }
    });
    json.objects("invocations", besides.invocations, [&](const Besides::Invocation& invocation) {
        json.field("address", invocation.address);
        json.field("triggered_by",
                   invocation.triggeredBy.empty() ? std::nullopt : std::optional(invocation.triggeredBy));
    });
    json.objects("drift", besides.drift, [&](const Besides::Drift& drift) {
        json.field("address", drift.address);
        json.field("gone", drift.isGone);
        json.field("fields", drift.fields);
    });
}

void writeDeposed(JsonWriter& json, const std::string& address, const OldCopy& copy) {
    json.field("address", address);
    json.field("deposed", copy.key);
    json.field("action", nameOf(Action::Destroy));
    json.field("create_first", true);
    json.key("fields");
    json.array([] {});
}

void writeChanges(JsonWriter& json, const Rehearsal& rehearsal, bool withValues) {
    json.key("changes");
    json.array([&] {
        for (const ResourceId id : rehearsal.plan.changes.ids()) {
            const Change& change = rehearsal.plan.changes[id];
            if (change.deed() != nameOf(Action::None))
                json.object([&] { writeChange(json, rehearsal, id, withValues); });
            for (const OldCopy& copy : change.deposed)
                json.object([&] { writeDeposed(json, rehearsal.model().nameOf(id), copy); });
        }
    });
}

bool hasNothingToDo(const Rehearsal& rehearsal) {
    if (hasErrors(rehearsal.diagnostics))
        return false;
    return rehearsal.plan.isEmpty() && rehearsal.operations.count() == 0;
}

} // namespace

std::string planJson(const Rehearsal& rehearsal, bool showValues, const JsonOutput& output) {
    const Model& model = rehearsal.model();
    const Plan& plan = rehearsal.plan;
    const bool withValues = showValues || !model.traits.hidesValues;
    return jsonReport(
        rehearsal.loaded->sources, rehearsal.diagnostics,
        [&](JsonWriter& json) {
            json.object("summary", [&] { writePlanCounts(json, plan); });
            writeChanges(json, rehearsal, withValues);
            writeBesides(json, besidesOf(model), withValues);
            json.field("skipped_lines", rehearsal.loaded->skippedLines);
            json.field("empty", hasNothingToDo(rehearsal));
            json.field("rejected", plan.rejected);
            json.field("protected", sortedAddresses(model, plan.protectedResources));
            json.field("waiting", sortedAddresses(model, plan.waiting));
            json.field("data_loss", sortedAddresses(model, plan.dataLoss()));
        },
        output.sink);
}

} // namespace rehearse
