#include "engine/rehearsal/terraform_inputs.h"

#include "engine/base/text.h"
#include "engine/graph/compare.h"
#include "engine/graph/side_by_side.h"
#include "engine/readers/terraform/graph_reader.h"
#include "engine/readers/terraform/log_reader.h"
#include "engine/readers/terraform/plan_reader.h"
#include "engine/readers/terraform/source_reader.h"
#include "engine/readers/terraform/state_reader.h"

#include <filesystem>
#include <fmt/format.h>
#include <set>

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

/// By the files' names, or else by their folders, or else by number: whichever tells all of them apart.
std::vector<std::string> namesOf(const std::vector<std::filesystem::path>& paths) {
    std::vector<std::string> names;
    for (int way = 0; std::set(names.begin(), names.end()).size() < paths.size(); ++way) {
        names.clear();
        for (const std::filesystem::path& path : paths) {
            std::error_code ignored;
            const std::string file = path.filename().string();
            const std::string folder =
                std::filesystem::absolute(path, ignored).lexically_normal().parent_path().filename().string();
            names.push_back(fmt::format("plan[{}]", way == 0   ? quote(file.substr(0, file.find('.')))
                                                    : way == 1 ? quote(folder)
                                                               : std::to_string(names.size() + 1)));
        }
    }
    return names;
}

Model readSideBySide(const std::vector<Input>& plans, Sources& sources, const Buffers& buffers,
                     Diagnostics& diagnostics) {
    std::vector<std::filesystem::path> paths;
    std::vector<Side> sides;
    for (const Input& file : plans) {
        const terraform::Companions parts{sourceBeside(sources[file.file].path, sources, buffers), true};
        for (const JsonDocument& document : file.documents) {
            paths.emplace_back(sources[file.file].path);
            Side& side = sides.emplace_back();
            side.model = terraform::readPlan(document.root(), parts, side.diagnostics);
        }
    }
    const std::vector<std::string> names = namesOf(paths);
    for (std::size_t i = 0; i < sides.size(); ++i)
        sides[i].name = names[i];
    return sideBySide(std::move(sides), diagnostics);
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
        parts.state = terraform::readStateObjects(files.state->documents[0].root(), diagnostics);
    if (destroy && (!files.plans.empty() || files.log))
        diagnostics.push_back(wrongOption("--destroy: a plan or a log brings its own changes",
                                          "Leave the option out, or open a plan made with `plan -destroy`."));

    if (files.plans.size() > 1 || (!files.plans.empty() && files.plans[0].documents.size() > 1)) {
        if (parts.source || parts.graph || parts.state || files.log)
            diagnostics.push_back(
                wrongOption("a source folder, a graph, a state or a log belongs to one plan, but there are several",
                            "Open one plan with it. Source in a plan's own folder is used without being named."));
        return readSideBySide(files.plans, sources, buffers, diagnostics);
    }
    if (!files.plans.empty()) {
        parts.sourceIsAGuess = !parts.source;
        if (parts.sourceIsAGuess)
            parts.source = sourceBeside(sources[files.plans[0].file].path, sources, buffers);
        return terraform::readPlan(files.plans[0].documents[0].root(), parts, diagnostics);
    }
    const int others = (files.source.empty() ? 0 : 1) + (files.graph ? 1 : 0) + (files.state ? 1 : 0);
    if (others > 1 || (files.log && (files.graph || files.state)))
        diagnostics.push_back(wrongOption("these files can be combined only with a plan",
                                          "Add the plan, or open one of them at a time."));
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
