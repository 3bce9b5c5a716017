#include "engine/rehearsal/load.h"

#include "engine/base/containers.h"
#include "engine/base/limits.h"
#include "engine/graph/compare.h"
#include "engine/readers/record/record_reader.h"
#include "engine/readers/terraform/plan_reader.h"

#include <fmt/core.h>
#include <set>

namespace rehearse {
namespace {

class Loader {
public:
    Loader(const Request& request, Loaded& loaded)
        : request_(request), sources_(loaded.sources), diagnostics_(loaded.diagnostics),
          inputs_(sources_, request.buffers, diagnostics_) {}

    Model read() {
        const std::vector<Input> main = openAll(request_.inputs);
        const std::vector<Input> with = openAll(request_.with);
        from_ = request_.from.empty() ? std::vector<Input>() : inputs_.open(request_.from);
        overlays_ = recordsAmong(with, "--with");
        if (hasErrors(diagnostics_))
            return {};

        std::vector<const Input*> others;
        std::vector<FileId> records;
        for (const Input& input : main)
            input.format == Format::Record ? records.push_back(input.file) : others.push_back(&input);
        if (others.empty())
            return readRecords(records);
        if (others.size() > 1 || others[0]->documents.size() > 1) {
            refuse("several plans cannot be shown together", "Open one at a time.");
            return {};
        }
        append(overlays_, records);
        Model model = readOther(*others[0]);
        layOver(model);
        return model;
    }

private:
    void refuse(std::string message, std::string hint) {
        diagnostics_.push_back(makeError(Stage::Call, "option", std::move(message), std::move(hint)));
    }

    std::vector<Input> openAll(const std::vector<std::string>& paths) {
        std::vector<Input> all;
        for (const std::string& path : paths)
            append(all, inputs_.open(path));
        return all;
    }

    std::vector<FileId> recordsAmong(const std::vector<Input>& inputs, std::string_view option) {
        std::vector<FileId> files;
        for (const Input& input : inputs) {
            if (input.format == Format::Record)
                files.push_back(input.file);
            else
                refuse(fmt::format("{}: {} is not a record", option, sources_[input.file].path),
                       "Give a record (*.infra) here.");
        }
        return files;
    }

    Model readRecordWithOverlays(std::vector<FileId> files, bool isOlder, Diagnostics& diagnostics) {
        append(files, overlays_);
        return readRecord(sources_, files, {request_.environment, isOlder, request_.mergeDuplicates}, diagnostics);
    }

    Model readRecords(const std::vector<FileId>& files) {
        Model current = readRecordWithOverlays(files, false, diagnostics_);
        if (from_.empty())
            return request_.destroy ? destroying(current, current) : current;

        // The older record is only a starting point, so its warnings are of no interest.
        Diagnostics older;
        const Model before = readRecordWithOverlays(recordsAmong(from_, "--from"), true, older);
        analyse(before, older);
        std::erase_if(older, [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Warning; });
        append(diagnostics_, older);
        return request_.destroy ? destroying(before, current) : startingFrom(before, std::move(current));
    }

    Model readOther(const Input& input) {
        if (request_.destroy || !from_.empty())
            refuse(fmt::format("{}: a plan brings its own changes", request_.destroy ? "--destroy" : "--from"),
                   "Leave the option out, or make another plan.");
        return terraform::readPlan(input.documents[0].root(), diagnostics_);
    }

    void layOver(Model& model) {
        if (overlays_.empty())
            return;
        Model overlay = readRecordWithOverlays({}, false, diagnostics_);
        if (!overlay.resources.empty())
            diagnostics_.push_back(makeError(
                Stage::Call, "option", "a record laid over another kind of input cannot declare resources",
                "Keep only its behavior, pool and what_if blocks, or open it on its own.", overlay.resources[0].where));
        model.overlay = std::move(overlay.overlay);
    }

    const Request& request_;
    Sources& sources_;
    Diagnostics& diagnostics_;
    Inputs inputs_;
    std::vector<Input> from_;
    std::vector<FileId> overlays_;
};

/// By stage, then by place. An overlay is read with both sides of a change, but reported once.
void tidy(Diagnostics& diagnostics) {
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
    loaded->model = Loader(request, *loaded).read();
    if (loaded->model.resources.size() > limits::resources) {
        loaded->diagnostics.push_back(makeError(Stage::Parse, "limit",
                                                "the input has more than the limit of 1,000,000 resources",
                                                "Open a part of it at a time."));
        loaded->model = {};
    }
    if (!hasErrors(loaded->diagnostics))
        resolvePools(loaded->model, loaded->diagnostics);
    loaded->graph = analyse(loaded->model, loaded->diagnostics);
    tidy(loaded->diagnostics);
    return loaded;
}

} // namespace rehearse
