#include "engine/readers/terraform/plan_reader.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/readers/terraform/history.h"
#include "engine/readers/terraform/plan_values.h"

#include <fmt/core.h>
#include <numeric>

namespace rehearse::terraform {
namespace {

/// Terraform writes `applyable` and `complete`; OpenTofu, and the Terraform that it was forked from, do not.
Engine engineOf(Json plan) {
    for (const auto& [key, provider] : plan["configuration"]["provider_config"].members())
        if (provider["full_name"].text().starts_with("registry.opentofu.org/"))
            return Engine::OpenTofu;
    return plan["applyable"] || plan["complete"] ? Engine::Terraform : Engine::OpenTofu;
}

std::string reasonOf(Json entry) {
    static const std::map<std::string_view, std::string_view> texts{
        {"replace_because_tainted", "it is tainted"},
        {"replace_by_request", "its replacement was asked for"},
        {"replace_by_triggers", "replace_triggered_by names something that changes"},
        {"delete_because_no_resource_config", "its block is gone"},
        {"delete_because_no_module", "its module is gone"},
        {"delete_because_wrong_repetition", "its block changed between count, for_each and neither"},
        {"delete_because_count_index", "its index is beyond the count"},
        {"delete_because_each_key", "its key left for_each"},
        {"delete_because_no_move_target", "it was moved to an address with no block"},
        {"read_because_config_unknown", "its arguments are known only during the apply"},
        {"read_because_dependency_pending", "something that it depends on changes"}};
    std::vector<std::string> reasons;
    if (const std::string_view* text = lookUp(texts, entry["action_reason"].text()))
        reasons.emplace_back(*text);
    if (entry["previous_address"].isText())
        reasons.push_back("moved from " + entry["previous_address"].string());
    if (entry["change"]["importing"].isObject())
        reasons.emplace_back("imported");
    return join(reasons, "; ");
}

/// False for actions that this release does not know.
bool readActions(Json list, Change& change) {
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
    change.action = action ? *action : Action::None;
    change.createFirst = change.action == Action::Replace && actions[0] == "create";
    return action != nullptr;
}

class PlanReader {
public:
    PlanReader(Json plan, Diagnostics& diagnostics)
        : plan_(plan), diagnostics_(diagnostics), engine_(engineOf(plan)), secrets_(secretsOfPlan(plan)) {}

    Model read() {
        for (const Json& entry : plan_["resource_changes"].items())
            readEntry(entry);
        given_.errored = plan_["errored"].isTrue();

        const Configuration configuration = configurationOfPlan(plan_["configuration"]);
        Wiring wiring(model_, configuration, instances_, engine_, false);
        const std::vector<StateObject> objects = readStateObjects(plan_["prior_state"]);
        History history(model_, wiring, instances_, objects);
        history.addRecordedLinks(true);
        warnOfHoles(wiring);
        history.traceLineage(given_);
        history.settleCreateFirst(given_, nullptr, false);
        if (engine_ == Engine::OpenTofu)
            wiring.pruneUnused();
        model_.given = std::move(given_);
        return std::move(model_);
    }

private:
    void readEntry(Json entry) {
        std::optional<Address> address = Address::parse(entry["address"].text());
        Change change;
        if (!address || !readActions(entry["change"]["actions"], change)) {
            diagnostics_.push_back(
                makeError(Stage::Parse, "syntax",
                          address ? fmt::format("the plan has an action on {} that Rehearse does not know: {}",
                                                address->text, entry["change"]["actions"].toValue().display())
                                  : fmt::format("the plan has a change whose address cannot be read: {}",
                                                quote(entry["address"].text())),
                          "Write the file again with `terraform show -json`; if it stays, it needs a newer Rehearse."));
            return;
        }
        // Old versions list a data source that is merely dropped from the state as deleted.
        if (address->isData && change.action != Action::None)
            change.action = change.action == Action::Destroy ? Action::None : Action::Read;
        const NodeId id = resourceAt(std::move(*address));
        if (entry["deposed"].isText()) {
            if (change.action == Action::Destroy)
                given_.changes[id].deposed.push_back({entry["deposed"].string()});
            return;
        }
        change.reason = reasonOf(entry);
        change.instantDestroy = change.action == Action::Forget && engine_ == Engine::Terraform;
        change.deposed = std::move(given_.changes[id].deposed);
        if (change.action != Action::None && change.action != Action::Forget)
            change.fields = changedFields(entry["change"], secrets_);

        const bool leaves = change.action == Action::Destroy || change.action == Action::Forget;
        instances_[id].role = leaves                          ? Instance::Role::Leaving
                              : change.action == Action::None ? Instance::Role::Unchanged
                                                              : Instance::Role::Maker;
        Resource& resource = model_.resources[id];
        resource.before = change.action == Action::Create || change.action == Action::Read
                              ? std::nullopt
                              : std::optional(Declaration());
        resource.after = leaves ? std::nullopt : std::optional(Declaration());
        given_.changes[id] = std::move(change);
    }

    /// Until its own entry is read, a resource is only what a deposed object needs: something with no units.
    NodeId resourceAt(Address address) {
        const auto [entry, isNew] = ids_.emplace(address.text, model_.resourceCount());
        if (isNew) {
            model_.resources.push_back(address.toResource());
            model_.resources.back().before = Declaration{.count = 0};
            instances_.push_back({std::move(address), Instance::Role::Leaving});
            given_.changes.emplace_back();
        }
        return entry->second;
    }

    void warnOfHoles(const Wiring& wiring) {
        const std::string hint = "Some operations may really wait longer than is shown.";
        if (!plan_["configuration"] && model_.resourceCount() > 1)
            return diagnostics_.push_back(
                makeWarning(Stage::Graph, "incomplete-graph",
                            "the graph is incomplete: this plan has no configuration, so no reference is known", hint));
        std::vector<NodeId> resources(model_.resourceCount());
        std::iota(resources.begin(), resources.end(), 0);
        const std::vector<bool> used = reachedFrom(model_.orderGraph(), resources);
        std::vector<std::string> names;
        for (const NodeId hole : wiring.holes())
            if (used[hole])
                names.push_back(model_.nameOf(hole));
        if (!names.empty() && model_.resourceCount() > 1)
            diagnostics_.push_back(
                makeWarning(Stage::Graph, "incomplete-graph",
                            fmt::format("the graph may lack links: a plan does not say what {} {} to", listed(names, 2),
                                        names.size() == 1 ? "refers" : "refer"),
                            hint));
    }

    Json plan_;
    Diagnostics& diagnostics_;
    Engine engine_;
    Secrets secrets_;
    Model model_{.traits = traits};
    GivenPlan given_;
    std::vector<Instance> instances_;
    std::unordered_map<std::string, NodeId> ids_;
};

} // namespace

Model readPlan(Json plan, Diagnostics& diagnostics) {
    return PlanReader(plan, diagnostics).read();
}

} // namespace rehearse::terraform
