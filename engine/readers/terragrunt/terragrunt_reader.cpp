#include "engine/readers/terragrunt/terragrunt_reader.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/readers/terraform/log_reader.h"
#include "engine/readers/terraform/plan_reader.h"
#include "engine/readers/terragrunt/dag_graph.h"
#include "engine/readers/terragrunt/folders.h"
#include "engine/readers/terragrunt/unit_source.h"
#include <fmt/format.h>

namespace rehearse::terragrunt {
namespace {

using terraform::PlanFile;

/// Empty if it changes none of them. An empty name stands for all.
std::string findChangedOutput(const PlanFile& plan, const std::vector<std::string>& names) {
    for (const auto& [name, change] : plan.root["output_changes"].members()) {
        const std::vector<Json> actions = change["actions"].items();
        if ((has(names, name) || has(names, "")) && !actions.empty() && actions[0].text() != "no-op")
            return std::string(name);
    }
    return {};
}

class RunOfUnits {
public:
    explicit RunOfUnits(const Reading& reading) : reading_(reading), units_(readUnits(reading)) {
        for (const Unit& unit : units_) {
            unitNamed_[unit.name] = &unit;
            unitIn_[unit.folder] = &unit;
        }
    }

    Contents read() {
        sortOutFiles();
        if (hasErrors(reading_.diagnostics))
            return {};
        if (hasPlans_)
            addPlans();
        else if (log_)
            contents_ = contentsOfLog(*log_);
        else
            addTree();
        for (std::size_t index = 0; index < contents_.sides.size(); ++index)
            indexOfSide_[contents_.sides[index].name] = index;
        for (const Unit& unit : units_)
            addDependenciesOf(unit);
        for (const DotGraph& graph : graphs_)
            addLinksOf(graph);
        if (hasPlans_)
            warnOfPlans();
        contents_.log = std::move(log_);
        return std::move(contents_);
    }

private:
    void sortOutFiles() {
        const Sources& sources = reading_.inputs.sources();
        for (const Input& input : reading_.files) {
            const Format format = input.reader->format;
            const std::string& path = sources[input.file].path;
            if (format == Format::ApplyLog)
                log_ = terraform::readLog(sources, input.file, reading_.diagnostics);
            else if (format == Format::Dot && isDagGraph(sources[input.file].text))
                graphs_ = readDot(sources, input.file, reading_.diagnostics);
            else if (!input.unit.empty() && (format == Format::Plan || format == Format::SavedPlan))
                hasPlans_ = true;
            else if (format != Format::Unit)
                reading_.diagnostics.push_back(wrongOption(
                    path + " does not go with the units of Terragrunt",
                    "They take a folder of plans, their tree, the output of `terragrunt dag graph` and a log."));
        }
        if (reading_.options.destroy && (hasPlans_ || log_))
            reading_.diagnostics.push_back(wrongOption("--destroy: plans and logs bring their own changes",
                                                       "Leave the option out, or open the tree alone."));
        if (log_ && unitNamed_.contains("."))
            giveToTopUnit(*log_);
    }

    /// Terragrunt names no unit on the lines of the folder that it was run in.
    static void giveToTopUnit(ApplyLog& log) {
        for (ApplyLog::Entry& entry : log.entries) {
            if (!entry.side.empty())
                continue;
            entry.side = sideOf(".");
            entry.address = entry.side + "." + entry.address;
        }
    }

    void addTree() {
        contents_.sideOrder = reading_.options.destroy ? SideOrder::Backwards : SideOrder::Forwards;
        for (const Unit& unit : units_) {
            if (unit.isExcluded)
                continue;
            Side& side = contents_.sides.emplace_back(Side{.name = sideOf(unit.name), .diagnostics = unit.diagnostics});
            side.model = modelOfUnit(unit, reading_, side.diagnostics);
        }
    }

    void addPlans() {
        std::vector<terraform::Companions> companions;
        for (const Input& input : reading_.files) {
            if (input.reader->format != Format::Plan && input.reader->format != Format::SavedPlan)
                continue;
            Side side{sideOf(input.unit)};
            terraform::Companions own{.sourceIsAGuess = true, .facts = reading_.options.facts};
            if (const Unit* const* unit = lookUp(unitNamed_, input.unit)) {
                side.diagnostics = (*unit)->diagnostics;
                own.source = readQuietly(**unit);
            }
            const terraform::Unpacking how{.prefix = reading_.inputs.sources()[input.file].path + "/",
                                           .onDisk = own.source ? &*own.source : nullptr};
            const std::vector<PlanFile> plans = terraform::plansIn(input, how, reading_.inputs, reading_.diagnostics);
            if (plans.empty())
                continue;
            plans_.push_back(plans[0]);
            unitOfPlan_.push_back(input.unit);
            companions.push_back(std::move(own));
            contents_.sides.push_back(std::move(side));
        }
        const Secrets secrets = terraform::secretsOfPlans(plans_);
        if (log_)
            terraform::maskErrors(secrets, *log_);
        for (std::size_t i = 0; i < plans_.size(); ++i) {
            Side& side = contents_.sides[i];
            side.model = terraform::readPlan(plans_[i], companions[i], secrets, side.diagnostics);
            side.model.roots[0].command = fmt::format("terragrunt run --working-dir {} --", shellWord(unitOfPlan_[i]));
        }
        contents_.sideOrder = areDestroyPlans() ? SideOrder::Backwards : SideOrder::Forwards;
    }

    /// Like source beside a plan, it is left out if it has a fault.
    std::optional<terraform::Configuration> readQuietly(const Unit& unit) const {
        Diagnostics faults;
        std::optional<terraform::Configuration> source = readSourceOf(unit, reading_.inputs, faults);
        return hasErrors(faults) ? std::nullopt : std::move(source);
    }

    bool areDestroyPlans() const {
        const auto changesSomething = [](const PlanFile& plan) {
            return !plan.root["resource_changes"].items().empty();
        };
        return std::ranges::all_of(plans_, &PlanFile::isDestroyPlan) && std::ranges::any_of(plans_, changesSomething);
    }

    /// A unit that is not in the run passes no order on.
    void addDependenciesOf(const Unit& unit) {
        const std::size_t* own = lookUp(indexOfSide_, sideOf(unit.name));
        if (!own)
            return;
        for (const Unit::Dependency& dependency : unit.dependencies) {
            const Unit* const* other = dependency.folder ? lookUp(unitIn_, *dependency.folder) : nullptr;
            const std::size_t* index = other ? lookUp(indexOfSide_, sideOf((*other)->name)) : nullptr;
            if (!other)
                warnUnlessOutside(dependency, contents_.sides[*own]);
            if (!index)
                continue;
            contents_.sides[*own].needs.push_back({*index, dependency.kind, dependency.origin});
            if (hasPlans_ && contents_.sideOrder == SideOrder::Forwards)
                warnIfStale(dependency, *index, contents_.sides[*own]);
        }
    }

    void warnUnlessOutside(const Unit::Dependency& dependency, Side& side) const {
        if (dependency.folder && reading_.inputs.isPresent((*dependency.folder / "terragrunt.hcl").string()))
            return;
        const std::string_view fault = dependency.folder ? "leads to no unit" : "cannot be worked out";
        side.diagnostics.push_back(
            makeWarning(Stage::Graph, Code::IncompleteGraph,
                        fmt::format("the path of a dependency {}, so its link is missing", fault),
                        "Rehearse runs no command and reads no environment. With plans, --graph takes the output of "
                        "`terragrunt dag graph`.",
                        dependency.origin.where));
    }

    void warnIfStale(const Unit::Dependency& dependency, std::size_t other, Side& side) const {
        const std::string output = findChangedOutput(plans_[other], dependency.outputsRead);
        if (!output.empty())
            side.diagnostics.push_back(makeWarning(
                Stage::Plan, Code::StalePlan,
                fmt::format("its plan rests on the old value or a mock of the output {} of {}, whose plan changes that",
                            output, unitOfPlan_[other]),
                "OpenTofu fails such a unit, and Terraform applies the old value. Apply the other unit, and plan "
                "again.",
                dependency.origin.where));
    }

    void addLinksOf(const DotGraph& graph) {
        for (const Arc arc : graph.arcs) {
            const std::size_t* from = lookUp(indexOfSide_, sideOf(graph.names[arc.from]));
            const std::size_t* to = lookUp(indexOfSide_, sideOf(graph.names[arc.to]));
            if (from && to)
                contents_.sides[*from].needs.push_back({*to, EdgeKind::Recorded, {std::string(originInDagGraph)}});
        }
    }

    void warnOfPlans() const {
        std::vector<std::string> unordered = unitOfPlan_;
        std::erase_if(unordered, [&](const std::string& unit) {
            return unitNamed_.contains(unit) || (!graphs_.empty() && has(graphs_[0].names, unit));
        });
        if (!unordered.empty() && plans_.size() > 1)
            reading_.diagnostics.push_back(makeWarning(
                Stage::Graph, Code::IncompleteGraph,
                fmt::format("nothing tells what {} {} for, so no order between units is shown there",
                            listed(unordered, 2), unordered.size() == 1 ? "waits" : "wait"),
                "Add their tree with --source DIR, or the output of `terragrunt dag graph` with --graph FILE."));
        if (contents_.sideOrder == SideOrder::Backwards && plans_.size() > 1)
            reading_.diagnostics.push_back(
                makeWarning(Stage::Plan, Code::DestroyPlans,
                            "these are destroy plans, shown in the order of `run --all destroy`; `run --all apply` "
                            "would go forwards, "
                            "and destroy first what the others depend on",
                            "Use `terragrunt run --all destroy`, and do not apply the saved plans."));
    }

    const Reading& reading_;
    std::vector<Unit> units_;
    std::map<std::string, const Unit*> unitNamed_;
    std::map<std::filesystem::path, const Unit*> unitIn_;
    std::vector<DotGraph> graphs_;
    std::optional<ApplyLog> log_;
    bool hasPlans_ = false;
    /// These two are by side.
    std::vector<PlanFile> plans_;
    std::vector<std::string> unitOfPlan_;
    Contents contents_;
    std::map<std::string, std::size_t> indexOfSide_;
};

} // namespace

bool holdsUnits(const std::vector<Input>& files) {
    return std::ranges::any_of(
        files, [](const Input& input) { return !input.unit.empty() || input.reader->format == Format::Unit; });
}

Contents read(const Reading& reading) {
    return RunOfUnits(reading).read();
}

bool isOfUnits(const ApplyLog& log) {
    return std::ranges::any_of(log.entries, [](const ApplyLog::Entry& entry) { return !entry.side.empty(); });
}

Contents contentsOfLog(const ApplyLog& log) {
    std::map<std::string, ApplyLog> bySide;
    for (const ApplyLog::Entry& entry : log.entries)
        bySide[entry.side].entries.push_back(entry);
    Contents contents{.sideOrder = SideOrder::Forwards};
    for (const auto& [side, own] : bySide)
        contents.sides.push_back({side, terraform::modelOfLog(own, nullptr)});
    return contents;
}

} // namespace rehearse::terragrunt
