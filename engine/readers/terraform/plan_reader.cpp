#include "engine/readers/terraform/plan_reader.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/readers/terraform/attachments.h"
#include "engine/readers/terraform/attributes.h"
#include "engine/readers/terraform/graph_reader.h"
#include "engine/readers/terraform/inventory.h"
#include "engine/readers/terraform/plan_values.h"
#include "engine/readers/terraform/source_reader.h"

#include "engine/base/limits.h"
#include "engine/readers/terraform/plan_besides.h"
#include "engine/readers/terraform/recognise.h"
#include <fmt/format.h>
#include <future>
#include <numeric>
#include <span>

namespace rehearse::terraform {
namespace {

Engine engineOf(Json plan) {
    return isByTerraform(plan) ? Engine::Terraform : Engine::OpenTofu;
}

Cause causeOf(Json entry) {
    static const std::map<std::string_view, Cause> causes{
        {"replace_because_tainted", Cause::Tainted},
        {"replace_by_request", Cause::Requested},
        {"replace_by_triggers", Cause::Triggered},
        {"delete_because_no_resource_config", Cause::BlockGone},
        {"delete_because_no_module", Cause::ModuleGone},
        {"delete_because_wrong_repetition", Cause::RepetitionChanged},
        {"delete_because_count_index", Cause::IndexBeyondCount},
        {"delete_because_each_key", Cause::KeyLeft},
        {"delete_because_no_move_target", Cause::NoMoveTarget},
        {"read_because_config_unknown", Cause::ArgumentsUnknown},
        {"read_because_dependency_pending", Cause::DependencyPending}};
    const Cause* cause = lookUp(causes, entry["action_reason"].text());
    return cause ? *cause : Cause::None;
}

void readActions(Json list, Change& change) {
    std::vector<std::string> actions;
    for (const Json& action : list.items())
        actions.push_back(action.string());
    static const std::map<std::string, Action> known{{"", Action::None},
                                                     {"no-op", Action::None},
                                                     {"create", Action::Create},
                                                     {"update", Action::Update},
                                                     {"read", Action::Read},
                                                     {"delete", Action::Destroy},
                                                     {"forget", Action::Forget},
                                                     {"delete create", Action::Replace},
                                                     {"create delete", Action::Replace},
                                                     {"create forget", Action::Create},
                                                     {"forget create", Action::Create}};
    const Action* action = lookUp(known, join(actions, " "));
    if (!action) {
        change.unknownAction = join(actions, ", ");
        return;
    }
    change.leavesOldObject = actions.size() > 1 && has(actions, "forget");
    change.action = *action;
    change.createFirst = change.action == Action::Replace && actions[0] == "create";
}

bool holdsResources(Json module) {
    return !module["resources"].items().empty() || std::ranges::any_of(module["child_modules"].items(), holdsResources);
}

class PlanReader {
public:
    PlanReader(const PlanFile& plan, const Companions& companions, const Secrets& secrets, Diagnostics& diagnostics)
        : plan_(plan.root), saved_(plan.saved.get()), companions_(companions), diagnostics_(diagnostics),
          engine_(saved_ ? saved_->engine : engineOf(plan_)), secrets_(secrets) {}

    Model read() {
        Model& model = inventory_.model;
        GivenPlan& given = inventory_.plan;
        const std::vector<Json> entries = plan_["resource_changes"].items();
        model.resources.reserve(entries.size());
        given.changes.reserve(entries.size());
        for (const Json& entry : entries)
            readEntry(entry);
        given.errored = plan_["errored"].isTrue();
        given.besides = readBesides(plan_, secrets_);
        model.traits.holdsAChange = true;
        model.traits.hasProviderValues = true;

        // Values are the largest part of a plan, so a second thread reads most of them meanwhile.
        const std::size_t forTheOther = listed_.size() * 2 / 3;
        auto other = std::async(std::launch::async, [&] { readValues(std::span(listed_).first(forTheOther)); });
        Diagnostics stateFaults;
        const std::vector<StateObject> shownObjects = readStateObjects(plan_["prior_state"], stateFaults);
        const std::vector<StateObject>& objects = saved_ ? saved_->objects : shownObjects;
        Configuration planned = configurationOfPlan(plan_["configuration"]);
        readValues(std::span(listed_).subspan(forTheOther));
        other.get();
        takeValues();

        addUnlistedObjects(objects);
        warnOfFailedChecks(plan_, diagnostics_);
        if (!saved_ || !saved_->onlyRefreshes)
            warnIfPartial(plan_, model, diagnostics_);
        const Configuration configuration = completeConfiguration(std::move(planned));
        append(diagnostics_, stateFaults);
        inventory_.consult(configuration);
        model.roots = {rootOf(configuration)};
        Wiring wiring(model, configuration, inventory_.instances, engine_, Vertices::PlannedInstances);
        History history(model, wiring, inventory_.instances, objects);
        const bool graphFills = companions_.graph && consultGraph(wiring, history);
        history.addRecordedLinks(!graphFills);
        if (!graphFills)
            warnOfHoles(wiring);
        history.traceLineage(given);
        history.settleCreateFirst(given, rawState(), usesSource_);
        noteWhatIsGuessed(wiring);
        if (engine_ == Engine::OpenTofu)
            wiring.pruneUnused();
        orderReadsOfChecks(wiring);
        addAttachmentPools(model, given, inventory_.instances, attributes_, companions_.facts);
        return inventory_.finish();
    }

private:
    /// A change whose values are read apart from the rest.
    struct Listed {
        ResourceId resource = none;
        Action action = Action::None;
        Json change{};
        ChangedValues values{};
    };

    void readValues(std::span<Listed> some) const {
        for (Listed& entry : some)
            entry.values = valuesOf(entry.change, entry.action);
    }

    void takeValues() {
        for (Listed& entry : listed_) {
            Change& change = inventory_.plan.changes[entry.resource];
            change.fields = std::move(entry.values.differences);
            if (change.action == Action::Update)
                change.newlyMarked = std::move(entry.values.newlyMarked);
            if (change.destroys())
                noteHazards(inventory_.model.resources[entry.resource].type, entry.change, change);
            inventory_.setFields(entry.resource, std::move(entry.values.before), std::move(entry.values.after));
        }
    }

    Root rootOf(const Configuration& configuration) const {
        const bool isTofu = saved_ ? engine_ == Engine::OpenTofu : usesOpenTofusRegistry(plan_);
        Root root{.command = isTofu ? "tofu" : "terraform"};
        if (saved_)
            root.folder = saved_->source.folder;
        else if (companions_.source)
            root.folder = companions_.source->folder;
        for (const auto& [name, variable] : plan_["variables"].members())
            root.variables.push_back({std::string(name), secrets_.masked(variable["value"].toValue())});
        for (const Module& module : configuration.modules)
            root.modulePaths.push_back(module.path);
        return root;
    }

    void warnIncomplete(std::string message, std::string hint) {
        diagnostics_.push_back(makeWarning(Stage::Graph, Code::IncompleteGraph, std::move(message), std::move(hint)));
    }

    /// Null if none is at hand.
    const std::vector<StateObject>* rawState() const {
        if (saved_)
            return &saved_->objects;
        return companions_.state ? &*companions_.state : nullptr;
    }

    Configuration takeSavedSource() {
        usesSource_ = true;
        inventory_.takeBlockFacts(saved_->source);
        append(inventory_.model.assumptions, saved_->assumptions);
        if (saved_->holdsMore)
            warnIncomplete("the plan defers changes or invokes actions, and the order that they cause is not read",
                           "Open the output of `terraform show -json` with its source.");
        return saved_->source;
    }

    Configuration completeConfiguration(Configuration planned) {
        if (saved_)
            return takeSavedSource();
        inventory_.takeBlockFacts(planned);
        if (!companions_.source || (companions_.sourceIsAGuess && !plan_["configuration"]))
            return planned;
        if (!plan_["configuration"]) {
            usesSource_ = true;
            return *companions_.source;
        }
        Configuration completed = planned;
        const std::vector<std::string> disagreements = completeFromSource(completed, *companions_.source);
        std::vector<std::string>& assumptions = inventory_.model.assumptions;
        if (companions_.sourceIsAGuess && !disagreements.empty()) {
            assumptions.push_back(fmt::format("The .tf files beside the plan are not used: {}.", disagreements[0]));
            return planned;
        }
        if (companions_.sourceIsAGuess)
            assumptions.emplace_back("The .tf files beside the plan match it, and fill in what it leaves out.");
        if (!disagreements.empty())
            warnIncomplete(fmt::format("the source is not the one that was planned: {}", listed(disagreements, 2)),
                           "Check out the revision that the plan was made from.");
        usesSource_ = true;
        return completed;
    }

    /// True if the graph file is of this plan, and so leaves no hole.
    bool consultGraph(const Wiring& wiring, History& history) {
        GraphFindings findings = compareWithGraph(*companions_.graph, inventory_.model, inventory_.plan, wiring);
        inventory_.plan.observedOrder = std::move(findings.order);
        if (!usesSource_ || !wiring.holes().empty())
            history.addMissingLinks(findings.links,
                                    "recorded in the graph file, which does not say how it was written");
        if (!findings.disagreement.empty())
            warnIncomplete("the graph file does not fit the plan: " + findings.disagreement,
                           "Write it with `terraform graph -plan=tfplan`, from the same plan.");
        return findings.disagreement.empty();
    }

    /// A data source in a `check` block is read after every create and update of the whole plan.
    void orderReadsOfChecks(const Wiring& wiring) {
        Model& model = inventory_.model;
        std::vector<NodeId> reads;
        for (const ResourceId id : model.resources.ids()) {
            const Block* block = wiring.blockAt(id)->configured;
            if (inventory_.plan.changes[id].action == Action::Read &&
                (readsOfChecks_.contains(id) || (block && block->isInCheck)))
                reads.push_back(id);
        }
        if (reads.empty())
            return;
        const std::vector<bool> waitsForOne = reachedFrom(model.orderGraph().reversed(), reads);
        const NodeId allIsMade = model.addJunction();
        for (const NodeId read : reads)
            model.links.push_back({.from = read, .to = allIsMade, .use = Link::Use::Order});
        for (const ResourceId id : model.resources.ids())
            if (const Change& change = inventory_.plan.changes[id];
                (change.makesNew() || change.differs()) && !waitsForOne[id])
                model.links.push_back({.from = allIsMade, .to = id, .use = Link::Use::Order});
    }

    void noteWhatIsGuessed(const Wiring& wiring) {
        if (inventory_.plan.observedOrder)
            return settleDestroysAsObserved(inventory_.plan);
        if (!usesSource_ && invokesBeforeAChange(plan_))
            warnIncomplete("the graph may lack links: a plan does not say what an action before a change refers to",
                           "Add the source folder with --source DIR.");
        const std::vector<Change>& changes = inventory_.plan.changes;
        if (!usesSource_ && !companions_.graph && changes.size() > 1)
            inventory_.model.assumptions.emplace_back("A plan leaves out dynamic blocks, connections and lifecycles "
                                                      "without a sign. Any links in those are missing.");
        if (!usesSource_ && companions_.graph)
            inventory_.model.assumptions.emplace_back("A plain graph file links whole blocks, so some instances may "
                                                      "really wait for less. The source or `graph -plan` is exact.");
        if (!rawState())
            warnOfGuessedDestroys(wiring);
    }

    /// Only the state tells whether an object was made with create_before_destroy, which turns its order round.
    void warnOfGuessedDestroys(const Wiring& wiring) {
        std::vector<std::string> names;
        bool trustsTheSource = false;
        for (const ResourceId id : findDestroysBesideMakers(inventory_.plan)) {
            const Resource& resource = inventory_.model.resources[id];
            if (usesSource_ &&
                (wiring.blockAt(id)->configured || isListedAsRemoved(*companions_.source, resource.block)))
                trustsTheSource = true;
            else
                names.push_back(resource.address);
        }
        if (trustsTheSource)
            inventory_.model.assumptions.emplace_back(
                "What is destroyed is taken to have had the create_before_destroy "
                "that the source has now. The saved plan tells for certain.");
        if (names.empty())
            return;
        Diagnostic warning = makeWarning(
            Stage::Graph, Code::IncompleteGraph,
            fmt::format("the order of the destroy of {} is a guess: this form of a plan does not tell whether an old "
                        "object had create_before_destroy",
                        listed(names, 2)),
            "Open the saved plan itself, which tells. Or add the state from before the apply with --from FILE.");
        warning.address = names[0];
        diagnostics_.push_back(std::move(warning));
    }

    void refuse(std::string message) {
        diagnostics_.push_back(
            makeError(Stage::Parse, Code::Syntax, std::move(message),
                      "Write the file again with `terraform show -json`; if it stays, it needs a newer Rehearse."));
    }

    void refuseNesting() {
        if (std::ranges::count(diagnostics_, Code::Limit, &Diagnostic::code) == 0)
            diagnostics_.push_back(makeError(Stage::Parse, Code::Limit,
                                             "modules are nested deeper than the limit of 64",
                                             "Look for a module that calls itself."));
    }

    void readEntry(Json entry) {
        if (entry["mode"].text() == "ephemeral") // It is only opened for a while. Order passes through its block.
            return;
        std::optional<Address> address = Address::parse(entry["address"].text());
        Change change;
        if (!address)
            return refuse("the plan has a change whose address cannot be read: " + quote(entry["address"].text()));
        if (static_cast<std::size_t>(std::ranges::count(address->modulePath, '.')) / 2 >= limits::moduleNesting)
            return refuseNesting();
        readActions(entry["change"]["actions"], change);
        if (!change.unknownAction.empty())
            diagnostics_.push_back(makeWarning(
                Stage::Plan, Code::UnknownAction,
                fmt::format("the plan has an action on {} that Rehearse does not know: {}", address->text,
                            change.unknownAction),
                "It is left out of the rehearsal, so the time and the downtime are not known.", {}, address->text));
        // Old versions list a data source that is merely dropped from the state as deleted.
        if (address->isData && change.action != Action::None)
            change.action = change.action == Action::Destroy ? Action::None : Action::Read;
        const ResourceId id = inventory_.resourceAt(std::move(*address));
        attributes_.resize(inventory_.instances.size());
        inventory_.plan.valuesDigest += digestOfValues(entry);
        if (entry["deposed"].isText()) {
            if (change.action == Action::Destroy)
                inventory_.plan.changes[id].deposed.push_back(
                    {.key = entry["deposed"].string(),
                     .objectId = entry["change"]["before"]["id"].string(),
                     .fields = fieldsOf(entry["change"]["before"], entry["change"]["before_sensitive"], secrets_)});
            return;
        }
        change.cause = causeOf(entry);
        if (entry["action_reason"].text() == "read_because_check_nested")
            readsOfChecks_.insert(id);
        change.movedFrom = entry["previous_address"].string();
        change.isImported = entry["change"]["importing"].isObject();
        change.instantDestroy = change.action == Action::Forget && engine_ == Engine::Terraform;
        listed_.push_back({id, change.action, entry["change"]});
        attributes_[id] = {entry["change"]["before"], entry["change"]["after"]};
        if (change.action == Action::None && attributes_[id].after.isNull())
            attributes_[id].after = attributes_[id].before;
        inventory_.setChange(id, std::move(change));
    }

    ChangedValues valuesOf(Json change, Action action) const {
        if (action != Action::None && action != Action::Forget)
            return valuesOfChange(change, secrets_);
        std::vector<Field> fields = fieldsOf(change["before"], change["before_sensitive"], secrets_);
        if (fields.empty())
            fields = fieldsOf(change["after"], change["after_sensitive"], secrets_);
        return {.before = fields, .after = fields};
    }

    /// The objects of `prior_state` that `resource_changes` leaves out.
    void addUnlistedObjects(const std::vector<StateObject>& objects) {
        for (const StateObject& object : objects) {
            if (!object.deposedKey.empty())
                continue;
            const ResourceId id = inventory_.find(object.address.text);
            if (id == noNode) {
                Resource& resource = inventory_.model.unlisted.emplace_back(object.address.toResource());
                resource.before = Declaration{fieldsOf(object, secrets_)};
                resource.after = resource.before;
                continue;
            }
            std::optional<Declaration>& before = inventory_.model.resources[id].before;
            const bool listsOnlyItsOldCopies = before && before->units() == 0;
            if (listsOnlyItsOldCopies)
                before->fields = fieldsOf(object, secrets_);
        }
    }

    void warnOfHoles(const Wiring& wiring) {
        const Model& model = inventory_.model;
        std::string hint =
            "Add the source folder with --source DIR, or the output of `terraform graph` with --graph FILE.";
        if (usesSource_)
            hint = "A module's source is not on disk. Run `terraform get` in the folder, or add the output of "
                   "`terraform graph` with --graph FILE.";
        if (!plan_["configuration"] && !usesSource_ && model.resourceCount() > 1)
            return warnIncomplete("the graph is incomplete: this plan has no configuration, so no reference is known",
                                  hint);
        std::vector<NodeId> resources(model.resourceCount());
        std::iota(resources.begin(), resources.end(), 0);
        const std::vector<bool> used = reachedFrom(model.orderGraph(), resources);
        std::vector<std::string> names;
        for (const NodeId hole : wiring.holes())
            if (used[hole])
                names.push_back(model.nameOf(hole));
        if (!names.empty() && model.resourceCount() > 1)
            warnIncomplete(fmt::format("the graph may lack links: a plan does not say what {} {} to", listed(names, 2),
                                       names.size() == 1 ? "refers" : "refer"),
                           hint);
    }

    Json plan_;
    const SavedPlan* saved_;
    const Companions& companions_;
    Diagnostics& diagnostics_;
    Engine engine_;
    const Secrets& secrets_;
    Inventory inventory_;
    std::vector<Attributes> attributes_;
    std::vector<Listed> listed_;
    std::set<ResourceId> readsOfChecks_;
    bool usesSource_ = false;
};

} // namespace

bool PlanFile::isDestroyPlan() const {
    if (saved)
        return saved->isDestroyPlan;
    return !holdsResources(root["planned_values"]["root_module"]);
}

std::vector<PlanFile> plansIn(const Input& input, const Unpacking& how, Inputs& inputs, Diagnostics& diagnostics) {
    const std::string& path = inputs.sources()[input.file].path;
    std::vector<PlanFile> plans;
    if (input.reader->format == Format::Plan)
        for (const JsonDocument& document : input.documents)
            plans.push_back({path, document.root()});
    if (input.reader->format == Format::SavedPlan)
        if (const std::shared_ptr<const SavedPlan> saved = unpackSavedPlan(input.file, how, inputs, diagnostics))
            plans.push_back({path, saved->plan.root(), saved});
    return plans;
}

Secrets secretsOfPlans(const std::vector<PlanFile>& plans) {
    Secrets secrets;
    for (const PlanFile& plan : plans) {
        addSecretsOfPlan(plan.root, secrets);
        if (plan.saved)
            plan.saved->addSecretsTo(secrets);
    }
    return secrets;
}

Model readPlan(const PlanFile& plan, const Companions& companions, const Secrets& secrets, Diagnostics& diagnostics) {
    return PlanReader(plan, companions, secrets, diagnostics).read();
}

} // namespace rehearse::terraform
