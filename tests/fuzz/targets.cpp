#include "tests/fuzz/targets.h"

#include "engine/load/load.h"
#include "engine/readers/terraform/address.h"
#include "engine/report/json_report.h"
#include "engine/report/text_report.h"
#include "engine/rerun/script.h"
#include "engine/view/view.h"

#include "tests/fuzz/zips.h"
#include <stdexcept>

namespace rehearse::test {
namespace {

void require(bool holds, const char* promise) {
    if (!holds)
        throw std::logic_error(promise);
}

/// As far as every report, so that what a parser lets through meets all that relies on it.
void rehearseWhole(const Request& request) {
    constexpr std::size_t mostUnits = 300; // More is allowed, and would only be slow.
    const std::shared_ptr<const Loaded> loaded = load(request);
    for (const Diagnostic& diagnostic : loaded->diagnostics)
        if (const std::optional<SourceRange> where = diagnostic.where)
            require(where->begin <= where->end && where->end <= loaded->sources[where->file].text.size(),
                    "a diagnostic lies within its file");
    const TextReport text(false);
    require(JsonDocument::parse(graphJson(*loaded)).has_value(), "the JSON report is JSON");
    const std::string problems = text.diagnostics(loaded->sources, loaded->diagnostics);
    require(isValidUtf8(problems), "no message cuts a character in two");
    require(problems.find('\x1B') == std::string::npos, "no input steers the terminal");
    std::size_t units = 0;
    for (const Resource& resource : loaded->model.resources)
        units += 1 + resource.declaration().units();
    if (units > mostUnits)
        return;
    const auto [rehearsal, review] = simulateAndReview(loaded, {.playsRefusals = true});
    const GateResult gate = applyGate(rehearsal.model(), review, {});
    require(JsonDocument::parse(reviewJson(rehearsal, review, gate, {})).has_value(), "the JSON report is JSON");
    const Remedies remedies = findRemedies(rehearsal, review, {});
    require(JsonDocument::parse(remediesJson(*loaded, remedies, {})).has_value(), "the JSON report is JSON");
    require(isValidUtf8(text.review(rehearsal, review, gate, remedies, true)), "no finding cuts a character in two");
    require(JsonDocument::parse(simulationJson(rehearsal, {}, {})).has_value(), "the JSON report is JSON");
    makeView(rehearsal, {.folding = Folding::All});
    if (loaded->script && rehearsal.isPlanned())
        runScript(rehearsal, {});
}

void readAs(const std::string& name, const std::string& bytes) {
    rehearseWhole({.inputs = {name}, .buffers = {{name, bytes}}});
}

void evaluateAsSource(const std::string& bytes) {
    const std::string asCount = "resource t a {\n  count = length(jsonencode(\n" + bytes + "\n)) % 3\n}\n";
    for (const std::string& source : {bytes, asCount})
        rehearseWhole({.inputs = {"nowhere/main.tf"},
                       .evaluating = {.isWanted = true},
                       .buffers = {{"nowhere/main.tf", source}}});
}

/// As the whole file, and as its entry `tfplan`, which a checksum would otherwise shield.
void readSavedPlan(const std::string& bytes) {
    readAs("nowhere/tfplan", bytes);
    readAs("nowhere/tfplan", zipOf({{"tfplan", bytes},
                                    {"tfstate", R"({"version":4,"resources":[]})"},
                                    {"tfconfig/modules.json", R"([{"Key":"","Dir":"."}])"},
                                    {"tfconfig/m-/main.tf", "resource terraform_data network {}\n"}}));
}

/// As a unit, as the file that one includes and reads, and as a graph of units.
void readAsTerragrunt(const std::string& bytes) {
    const std::string unit = "nowhere/terragrunt.hcl";
    const std::string including =
        "include {\n path = \"root.hcl\"\n}\ninputs = read_terragrunt_config(\"root.hcl\").locals\n";
    for (const std::string& text : {bytes, including})
        rehearseWhole({.inputs = {unit}, .buffers = {{unit, text}, {"nowhere/root.hcl", bytes}}});
    readAs("nowhere/dag", "digraph {\n" + bytes + "\n}\n");
}

void readAddress(const std::string& bytes) {
    terraform::parseSteps(bytes);
    if (const std::optional<terraform::Address> address = terraform::Address::parse(bytes)) {
        require(terraform::Address::parse(address->block()).has_value(), "the block of an address is an address");
        groupsOf({}, address->toResource());
    }
}

void readOwnFacts(const std::string& bytes) {
    const std::string header = "types\ton\tfields\twhen\teffect\targ\tonly_if\treason\tsource\n";
    const std::string plan = R"({"format_version":"1.2","planned_values":{},"resource_changes":[
        {"address":"t.a","change":{"actions":["update"],"before":{"x":1,"y":[{"z":1}]},"after":{"x":2}}},
        {"address":"t.b","change":{"actions":["delete","create"],"before":{"x":1},"after":{"x":1}}}]})";
    for (const std::string& table : {bytes, header + bytes})
        rehearseWhole(
            {.inputs = {"nowhere/plan"}, .facts = {"facts"}, .buffers = {{"nowhere/plan", plan}, {"facts", table}}});
}

void readSteps(const std::string& bytes) {
    const std::string target = "resource network a {}\nresource machine b {\n  count = 2\n  net = network.a.id\n}\n";
    rehearseWhole({.inputs = {"target"}, .script = "steps", .buffers = {{"target", target}, {"steps", bytes}}});
}

} // namespace

const std::map<std::string, void (*)(const std::string&)>& fuzzTargets() {
    static const std::map<std::string, void (*)(const std::string&)> targets{
        {"record", [](const std::string& bytes) { readAs("record", "# a record\n" + bytes); }},
        {"hcl", [](const std::string& bytes) { readAs("nowhere/main.tf", bytes); }},
        {"evaluate", evaluateAsSource},
        {"saved", readSavedPlan},
        {"terragrunt", readAsTerragrunt},
        {"address", readAddress},
        {"log",
         [](const std::string& bytes) {
             rehearseWhole({.log = "log", .buffers = {{"log", bytes}}});
         }},
        {"facts", readOwnFacts},
        {"steps", readSteps},
        {"unwrap", [](const std::string& bytes) { readAs("nowhere/any", bytes); }}};
    return targets;
}

} // namespace rehearse::test
