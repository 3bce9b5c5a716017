#include "engine/readers/terraform/terraform_reader.h"

#include "engine/base/text.h"
#include "engine/readers/terraform/graph_reader.h"
#include "engine/readers/terraform/log_reader.h"
#include "engine/readers/terraform/plan_reader.h"
#include "engine/readers/terraform/source_reader.h"
#include "engine/readers/terraform/state_reader.h"

#include "engine/base/containers.h"
#include "engine/input/folder.h"
#include "engine/readers/puppet/graph_files.h"
#include "engine/readers/terraform/evaluated/evaluated_model.h"
#include "engine/readers/terraform/recognise.h"
#include "engine/readers/terragrunt/dag_graph.h"
#include "engine/readers/terragrunt/terragrunt_reader.h"
#include <filesystem>
#include <fmt/format.h>
#include <set>

namespace rehearse::terraform {
namespace {

std::string folderOfFile(const std::string& path) {
    const std::string folder = std::filesystem::path(path).parent_path().string();
    return folder.empty() ? "." : folder;
}

/// The files of one call, by what they are. Any may be absent.
struct CallFiles {
    std::vector<PlanFile> plans{};
    Companions companions{};
    /// The document that the companions' state was read from.
    Json stateRoot{};
    std::optional<ApplyLog> log{};
    /// Those of the one file. The first is the companion.
    std::vector<DotGraph> graphs{};
    bool isGraphOfUnits = false;

    int companionCount() const {
        return companions.source.has_value() + companions.graph.has_value() + companions.state.has_value();
    }
};

Configuration readSourceForItsEngine(const std::vector<FileId>& files, const Reading& reading) {
    const auto isPlanOfTerraform = [](const Input& input) {
        return input.reader->format == Format::Plan && isByTerraform(input.documents[0].root());
    };
    if (std::ranges::none_of(reading.files, isPlanOfTerraform))
        return readSource(files, reading.inputs, reading.diagnostics);
    Inputs inputs = reading.inputs.readingAsTerraform();
    std::vector<FileId> own = files;
    const auto isOfOpenTofu = [&](FileId file) {
        return hasEnding(inputs.sources()[file].path, {".tofu", ".tofu.json"});
    };
    if (std::ranges::any_of(files, isOfOpenTofu))
        own = inputs.openFolder(folderOfFile(inputs.sources()[files[0]].path), Format::TerraformSource);
    return readSource(own.empty() ? files : own, inputs, reading.diagnostics);
}

CallFiles sortOut(const Reading& reading) {
    const Sources& sources = reading.inputs.sources();
    CallFiles files{.companions = {.facts = reading.options.facts}};
    std::vector<FileId> source;
    for (const Input& input : reading.files) {
        const Format format = input.reader->format;
        if (format == Format::TerraformSource)
            source.push_back(input.file);
        if (format == Format::Dot) {
            files.graphs = readDot(sources, input.file, reading.diagnostics);
            if (!files.graphs.empty())
                files.companions.graph = files.graphs[0];
            files.isGraphOfUnits = terragrunt::isDagGraph(sources[input.file].text);
        }
        if (format == Format::State) {
            files.stateRoot = input.documents[0].root();
            files.companions.state = readStateObjects(files.stateRoot, reading.diagnostics);
        }
        if (format == Format::ApplyLog)
            files.log = readLog(sources, input.file, reading.diagnostics);
    }
    if (!source.empty())
        files.companions.source = readSourceForItsEngine(source, reading);

    const auto isSaved = [](const Input& input) { return input.reader->format == Format::SavedPlan; };
    const bool needsPrefix = !source.empty() || std::ranges::count_if(reading.files, isSaved) > 1;
    const Configuration* onDisk = source.empty() ? nullptr : &*files.companions.source;
    for (const Input& input : reading.files) {
        const Unpacking how{.prefix = needsPrefix ? sources[input.file].path + "/" : "", .onDisk = onDisk};
        append(files.plans, plansIn(input, how, reading.inputs, reading.diagnostics));
    }
    return files;
}

/// Nobody asked for it, so if it has a fault it is left out without a word.
std::optional<Configuration> sourceBeside(const PlanFile& plan, const Inputs& inputs) {
    if (plan.path == "-")
        return std::nullopt;
    Diagnostics faults;
    Inputs quiet = (isByTerraform(plan.root) ? inputs.readingAsTerraform() : inputs).reportingTo(faults);
    const std::vector<FileId> files = quiet.openFolder(folderOfFile(plan.path), Format::TerraformSource);
    if (files.empty())
        return std::nullopt;
    Configuration source = readSource(files, quiet, faults);
    if (hasErrors(faults))
        return std::nullopt;
    return source;
}

/// By the files' names, or else by their folders, or else by number: whichever tells all of them apart.
std::vector<std::string> keysOfPlans(const std::vector<PlanFile>& plans) {
    std::vector<std::string> byFile;
    std::vector<std::string> byFolder;
    std::vector<std::string> byNumber;
    for (const PlanFile& plan : plans) {
        std::error_code ignored;
        const std::filesystem::path path = std::filesystem::absolute(plan.path, ignored).lexically_normal();
        const std::string file = path.filename().string();
        byFile.push_back(quote(file.substr(0, file.find('.'))));
        byFolder.push_back(quote(path.parent_path().filename().string()));
        byNumber.push_back(std::to_string(byNumber.size() + 1));
    }
    for (const std::vector<std::string>& keys : {byFile, byFolder})
        if (std::set(keys.begin(), keys.end()).size() == keys.size())
            return keys;
    return byNumber;
}

std::vector<Side> readSeveralPlans(const CallFiles& files, const Reading& reading) {
    if (files.companionCount() > 0 || files.log)
        reading.diagnostics.push_back(
            wrongOption("a source folder, a graph, a state or a log belongs to one plan, but there are several",
                        "Open one plan with it. Source in a plan's own folder is used without being named."));
    const std::vector<std::string> keys = keysOfPlans(files.plans);
    const Secrets secrets = secretsOfPlans(files.plans);
    std::vector<Side> sides;
    Companions beside{.sourceIsAGuess = true, .facts = reading.options.facts};
    for (std::size_t i = 0; i < files.plans.size(); ++i) {
        const PlanFile& plan = files.plans[i];
        if (!plan.saved && (i == 0 || plan.path != files.plans[i - 1].path))
            beside.source = sourceBeside(plan, reading.inputs);
        Side& side = sides.emplace_back(Side{fmt::format("plan[{}]", keys[i])});
        side.model = readPlan(plan, beside, secrets, side.diagnostics);
    }
    return sides;
}

Model readOnePlan(CallFiles& files, const Reading& reading) {
    Companions& companions = files.companions;
    companions.sourceIsAGuess = !companions.source;
    if (companions.sourceIsAGuess && !files.plans[0].saved)
        companions.source = sourceBeside(files.plans[0], reading.inputs);
    const Secrets secrets = secretsOfPlans(files.plans);
    if (files.log)
        maskErrors(secrets, *files.log);
    return readPlan(files.plans[0], companions, secrets, reading.diagnostics);
}

Model modelOfGraph(const DotGraph& graph, Diagnostics& diagnostics) {
    return puppet::isGraphFile(graph) ? puppet::modelOfGraphFile(graph, diagnostics) : modelOfDot(graph);
}

Model readWithoutAPlan(const CallFiles& files, const Reading& reading) {
    const Companions& others = files.companions;
    if (files.companionCount() > 1 || (files.log && (others.graph || others.state)))
        reading.diagnostics.push_back(wrongOption("these files can be combined only with a plan",
                                                  "Add the plan, or open one of them at a time."));
    if (files.log)
        return modelOfLog(*files.log, others.source ? &*others.source : nullptr);
    if (others.state)
        return modelOfState(files.stateRoot, *others.state, reading.options.destroy);
    if (others.source && reading.options.evaluating.isOn())
        return evaluateSource(*others.source, {reading.options.evaluating}, reading.inputs, reading.diagnostics);
    if (others.source)
        return modelOfSource(*others.source, reading.diagnostics);
    if (others.graph && files.isGraphOfUnits)
        return terragrunt::modelOfDagGraph(*others.graph);
    if (others.graph)
        return modelOfGraph(*others.graph, reading.diagnostics);
    return {};
}

std::vector<Side> readSeveralGraphs(const CallFiles& files) {
    std::vector<Side> sides;
    for (const DotGraph& graph : files.graphs) {
        Side& side = sides.emplace_back(Side{fmt::format("graph[{}]", sides.size() + 1)});
        side.model = modelOfGraph(graph, side.diagnostics);
    }
    return sides;
}

} // namespace

Contents read(const Reading& reading) {
    if (terragrunt::holdsUnits(reading.files))
        return terragrunt::read(reading);
    CallFiles files = sortOut(reading);
    if (reading.options.destroy && (!files.plans.empty() || files.log))
        reading.diagnostics.push_back(wrongOption("--destroy: a plan or a log brings its own changes",
                                                  "Leave the option out, or open a plan made with `plan -destroy`."));
    if (files.graphs.size() > 1 && reading.files.size() > 1)
        reading.diagnostics.push_back(wrongOption("a file of several graphs cannot be combined with another",
                                                  "Give only the graph of this plan."));
    Contents contents;
    if (files.plans.size() > 1)
        contents.sides = readSeveralPlans(files, reading);
    else if (files.plans.size() == 1)
        contents.model = readOnePlan(files, reading);
    else if (files.graphs.size() > 1)
        contents.sides = readSeveralGraphs(files);
    else if (files.log && terragrunt::isOfUnits(*files.log))
        contents = terragrunt::contentsOfLog(*files.log);
    else
        contents.model = readWithoutAPlan(files, reading);
    contents.log = std::move(files.log);
    return contents;
}

} // namespace rehearse::terraform
