#include "engine/rehearsal/load.h"

#include "engine/base/containers.h"
#include "engine/base/limits.h"
#include "engine/graph/compare.h"
#include "engine/graph/resume.h"
#include "engine/readers/puppet/catalog_reader.h"
#include "engine/readers/record/record_reader.h"
#include "engine/readers/saved_state.h"
#include "engine/readers/step_reader.h"
#include "engine/readers/terraform/log_reader.h"
#include "engine/rehearsal/terraform_inputs.h"

#include <filesystem>
#include <fmt/format.h>
#include <set>

namespace rehearse {
namespace {

constexpr Format terraformFormats[] = {Format::TerraformSource, Format::Plan, Format::State, Format::Dot,
                                       Format::ApplyLog};

class Loader {
public:
    Loader(const Request& request, Loaded& loaded)
        : request_(request), sources_(loaded.sources), diagnostics_(loaded.diagnostics),
          inputs_(sources_, request.buffers, diagnostics_) {}

    Model read() {
        for (const Input& input : openAll(request_.inputs))
            file(input);
        for (const Input& input : request_.log.empty() ? std::vector<Input>() : inputs_.openLog(request_.log))
            file(input);
        for (const auto& [option, path, format, what] :
             {std::tuple("--source", request_.source, Format::TerraformSource, "Terraform source"),
              {"--graph", request_.graph, Format::Dot, "a DOT graph"}})
            for (const Input& input : path.empty() ? std::vector<Input>() : openAs(option, path, format, what))
                file(input);
        for (const std::string& path : request_.with)
            append(overlays_, filesOf(openAs("--with", path, Format::Record, "a record")));
        for (Input input : request_.script.empty() ? std::vector<Input>() : inputs_.open(request_.script)) {
            input.format = Format::StepList; // Even if its first line is at fault.
            file(input);
        }
        openStartingPoint();
        refuseMixtures();
        if (hasErrors(diagnostics_))
            return {};

        const World* world = request_.world ? request_.world.get() : saved_ ? &*saved_ : nullptr;
        Model model = catalog_ ? puppet::readModel(catalog_->documents[0].root(), request_.inSync, diagnostics_)
                      : isTerraform_
                          ? readTerraform(terraform_, request_.destroy, sources_, request_.buffers, diagnostics_)
                      : world ? readRecordWithOverlays(records_, false, diagnostics_)
                              : readRecords(records_);
        if (isTerraform_ || catalog_)
            layOver(model);
        if (world && isWhole(diagnostics_))
            model = resume(std::move(model), *world, request_.destroy, diagnostics_);
        for (const Input& input : request_.timings.empty() ? std::vector<Input>() : inputs_.openLog(request_.timings))
            model.overlay.learned =
                terraform::learnDurations(terraform::readLog(sources_[input.file].text),
                                          std::filesystem::path(request_.timings).filename().string());
        return model;
    }

    std::optional<ApplyLog> takeLog() { return std::move(terraform_.log); }

    std::optional<StepList> takeScript() { return std::move(script_); }

private:
    void openStartingPoint() {
        for (const Input& input : request_.from.empty() ? std::vector<Input>() : inputs_.open(request_.from))
            if (input.format == Format::SavedState || (isTerraform_ && input.format == Format::State))
                file(input);
            else if (input.format == Format::Record && !isTerraform_ && !catalog_)
                from_.push_back(input.file);
            else
                return refuse(fmt::format("--from: {} is not {}", request_.from,
                                          isTerraform_ ? "a Terraform state or a saved state"
                                          : catalog_   ? "a saved state"
                                                       : "a record or a saved state"),
                              "Choose another file.");
    }

    void refuseMixtures() {
        if (hasErrors(diagnostics_))
            return;
        if (catalog_ && (isTerraform_ || request_.destroy))
            refuse("a catalog cannot be destroyed, or shown with Terraform's files", "Open it on its own.");
        if (request_.inSync && (isTerraform_ || (!catalog_ && !request_.from.empty())))
            refuse("--in-sync contradicts what the input says of its starting point", "Leave it out.");
        if (script_ && (records_.empty() || isTerraform_ || catalog_))
            refuse("a step list needs a record as its target",
                   "Open both together, or run `rehearse steps FILE --target RECORD`.");
        if (saved_ && records_.empty() && !isTerraform_ && !catalog_)
            refuse("a saved state is only a starting point", "Open what is to be applied, with the state as --from.");
    }

    void file(const Input& input) {
        isTerraform_ = isTerraform_ || has(terraformFormats, input.format);
        const auto keep = [&](auto& slot, auto value, std::string_view what) {
            if (slot || input.documents.size() > 1)
                refuse(fmt::format("several {} cannot be shown together", what), "Open one at a time.");
            slot = std::move(value);
        };
        switch (input.format) {
        case Format::Record:
            return records_.push_back(input.file);
        case Format::TerraformSource:
            return terraform_.source.push_back(input.file);
        case Format::Catalog:
            return keep(catalog_, input, "catalogs");
        case Format::SavedState:
            return keep(saved_, readSavedState(input.documents[0].root(), sources_[input.file].path, diagnostics_),
                        "saved states");
        case Format::StepList:
            return keep(script_, readStepList(sources_, input.file, diagnostics_), "step lists");
        case Format::Plan:
            return terraform_.plans.push_back(input);
        case Format::State:
            return keep(terraform_.state, input, "states");
        case Format::Dot:
            return keep(terraform_.graph, input, "graphs");
        case Format::ApplyLog:
            return keep(terraform_.log, terraform::readLog(sources_[input.file].text), "logs");
        }
    }
    void refuse(std::string message, std::string hint) {
        diagnostics_.push_back(wrongOption(std::move(message), std::move(hint)));
    }

    std::vector<Input> openAll(const std::vector<std::string>& paths) {
        std::vector<Input> all;
        for (const std::string& path : paths)
            append(all, inputs_.open(path));
        return all;
    }

    std::vector<Input> openAs(std::string_view option, const std::string& path, Format format, std::string_view what) {
        std::vector<Input> found = inputs_.open(path);
        const bool opened = !found.empty();
        std::erase_if(found, [&](const Input& input) { return input.format != format; });
        if (opened && found.empty())
            refuse(fmt::format("{}: {} is not {}", option, path, what), "Choose another file.");
        return found;
    }

    static std::vector<FileId> filesOf(const std::vector<Input>& inputs) {
        std::vector<FileId> files;
        files.reserve(inputs.size());
        for (const Input& input : inputs)
            files.push_back(input.file);
        return files;
    }

    Model readRecordWithOverlays(std::vector<FileId> files, bool isOlder, Diagnostics& diagnostics) {
        append(files, overlays_);
        return readRecord(sources_, files,
                          {request_.environment, isOlder, request_.mergeDuplicates, request_.untyped || isOlder},
                          diagnostics);
    }

    Model readRecords(const std::vector<FileId>& files) {
        Model current = readRecordWithOverlays(files, false, diagnostics_);
        if (from_.empty())
            return request_.destroy  ? destroying(current, current)
                   : request_.inSync ? startingFrom(current, current)
                                     : std::move(current);

        // The older record is only a starting point, so its warnings are of no interest.
        Diagnostics older;
        const Model before = readRecordWithOverlays(from_, true, older);
        analyse(before, older);
        std::erase_if(older, [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Warning; });
        append(diagnostics_, older);
        return request_.destroy ? destroying(before, current) : startingFrom(before, std::move(current));
    }

    void layOver(Model& model) {
        append(overlays_, records_);
        if (overlays_.empty())
            return;
        Model overlay = readRecordWithOverlays({}, false, diagnostics_);
        if (!overlay.resources.empty())
            diagnostics_.push_back(
                makeError(Stage::Call, "option", "a record laid over another kind of input cannot declare resources",
                          "Keep only its behavior, pool, requirement and what_if blocks, or open it on its own.",
                          overlay.resources[0].where));
        model.overlay = std::move(overlay.overlay);
    }

    const Request& request_;
    Sources& sources_;
    Diagnostics& diagnostics_;
    Inputs inputs_;
    std::vector<FileId> records_;
    std::vector<FileId> from_;
    TerraformInputs terraform_;
    bool isTerraform_ = false;
    std::optional<Input> catalog_;
    std::optional<World> saved_;
    std::optional<StepList> script_;
    std::vector<FileId> overlays_;
};

/// Errors first, then by stage and place. An overlay is read with both sides of a change, but reported once.
void tidy(Diagnostics& diagnostics) {
    std::set<SourceRange> faulty;
    for (const Diagnostic& diagnostic : diagnostics)
        if (diagnostic.severity == Severity::Error && diagnostic.where)
            faulty.insert(*diagnostic.where);
    std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
        return diagnostic.code == "unknown-count" && faulty.contains(*diagnostic.where);
    });
    std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& diagnostic) {
        return std::tuple(diagnostic.severity, diagnostic.stage, diagnostic.where);
    });
    const auto same = [](const Diagnostic& a, const Diagnostic& b) {
        return a.where == b.where && a.message == b.message;
    };
    diagnostics.erase(std::unique(diagnostics.begin(), diagnostics.end(), same), diagnostics.end());
}

} // namespace

NodeId resourceAt(const Model& model, FileId file, std::uint32_t offset) {
    const auto found = std::ranges::find_if(model.resources, [&](const Resource& resource) {
        return resource.where && resource.where->file == file && resource.where->begin <= offset &&
               offset <= resource.blockEnd;
    });
    return found == model.resources.end() ? noNode : static_cast<NodeId>(found - model.resources.begin());
}

NodeId resourceAtFault(const Loaded& loaded, const Diagnostic& diagnostic) {
    const std::vector<NodeId> named = loaded.graph.book.findAll(diagnostic.address);
    return !named.empty()     ? named[0]
           : diagnostic.where ? resourceAt(loaded.model, diagnostic.where->file, diagnostic.where->begin)
                              : noNode;
}

std::shared_ptr<const Loaded> load(const Request& request) {
    auto loaded = std::make_shared<Loaded>();
    Loader loader(request, *loaded);
    loaded->model = loader.read();
    loaded->log = loader.takeLog();
    loaded->script = loader.takeScript();
    loaded->scriptWorld = request.scriptWorld;
    if (loaded->model.resources.size() > limits::resources) {
        loaded->diagnostics.push_back(makeError(Stage::Parse, "limit",
                                                "the input has more than the limit of 1,000,000 resources",
                                                "Open a part of it at a time."));
        loaded->model = {};
    }
    loaded->graph = analyse(loaded->model, loaded->diagnostics);
    if (isWhole(loaded->diagnostics)) {
        resolvePools(loaded->model, loaded->diagnostics);
        loaded->requirements = checkRequirements(loaded->model, loaded->graph, loaded->diagnostics);
        checkDestroyOrder(loaded->model, loaded->graph, loaded->diagnostics);
    }
    tidy(loaded->diagnostics);
    return loaded;
}

} // namespace rehearse
