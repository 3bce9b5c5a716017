#include "engine/load/load.h"

#include "engine/base/containers.h"
#include "engine/load/compare.h"
#include "engine/load/opened_files.h"
#include "engine/load/resume.h"
#include "engine/load/side_by_side.h"
#include "engine/platform/facts.h"
#include "engine/readers/record/record_reader.h"
#include "engine/readers/saved_state.h"
#include "engine/readers/step_reader.h"
#include "engine/readers/terraform/log_reader.h"

#include <filesystem>

namespace rehearse {
namespace {

class Loader {
public:
    explicit Loader(const Request& request)
        : request_(request), diagnostics_(loaded_.diagnostics),
          inputs_(loaded_.sources, request.buffers, diagnostics_) {}

    Loaded read() {
        loaded_.scriptWorld = request_.scriptWorld;
        files_ = openFiles(request_, inputs_, diagnostics_);
        for (const Input& input : files_.subject)
            loaded_.skippedLines += input.skippedLines;
        if (files_.script)
            loaded_.script = readStepList(loaded_.sources, files_.script->file, diagnostics_);
        const std::shared_ptr<const World> world = startingWorld();
        readOwnFacts();
        if (hasErrors(diagnostics_))
            return std::move(loaded_);

        Model model =
            files_.areRecords() ? readRecords(filesOf(files_.subject), recordOptions(), diagnostics_) : readSubject();
        if (!world)
            model = withStartingPoint(std::move(model));
        if (!files_.areRecords())
            layOverlaysOver(model);
        if (world && isWhole(diagnostics_))
            model = resume(std::move(model), *world, request_.destroy, diagnostics_);
        if (!request_.timings.empty())
            learnTimings(model);
        giveFactsTo(model);
        refuseUnusedVariables(model);
        loaded_.model = std::move(model);
        offerOtherTyping();
        return std::move(loaded_);
    }

private:
    std::shared_ptr<const World> startingWorld() {
        if (request_.world || !files_.savedState)
            return request_.world;
        const Input& state = *files_.savedState;
        return std::make_shared<const World>(
            readSavedState(state.documents[0].root(), loaded_.sources[state.file].path, diagnostics_));
    }

    void offerOtherTyping() {
        loaded_.ignoresTypes = request_.untyped;
        const std::optional<Metrics>& metrics = loaded_.model.metrics;
        if (!files_.areRecords() || !(request_.untyped || (metrics && metrics->kinds > 0)))
            return;
        Request other = request_;
        other.untyped = !other.untyped;
        // The files may change meanwhile, and standard input can be read only once.
        for (const Input& record : files_.subject)
            other.buffers[loaded_.sources[record.file].path] = loaded_.sources[record.file].text;
        loaded_.readWithOtherTyping = [other = std::move(other)] { return load(other); };
    }

    void readOwnFacts() {
        if (request_.facts.empty())
            return;
        facts_ = std::make_shared<Facts>();
        for (const std::string& path : request_.facts)
            if (const std::optional<FileId> file = inputs_.openText(path))
                readFacts(loaded_.sources, *file, *facts_, diagnostics_);
    }

    void giveFactsTo(Model& model) {
        model.facts = facts_;
        if (facts_ && !model.traits.hasProviderValues)
            diagnostics_.push_back(makeWarning(
                Stage::Plan, Code::UnusedFacts, "the facts are not used: they apply only to a plan or a state",
                "For a record or a catalog, use pool and behavior blocks, and lay them over it with --with."));
    }

    void refuseUnusedVariables(const Model& model) {
        if (!request_.evaluating.variables.empty() && !model.traits.canBeEvaluated && isWhole(diagnostics_))
            diagnostics_.push_back(wrongOption("--var and --var-file apply only to a folder of Terraform source",
                                               "A plan has its values, and a unit of Terragrunt has its `inputs`."));
    }

    Model readSubject() {
        const ReadOptions options{.destroy = request_.destroy,
                                  .inSync = request_.inSync,
                                  .facts = facts_.get(),
                                  .evaluating = request_.evaluating};
        Contents contents = files_.tool->read({files_.subject, options, inputs_, diagnostics_});
        loaded_.log = std::move(contents.log);
        if (loaded_.log)
            loaded_.log->indexErrors();
        if (!contents.sides.empty())
            return sideBySide(std::move(contents.sides), contents.sideOrder, diagnostics_);
        return std::move(contents.model);
    }

    RecordOptions recordOptions() const {
        return {.environment = request_.environment,
                .mergeDuplicates = request_.mergeDuplicates,
                .untyped = request_.untyped};
    }

    /// With the overlays, which may use what the records declare.
    Model readRecords(std::vector<FileId> files, const RecordOptions& options, Diagnostics& diagnostics) {
        append(files, files_.overlays);
        return readRecord(loaded_.sources, files, options, diagnostics);
    }

    /// It is only a starting point, so its types and its warnings are of no interest.
    Model readOlderRecords(const std::vector<FileId>& files) {
        RecordOptions options = recordOptions();
        options.environmentIsOptional = true;
        options.untyped = true;
        Diagnostics faults;
        Model older = readRecords(files, options, faults);
        analyse(older, faults);
        std::erase_if(faults, [](const Diagnostic& fault) { return fault.severity == Severity::Warning; });
        append(diagnostics_, faults);
        return older;
    }

    /// The records as they run. Nothing if none has been edited since.
    std::vector<FileId> addRunningTexts() {
        const auto runningTextOf = [&](FileId file) {
            const std::string* text = lookUp(request_.running, loaded_.sources[file].path);
            return text ? *text : loaded_.sources[file].text;
        };
        const auto isUnedited = [&](FileId file) { return runningTextOf(file) == loaded_.sources[file].text; };
        const std::vector<FileId> records = filesOf(files_.subject);
        if (!request_.inSync || !files_.areRecords() || std::ranges::all_of(records, isUnedited))
            return {};

        std::vector<FileId> running;
        for (const FileId file : records)
            running.push_back(loaded_.sources.add(loaded_.sources[file].path + " (as it runs)", runningTextOf(file),
                                                  /*quotable=*/false, Dialect::Record));
        return running;
    }

    /// Gives each resource what it was, unless the input has said so.
    Model withStartingPoint(Model model) {
        if (model.given)
            return model;
        if (!files_.olderRecords.empty()) {
            const Model older = readOlderRecords(files_.olderRecords);
            return request_.destroy ? destroying(older, model) : startingFrom(older, std::move(model));
        }
        if (request_.destroy)
            return destroying(model, model);
        if (const std::vector<FileId> running = addRunningTexts(); !running.empty())
            return startingFrom(readOlderRecords(running), std::move(model));
        if (request_.inSync)
            return startingFrom(model, model);
        return model;
    }

    void layOverlaysOver(Model& model) {
        if (files_.overlays.empty())
            return;
        Model overlay = readRecords({}, recordOptions(), diagnostics_);
        if (!overlay.resources.empty())
            diagnostics_.push_back(makeError(
                Stage::Call, Code::Option, "a record laid over another kind of input cannot declare resources",
                "Keep only its behavior, pool, requirement and what_if blocks, or open it on its own.",
                overlay.resources.front().where));
        model.overlay = std::move(overlay.overlay);
    }

    void learnTimings(Model& model) {
        const std::optional<Input> input = inputs_.openLog(request_.timings);
        if (!input)
            return;
        const ApplyLog log = terraform::readLog(loaded_.sources, input->file, diagnostics_);
        model.overlay.learned =
            terraform::learnDurations(log, std::filesystem::path(request_.timings).filename().string());
    }

    const Request& request_;
    Loaded loaded_;
    Diagnostics& diagnostics_;
    Inputs inputs_;
    OpenedFiles files_;
    std::shared_ptr<Facts> facts_;
};

} // namespace

std::shared_ptr<const Loaded> load(const Request& request) {
    Loaded unchecked = Loader(request).read(); // The parsed files are let go before the graph is made.
    return check(std::move(unchecked));
}

} // namespace rehearse
