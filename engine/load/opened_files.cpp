#include "engine/load/opened_files.h"

#include "engine/base/containers.h"

#include <fmt/format.h>
#include <set>

namespace rehearse {
namespace {

class FileOpener {
public:
    FileOpener(const Request& request, Inputs& inputs, Diagnostics& diagnostics)
        : request_(request), inputs_(inputs), diagnostics_(diagnostics) {}

    OpenedFiles open() {
        for (const std::string& path : request_.inputs)
            addAll(inputs_.open(path));
        if (!request_.log.empty())
            if (const std::optional<Input> log = inputs_.openLog(request_.log))
                add(*log);
        if (!request_.source.empty())
            addAll(openAs("--source", request_.source, Format::TerraformSource, "Terraform source"));
        if (!request_.graph.empty())
            addAll(openAs("--graph", request_.graph, Format::Dot, "a DOT graph"));
        for (const std::string& path : request_.with)
            append(files_.overlays, filesOf(openAs("--with", path, Format::Record, "a record")));
        if (!request_.script.empty())
            openScript();
        if (!request_.from.empty())
            openStartingPoint();

        if (files_.areRecords())
            files_.subject = records_;
        else
            append(files_.overlays, filesOf(records_));
        if (!hasErrors(diagnostics_))
            refuseMixtures();
        return std::move(files_);
    }

private:
    void addAll(const std::vector<Input>& inputs) {
        for (const Input& input : inputs)
            add(input);
    }

    void add(const Input& input) {
        const Reader& reader = *input.reader;
        const bool isAnother = !formats_.insert(reader.format).second || input.documents.size() > 1;
        if (isAnother && !reader.onlyOneOf.empty())
            refuse(fmt::format("several {} cannot be shown together", reader.onlyOneOf), "Open one at a time.");

        if (reader.format == Format::Record) {
            records_.push_back(input);
        } else if (reader.format == Format::SavedState) {
            files_.savedState = input;
        } else if (reader.format == Format::StepList) {
            files_.script = input;
        } else {
            files_.tool = reader.tool;
            files_.subject.push_back(input);
            tools_.insert(reader.tool);
        }
    }

    std::vector<Input> openAs(std::string_view option, const std::string& path, Format format, std::string_view what) {
        std::vector<Input> found = inputs_.open(path);
        const bool opened = !found.empty();
        std::erase_if(found, [&](const Input& input) {
            const bool isSourceOfUnits = format == Format::TerraformSource && input.reader->format == Format::Unit;
            return input.reader->format != format && !isSourceOfUnits;
        });
        if (opened && found.empty())
            refuse(fmt::format("{}: {} is not {}", option, path, what), "Choose another file.");
        return found;
    }

    void openScript() {
        for (Input input : inputs_.open(request_.script)) {
            input.reader = &readerOf(Format::StepList); // Even if its first line is at fault.
            add(input);
        }
    }

    void openStartingPoint() {
        for (const Input& input : inputs_.open(request_.from)) {
            const Format format = input.reader->format;
            if (format != Format::SavedState && format != files_.tool->startingFormat) {
                refuse(fmt::format("--from: {} is not {}", request_.from, files_.tool->startingPoints),
                       "Choose another file.");
                return;
            }
            if (format == Format::Record)
                files_.olderRecords.push_back(input.file);
            else
                add(input);
        }
    }

    void refuseMixtures() {
        for (const Tool* tool : tools_)
            if (!tool->standsAlone.empty() && (tools_.size() > 1 || request_.destroy))
                refuse(std::string(tool->standsAlone), "Open it on its own.");
        if (tools_.size() > 1 && !hasErrors(diagnostics_))
            refuse("the files of two tools cannot be shown together", "Open one at a time.");

        const bool startsFromAnotherRecord = files_.areRecords() && !request_.from.empty();
        if (request_.inSync && (files_.tool->knowsItsStart || startsFromAnotherRecord))
            refuse("--in-sync contradicts what the input says of its starting point", "Leave it out.");
        if (files_.script && (files_.subject.empty() || !files_.areRecords()))
            refuse("a step list needs a record as its target",
                   "Open both together, or run `rehearse steps FILE --target RECORD`.");
        if (files_.savedState && files_.subject.empty())
            refuse("a saved state is only a starting point", "Open what is to be applied, with the state as --from.");
    }

    void refuse(std::string message, std::string hint) {
        diagnostics_.push_back(wrongOption(std::move(message), std::move(hint)));
    }

    const Request& request_;
    Inputs& inputs_;
    Diagnostics& diagnostics_;
    OpenedFiles files_;
    std::vector<Input> records_;
    std::set<Format> formats_;
    std::set<const Tool*> tools_;
};

} // namespace

OpenedFiles openFiles(const Request& request, Inputs& inputs, Diagnostics& diagnostics) {
    return FileOpener(request, inputs, diagnostics).open();
}

} // namespace rehearse
