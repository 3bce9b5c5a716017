#include "engine/readers/terraform/plan_besides.h"
#include "engine/base/text.h"
#include "engine/readers/terraform/attributes.h"
#include <fmt/format.h>

namespace rehearse::terraform {
namespace {

std::string_view firstActionOf(Json change) {
    const std::vector<Json> actions = change["actions"].items();
    return actions.empty() ? "no-op" : actions[0].text();
}

Besides::Output readOutput(std::string_view name, Json change, const Secrets& secrets) {
    Besides::Output output{.change = {std::string(name)}};
    if (firstActionOf(change) == "create")
        output.action = Action::Create;
    if (firstActionOf(change) == "delete")
        output.action = Action::Destroy;
    output.change.before = secrets.masked(change["before"].toValue(), change["before_sensitive"]);
    output.change.after =
        secrets.masked(plannedValue(change["after"], change["after_unknown"]), change["after_sensitive"]);
    return output;
}

Besides::Drift readDrift(Json entry, const Secrets& secrets) {
    Besides::Drift drift{entry["address"].string(), firstActionOf(entry["change"]) == "delete"};
    if (!drift.isGone)
        for (const FieldChange& field : valuesOfChange(entry["change"], secrets).differences)
            drift.fields.push_back(field.name);
    return drift;
}

} // namespace

Besides readBesides(Json plan, const Secrets& secrets) {
    Besides besides;
    for (const auto& [name, change] : plan["output_changes"].members())
        if (firstActionOf(change) != "no-op")
            besides.outputs.push_back(readOutput(name, change, secrets));
    for (const Json entry : plan["action_invocations"].items())
        besides.invocations.push_back(
            {entry["address"].string(), entry["lifecycle_action_trigger"]["triggering_resource_address"].string()});
    for (const Json entry : plan["resource_drift"].items())
        if (firstActionOf(entry["change"]) != "no-op")
            besides.drift.push_back(readDrift(entry, secrets));
    return besides;
}

void warnOfFailedChecks(Json plan, Diagnostics& diagnostics) {
    for (const Json check : plan["checks"].items())
        if (check["status"].text() == "fail")
            diagnostics.push_back(makeWarning(
                Stage::Plan, Code::CheckFailed,
                fmt::format("a condition of {} fails", check["address"]["to_display"].text()), "`plan` printed why."));
}

void warnIfPartial(Json plan, const Model& model, Diagnostics& diagnostics) {
    const auto leftOut = static_cast<std::size_t>(std::ranges::count(model.unlisted, false, &Resource::isData));
    const bool listsNothing = plan["resource_changes"].items().empty();
    const bool onlyRefreshes = listsNothing && (plan["complete"].isTrue() || !plan["resource_drift"].items().empty());
    const bool isPartial = (plan["complete"] && !plan["complete"].isTrue()) || leftOut > 0;
    if (!isPartial || onlyRefreshes || plan["errored"].isTrue())
        return;
    std::string message = "this plan is only a part of the change";
    if (leftOut > 0)
        message += fmt::format(": it leaves out {} of the state", counted(leftOut, "object"));
    diagnostics.push_back(
        makeWarning(Stage::Plan, Code::PartialPlan, std::move(message),
                    "That comes of -target, -exclude or -refresh-only. Plan without to see the rest."));
}

bool invokesBeforeAChange(Json plan) {
    return std::ranges::any_of(plan["action_invocations"].items(), [](Json entry) {
        return entry["lifecycle_action_trigger"]["action_trigger_event"].text().starts_with("Before");
    });
}

} // namespace rehearse::terraform
