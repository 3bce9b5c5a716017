#include "engine/readers/terraform/saved/saved_plan.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/eval/hcl/evaluate.h"
#include "engine/input/zip.h"
#include "engine/readers/terraform/evaluated/definitions.h"
#include "engine/readers/terraform/plan_values.h"
#include "engine/readers/terraform/recognise.h"
#include "engine/readers/terraform/saved/packed_value.h"
#include "engine/readers/terraform/saved/shown_plan.h"
#include "engine/readers/terraform/source_reader.h"
#include <filesystem>
#include <fmt/format.h>
#include <future>

namespace rehearse::terraform {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view planEntry = "tfplan";
constexpr std::string_view stateEntry = "tfstate";
constexpr std::string_view manifestEntry = "tfconfig/modules.json";

void addIfLiteral(const syntax::Expression* expression, Secrets& secrets) {
    if (expression)
        secrets.add(hcl::evaluateAlone(*expression));
}

const syntax::Block* findCallOf(const Configuration& source, const Module& module) {
    if (module.parent == noNode)
        return nullptr;
    const std::string name = module.path.substr(module.path.rfind('.') + 1);
    for (const syntax::Block& block : *source.modules[module.parent].written)
        if (block.keyword.text == "module" && block.labels[0].text == name)
            return &block;
    return nullptr;
}

void addSecretsOfModule(const Configuration& source, const Module& module, Json rootVariables, Secrets& secrets) {
    if (!module.written)
        return;
    for (const syntax::Block& block : *module.written) {
        if (block.keyword.text == "output" && setsFlag(block, "sensitive", true))
            addIfLiteral(block.body.find("value"), secrets);
        if (block.keyword.text != "variable" || !setsFlag(block, "sensitive", true))
            continue;
        addIfLiteral(block.body.find("default"), secrets);
        if (const syntax::Block* call = findCallOf(source, module))
            addIfLiteral(call->body.find(block.labels[0].text), secrets);
        else
            secrets.add(rootVariables[block.labels[0].text]["value"]);
    }
}

/// Most states mark nothing, and then their objects need not be read.
bool holdsMarks(Json state) {
    for (const Json resource : state["resources"].items())
        for (const Json instance : resource["instances"].items())
            if (!instance["sensitive_attributes"].items().empty())
                return true;
    return state["outputs"].holdsTrue();
}

std::vector<Field> defaultsOfRoot(const Configuration& source) {
    std::vector<Field> defaults;
    if (source.modules[0].written)
        for (const syntax::Block& block : *source.modules[0].written)
            if (block.keyword.text == "variable" && block.body.find("default"))
                defaults.push_back({block.labels[0].text, hcl::evaluateAlone(*block.body.find("default"))});
    return defaults;
}

class Unpacker {
public:
    Unpacker(const SourceFile& zip, const Unpacking& how, Inputs& inputs, Diagnostics& diagnostics)
        : zip_(zip), how_(how), inputs_(inputs), diagnostics_(diagnostics) {}

    std::shared_ptr<const SavedPlan> unpack() {
        try {
            if (readEntries())
                return std::make_shared<const SavedPlan>(std::move(plan_));
        } catch (const saved::Damage& damage) {
            diagnostics_.push_back(describeDamage(zip_.path, entryInHand_, damage.fault));
        } catch (const saved::TooDeep&) {
            diagnostics_.push_back(makeError(Stage::Parse, Code::Limit,
                                             zip_.path + " has a value that is nested deeper than the limit of 512",
                                             "Flatten that value, and plan again."));
        } catch (const saved::Unsupported& plan) {
            diagnostics_.push_back(makeError(
                Stage::Call, Code::UnsupportedPlan,
                fmt::format("{} was saved by version {} of its engine, and has {}", zip_.path, version_, plan.what),
                "Run `terraform show -json FILE > plan.json` or the same with `tofu`, and open plan.json."));
        }
        return nullptr;
    }

private:
    /// False if the zip is at fault, which is reported.
    bool readEntries() {
        if (!unzipEntries([](std::string_view name) { return name == planEntry || name.starts_with("tfconfig/"); }))
            return false;
        const saved::PlanMessage message(entry(planEntry));
        version_ = message.version();
        message.requireKnownFormat();
        plan_.engine = message.engine();
        plan_.isDestroyPlan = message.isDestroyPlan();
        plan_.onlyRefreshes = message.onlyRefreshes();
        plan_.marksSecrets = message.marksSecrets();
        plan_.holdsMore = message.holdsMore();
        if (!plan_.marksSecrets)
            plan_.assumptions.push_back(fmt::format("A plan that version {} saved does not tell which values are "
                                                    "secrets, so every string is masked. `show -json` gives more.",
                                                    version_));
        readSourceInside();

        // The states take as long as the changes, so a second thread reads them meanwhile.
        auto shown = std::async(std::launch::async, [&, defaults = defaultsOfRoot(plan_.source)] {
            return JsonDocument::parse(message.toJson(defaults));
        });
        if (!unzipEntries([](std::string_view name) { return name.starts_with(stateEntry); }))
            return false;
        plan_.state = documentIn(stateEntry);
        plan_.objects = readStateObjects(plan_.state.root(), diagnostics_);
        if (const std::string* before = lookUp(entries_, "tfstate-prev"); before && *before != entry(stateEntry))
            plan_.stateBeforeRefresh = documentIn("tfstate-prev");

        entryInHand_ = planEntry;
        const std::optional<JsonDocument> changes = shown.get();
        if (!changes) // What we spelled is JSON, so only its depth can be at fault.
            throw saved::TooDeep();
        plan_.plan = *changes;
        return true;
    }

    bool unzipEntries(const std::function<bool(std::string_view)>& isWanted) {
        std::optional<ZipEntries> more = unzip(zip_.text, zip_.path, isWanted, diagnostics_);
        if (more)
            entries_.merge(*more);
        return more.has_value();
    }

    const std::string& entry(std::string_view name) {
        entryInHand_ = name;
        const std::string* bytes = lookUp(entries_, entryInHand_);
        if (!bytes)
            throw saved::Damage{"it is missing"};
        return *bytes;
    }

    JsonDocument documentIn(std::string_view name) {
        const std::optional<JsonDocument> document = JsonDocument::parse(entry(name));
        if (!document)
            throw saved::Damage{"it is not JSON"};
        return *document;
    }

    void readSourceInside() {
        const JsonDocument manifest = documentIn(manifestEntry);
        std::map<std::string, PackedModule> modules;
        std::map<std::string, std::vector<FileId>> filesByFolder;
        for (const Json call : manifest.root().items()) {
            const std::string folder = call["Dir"].string();
            const auto [files, isNew] = filesByFolder.try_emplace(folder);
            if (isNew)
                files->second = openFilesOf(call["Key"].string(), folder);
            modules[call["Key"].string()] = {folder, files->second};
        }
        if (!modules.contains(""))
            throw saved::Damage{"it lists no root module"};
        plan_.source = readPackedSource(modules, inputs_, diagnostics_);
        if (how_.onDisk)
            plan_.source.folder = how_.onDisk->folder;
        if (!changedOnDisk_.empty())
            plan_.assumptions.push_back(fmt::format("Since the plan was saved, {} changed on disk. The plan's own copy "
                                                    "is used, and gets no patch.",
                                                    listed(changedOnDisk_, 2)));
    }

    std::vector<FileId> openFilesOf(const std::string& key, const std::string& folder) {
        const std::string start = "tfconfig/m-" + key + "/";
        std::vector<FileId> files;
        for (auto one = entries_.lower_bound(start); one != entries_.end() && one->first.starts_with(start); ++one) {
            const std::string path = (fs::path(folder) / one->first.substr(start.size())).lexically_normal().string();
            if (isSourceFile(path))
                files.push_back(openFile(path, one->second));
        }
        return files;
    }

    FileId openFile(const std::string& path, const std::string& text) {
        if (how_.onDisk) {
            const fs::path beside = (fs::path(how_.onDisk->folder.value_or("")) / path).lexically_normal();
            const std::optional<FileId> file = inputs_.findOpenSource(beside.string());
            if (file && inputs_.sources()[*file].text == text)
                return *file;
            if (file)
                changedOnDisk_.push_back(path);
        }
        return inputs_.addPacked(how_.prefix + path, text);
    }

    const SourceFile& zip_;
    ZipEntries entries_;
    const Unpacking& how_;
    Inputs& inputs_;
    Diagnostics& diagnostics_;
    SavedPlan plan_;
    std::string version_;
    /// The one to blame for any damage that is found.
    std::string entryInHand_;
    std::vector<std::string> changedOnDisk_;
};

} // namespace

void SavedPlan::addSecretsTo(Secrets& secrets) const {
    if (!marksSecrets)
        secrets.addEveryString();
    Diagnostics ignored;
    addSecretsOfState(state.root(), objects, secrets);
    if (holdsMarks(stateBeforeRefresh.root()))
        addSecretsOfState(stateBeforeRefresh.root(), readStateObjects(stateBeforeRefresh.root(), ignored), secrets);
    for (const Module& module : source.modules)
        addSecretsOfModule(source, module, plan.root()["variables"], secrets);
}

std::shared_ptr<const SavedPlan> unpackSavedPlan(FileId file, const Unpacking& how, Inputs& inputs,
                                                 Diagnostics& diagnostics) {
    return Unpacker(inputs.sources()[file], how, inputs, diagnostics).unpack();
}

} // namespace rehearse::terraform
