#include "engine/report/json_envelope.h"

#include "engine/report/json_report.h"

namespace rehearse {
namespace {

constexpr int jsonFormat = 1;

void writeDiagnostic(JsonWriter& json, const Sources& sources, const Diagnostic& diagnostic) {
    json.field("severity", nameOf(diagnostic.severity));
    json.field("stage", nameOf(diagnostic.stage));
    json.field("code", nameOf(diagnostic.code));
    json.field("message", diagnostic.message);
    writeSourcePlace(json, sources, diagnostic.where);
    json.field("hint", diagnostic.hint);
    json.objects("notes", diagnostic.notes, [&](const Note& note) {
        json.field("message", note.text);
        writeSourcePlace(json, sources, note.where);
    });
}

} // namespace

std::string jsonReport(const Sources& sources, const Diagnostics& diagnostics,
                       const std::function<void(JsonWriter&)>& writeMembers, const TextSink& sink) {
    JsonWriter json(sink);
    json.object([&] {
        json.field("format", jsonFormat);
        json.objects("diagnostics", diagnostics,
                     [&](const Diagnostic& diagnostic) { writeDiagnostic(json, sources, diagnostic); });
        writeMembers(json);
    });
    return json.finish();
}

void writeSourcePlace(JsonWriter& json, const Sources& sources, std::optional<SourceRange> where) {
    if (!where) {
        json.field("file", std::nullopt);
        json.field("line", std::nullopt);
        json.field("column", std::nullopt);
        return;
    }
    const Place place = sources.locate(*where);
    json.field("file", place.path);
    json.field("line", place.line);
    json.field("column", place.column);
}

std::string diagnosticsJson(const Sources& sources, const Diagnostics& diagnostics) {
    return jsonReport(sources, diagnostics, [](JsonWriter&) {});
}

} // namespace rehearse
