#include "engine/readers/terragrunt/unit.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/readers/terraform/recognise.h"
#include "engine/readers/terragrunt/config_file.h"
#include "engine/readers/terragrunt/folders.h"
#include <fmt/format.h>
#include <set>

namespace rehearse::terragrunt {
namespace {

namespace fs = std::filesystem;

class UnitReader {
public:
    UnitReader(Unit& unit, UnitReading& reading) : unit_(unit), own_(unit.file, unit.folder, reading) {}

    void read() {
        own_.readIncludes();
        for (const ConfigFile::Include& include : own_.includes()) {
            unit_.includedFiles.push_back(include.file->path());
            if (include.isMerged)
                files_.push_back(include.file.get());
        }
        files_.push_back(&own_);
        unit_.sourceFolder = unit_.folder;
        for (ConfigFile* file : files_) {
            addInputs(file->valueOf(file->body(), "inputs"));
            for (const syntax::Block& block : file->body().blocks)
                readBlock(*file, block);
        }
    }

private:
    void readBlock(ConfigFile& file, const syntax::Block& block) {
        const std::string& keyword = block.keyword.text;
        if (keyword == "terraform" && block.body.find("source"))
            takeSource(file.valueOf(block.body, "source"));
        if (keyword == "dependency" && !block.labels.empty() && file.valueOf(block.body, "enabled") != Value(false))
            addDependency(file.valueOf(block.body, "config_path"), block);
        if (keyword == "dependencies") {
            const Value paths = file.valueOf(block.body, "paths");
            for (const Value& path : paths.list() ? *paths.list() : Value::List{paths})
                addDependency(path, block);
        }
        if (keyword == "exclude") {
            const Value actions = file.valueOf(block.body, "actions");
            const bool coversApply =
                actions.list() && (has(*actions.list(), Value("all")) || has(*actions.list(), Value("apply")));
            unit_.isExcluded = coversApply && file.valueOf(block.body, "if") == Value(true);
        }
    }

    void takeSource(const Value& source) {
        unit_.namesASource = true;
        unit_.sourceFolder.reset();
        if (!source.text() || contains(*source.text(), ":") || contains(*source.text(), "?"))
            return;
        const fs::path folder = fullPathOf(unit_.folder / *source.text());
        if (std::error_code ignored; fs::is_directory(folder, ignored))
            unit_.sourceFolder = folder;
    }

    void addDependency(const Value& path, const syntax::Block& block) {
        const bool givesOutputs = block.keyword.text == "dependency";
        const std::string shown = givesOutputs ? "dependency " + quote(block.labels[0].text) : "dependencies: paths";
        Unit::Dependency dependency{.kind = givesOutputs ? EdgeKind::Implicit : EdgeKind::Explicit,
                                    .origin = {shown, block.keyword.range}};
        if (path.text())
            dependency.folder = fullPathOf(unit_.folder / *path.text());
        if (dependency.folder && isUnitFile(dependency.folder->string()))
            dependency.folder = dependency.folder->parent_path();
        if (givesOutputs)
            dependency.outputsRead = findOutputsRead(block.labels[0].text);
        unit_.dependencies.push_back(std::move(dependency));
    }

    std::vector<std::string> findOutputsRead(const std::string& label) const {
        std::vector<std::string> outputs;
        for (const ConfigFile* file : files_)
            syntax::forEachPath(file->body(), [&](const syntax::Expression& path) {
                const std::vector<std::string_view> names = syntax::leadingNames(path);
                if (names.size() > 2 && names[0] == "dependency" && names[1] == label && names[2] == "outputs")
                    outputs.emplace_back(names.size() > 3 ? names[3] : "");
            });
        sortUnique(outputs);
        return outputs;
    }

    /// Where the keys are unknown, any that came before may be replaced.
    void addInputs(const Value& more) {
        if (more.unknown())
            unit_.inputs = hcl::makeOpen({}, more);
        if (!more.map())
            return;
        hcl::Entries entries(more.map()->begin(), more.map()->end());
        const bool isOpen = more.shape() == hcl::Shape::Open;
        if (!isOpen && unit_.inputs.map())
            entries.insert(unit_.inputs.map()->begin(), unit_.inputs.map()->end());
        unit_.inputs = hcl::makeMap(entries, isOpen ? hcl::Shape::Open : unit_.inputs.shape());
    }

    Unit& unit_;
    ConfigFile own_;
    /// The later win.
    std::vector<ConfigFile*> files_;
};

Unit readUnit(const Input& input, Inputs& inputs) {
    Unit unit{.name = input.unit.empty() ? "." : input.unit,
              .file = input.file,
              .folder = fullPathOf(inputs.sources()[input.file].path).parent_path()};
    Inputs ownInputs = inputs.reportingTo(unit.diagnostics);
    UnitReading reading{ownInputs, unit.diagnostics, hcl::ReadableFiles(unit.folder)};
    const fs::path openedFolder = unit.folder / fs::path(".").lexically_relative(unit.name);
    reading.files.allow(openedFolder);
    try {
        UnitReader(unit, reading).read();
    } catch (const hcl::Exhausted& limit) {
        unit.diagnostics.push_back(
            makeError(Stage::Parse, Code::Limit, limit.message, "Make it smaller.", limit.where));
    }
    return unit;
}

void warnIfNotGenerated(FileId stack, const Reading& reading) {
    const fs::path generated = fs::path(reading.inputs.sources()[stack].path).parent_path() / ".terragrunt-stack";
    if (std::error_code ignored; !fs::is_directory(generated, ignored))
        reading.diagnostics.push_back(makeWarning(Stage::Graph, Code::IncompleteGraph,
                                                  "this stack has not been generated, so its units are missing",
                                                  "Run `terragrunt stack generate`.", SourceRange{stack}));
}

} // namespace

std::vector<Unit> readUnits(const Reading& reading) {
    std::vector<Unit> units;
    std::set<fs::path> included;
    for (const Input& input : reading.files) {
        if (input.reader->format != Format::Unit)
            continue;
        if (isStackFile(reading.inputs.sources()[input.file].path)) {
            warnIfNotGenerated(input.file, reading);
            continue;
        }
        units.push_back(readUnit(input, reading.inputs));
        included.insert(units.back().includedFiles.begin(), units.back().includedFiles.end());
    }
    std::erase_if(units, [&](const Unit& unit) {
        return included.contains(unit.folder / "terragrunt.hcl") && terraform::sourceFilesIn(unit.folder).empty();
    });
    return units;
}

} // namespace rehearse::terragrunt
