#include "engine/report/json_report.h"

#include "engine/editing/diff.h"
#include "engine/report/json_envelope.h"

namespace rehearse {
namespace {

std::optional<std::string> unlessEmpty(std::string text) {
    if (text.empty())
        return std::nullopt;
    return text;
}

void writeRemedy(JsonWriter& json, const Loaded& loaded, const Remedy& remedy) {
    json.field("kind", nameOf(remedy.kind));
    json.field("address", remedy.address);
    json.field("to", unlessEmpty(remedy.to));
    json.field("summary", remedy.summary);
    json.objects("removes", remedy.removes, [&](const Remedy::Removed& removed) {
        json.field("kind", nameOf(removed.kind));
        json.field("address", removed.address);
    });
    json.field("costs", remedy.costs);
    json.field("recommended", remedy.isRecommended);
    json.field("patch", unlessEmpty(remedy.patch ? unifiedDiff(hunksOf(loaded, *remedy.patch)) : ""));
    if (std::vector<Amendments::Targets> steps = remedy.amendments.targetedApplies(); !steps.empty()) {
        steps.emplace_back();
        json.field("steps", steps);
    }
    if (remedy.amendments.parallelism)
        json.field("parallelism", remedy.amendments.parallelism);
}

} // namespace

std::string remediesJson(const Loaded& loaded, const Remedies& remedies, const Diagnostics& diagnostics) {
    return jsonReport(loaded.sources, diagnostics, [&](JsonWriter& json) {
        json.field("verdict", nameOf(remedies.verdict));
        json.field("verdict_after", nameOf(remedies.verdictAfter));
        json.objects("remedies", remedies.list, [&](const Remedy& remedy) { writeRemedy(json, loaded, remedy); });
    });
}

} // namespace rehearse
