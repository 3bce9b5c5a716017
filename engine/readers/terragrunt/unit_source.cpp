#include "engine/readers/terragrunt/unit_source.h"
#include "engine/base/containers.h"
#include "engine/readers/terraform/evaluated/evaluated_model.h"
#include "engine/readers/terraform/source_reader.h"
#include "engine/readers/terragrunt/config_file.h"

namespace rehearse::terragrunt {
namespace {

/// The lineage has a group for each node, which holds all that the node waits for.
Lineage lineageOfLinks(const Model& model) {
    Lineage lineage{.resourceCount = model.resourceCount(), .groupCount = model.nodeCount()};
    for (const Link& link : model.links) {
        if (!link.orders())
            continue;
        const NodeId group = model.resourceCount() + link.from;
        lineage.members.push_back({group, model.resourceCount() + link.to});
        if (model.isResource(link.to))
            lineage.members.push_back({group, link.to});
    }
    return lineage;
}

/// Sides bring their own changes.
void giveChanges(Model& model, bool destroys) {
    GivenPlan plan{.lineage = destroys ? lineageOfLinks(model) : Lineage{model.resourceCount()}};
    for (const ResourceId id : model.resources.ids()) {
        Resource& resource = model.resources[id];
        Change& change = plan.changes.emplace_back();
        if (resource.presence == Presence::Absent)
            continue;
        if (!destroys) {
            change.action = resource.isData ? Action::Read : Action::Create;
            continue;
        }
        resource.before = resource.after;
        if (resource.isData)
            continue;
        resource.after.reset();
        change.action = Action::Destroy;
        change.destroyNeeds = {model.resourceCount() + id};
    }
    model.traits.holdsAChange = destroys;
    model.given = std::move(plan);
}

} // namespace

std::optional<terraform::Configuration> readSourceOf(const Unit& unit, Inputs& inputs, Diagnostics& diagnostics) {
    if (!unit.sourceFolder)
        return std::nullopt;
    const Sources& sources = inputs.sources();
    Inputs ownInputs = inputs.reportingTo(diagnostics);
    const auto open = [&](const std::filesystem::path& folder) {
        return ownInputs.openFolder(spellLike(sources[unit.file].path, folder), Format::TerraformSource);
    };
    const auto nameOf = [&](FileId file) { return std::filesystem::path(sources[file].path).filename(); };
    std::vector<FileId> files = open(*unit.sourceFolder);
    if (*unit.sourceFolder != unit.folder)
        for (const FileId own : open(unit.folder)) {
            std::erase_if(files, [&](FileId other) { return nameOf(other) == nameOf(own); });
            files.push_back(own);
        }
    if (files.empty())
        return std::nullopt;
    return terraform::readSource(files, ownInputs, diagnostics);
}

Model modelOfUnit(const Unit& unit, const Reading& reading, Diagnostics& diagnostics) {
    Model model{.traits = terraform::traits};
    if (const std::optional<terraform::Configuration> source = readSourceOf(unit, reading.inputs, diagnostics)) {
        const Evaluating options{.workspace = reading.options.evaluating.workspace,
                                 .showsAbsent = reading.options.evaluating.showsAbsent};
        const std::string folder = spellLike(reading.inputs.sources()[unit.file].path, unit.folder);
        Inputs ownInputs = reading.inputs.reportingTo(diagnostics);
        model = terraform::evaluateSource(*source, {options, unit.inputs, folder}, ownInputs, diagnostics);
    } else if (unit.namesASource) {
        model.resources.push_back({.type = "unit",
                                   .name = unit.name,
                                   .where = SourceRange{unit.file},
                                   .after = Declaration(),
                                   .presence = Presence::NotOnDisk});
        diagnostics.push_back(
            makeWarning(Stage::Graph, Code::IncompleteGraph,
                        "its source is not on disk, so one vertex stands for all that is in it",
                        "Rehearse fetches nothing. Run `terragrunt run --all --out-dir DIR plan`, and "
                        "open DIR with this tree as its --source.",
                        SourceRange{unit.file}));
    }
    model.traits.isEvaluated = true;
    giveChanges(model, reading.options.destroy);
    return model;
}

} // namespace rehearse::terragrunt
