#include "engine/rehearsal/terraform_inputs.h"

#include "engine/graph/compare.h"
#include "engine/readers/terraform/graph_reader.h"
#include "engine/readers/terraform/log_reader.h"
#include "engine/readers/terraform/plan_reader.h"
#include "engine/readers/terraform/source_reader.h"
#include "engine/readers/terraform/state_reader.h"

#include <filesystem>

namespace rehearse {
namespace {

std::optional<terraform::Configuration> sourceBeside(const std::string& plan, Sources& sources,
                                                     const Buffers& buffers) {
    Diagnostics faults;
    Inputs inputs(sources, buffers, faults);
    const std::string folder = std::filesystem::path(plan).parent_path().string();
    const std::vector<FileId> files =
        plan == "-" ? std::vector<FileId>() : inputs.openTerraformFolder(folder.empty() ? "." : folder);
    if (files.empty())
        return std::nullopt;
    terraform::Configuration source = terraform::readSource(files, inputs, faults);
    return hasErrors(faults) ? std::nullopt : std::optional(std::move(source));
}

void refuse(std::string message, std::string hint, Diagnostics& diagnostics) {
    diagnostics.push_back(makeError(Stage::Call, "option", std::move(message), std::move(hint)));
}

} // namespace

Model readTerraform(const TerraformInputs& files, bool destroy, Sources& sources, const Buffers& buffers,
                    Diagnostics& diagnostics) {
    Inputs inputs(sources, buffers, diagnostics);
    terraform::Companions parts;
    if (!files.source.empty())
        parts.source = terraform::readSource(files.source, inputs, diagnostics);
    if (files.graph)
        parts.graph = readDot(sources, files.graph->file, diagnostics);
    if (files.state)
        parts.state = terraform::readStateObjects(files.state->documents[0].root());
    if (destroy && (files.plan || files.log))
        refuse("--destroy: a plan or a log brings its own changes",
               "Leave the option out, or open a plan made with `plan -destroy`.", diagnostics);

    if (files.plan) {
        parts.sourceIsAGuess = !parts.source;
        if (parts.sourceIsAGuess)
            parts.source = sourceBeside(sources[files.plan->file].path, sources, buffers);
        return terraform::readPlan(files.plan->documents[0].root(), parts, diagnostics);
    }
    const int others = (files.source.empty() ? 0 : 1) + (files.graph ? 1 : 0) + (files.state ? 1 : 0);
    if (others > 1 || (files.log && (files.graph || files.state)))
        refuse("these files can be combined only with a plan", "Add the plan, or open one of them at a time.",
               diagnostics);
    if (files.log)
        return terraform::modelOfLog(*files.log, parts.source ? &*parts.source : nullptr);
    if (parts.state)
        return terraform::modelOfState(*parts.state, destroy);
    Model model = parts.source  ? terraform::modelOfSource(*parts.source, diagnostics)
                  : parts.graph ? terraform::modelOfDot(*parts.graph)
                                : Model();
    return destroy ? destroying(model, model) : model;
}

} // namespace rehearse
