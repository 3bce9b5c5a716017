#include "engine/readers/terraform/plan_values.h"

#include "engine/base/containers.h"
#include "engine/base/digest.h"
#include "engine/base/text.h"
#include "engine/platform/roles.h"
#include "engine/readers/terraform/attributes.h"

namespace rehearse::terraform {
namespace {

void addFromChange(Json change, Secrets& secrets) {
    secrets.addMarked(change["before"], change["before_sensitive"]);
    secrets.addMarked(change["after"], change["after_sensitive"]);
}

void addFromModuleValues(Json module, Secrets& secrets) {
    for (const Json& resource : module["resources"].items())
        secrets.addMarked(resource["values"], resource["sensitive_values"]);
    for (const Json& child : module["child_modules"].items())
        addFromModuleValues(child, secrets);
}

void addFromOutputs(Json outputs, Secrets& secrets) {
    for (const auto& [name, output] : outputs.members())
        secrets.addMarked(output["value"], output["sensitive"]);
}

void addFromValues(Json values, Secrets& secrets) {
    addFromOutputs(values["outputs"], secrets);
    addFromModuleValues(values["root_module"], secrets);
}

/// `given` holds the values of the module's variables under the key `wrapper`.
void addFromVariables(Json module, Json given, std::string_view wrapper, Secrets& secrets) {
    for (const auto& [name, variable] : module["variables"].members())
        if (variable["sensitive"].isTrue()) {
            secrets.add(variable["default"]);
            secrets.add(given[name][wrapper]);
        }
    for (const auto& [name, output] : module["outputs"].members())
        secrets.addMarked(output["expression"]["constant_value"], output["sensitive"]);
    for (const auto& [name, call] : module["module_calls"].members())
        addFromVariables(call["module"], call["expressions"], "constant_value", secrets);
}

} // namespace

void addSecretsOfPlan(Json plan, Secrets& secrets) {
    for (const std::string_view list : {"resource_changes", "resource_drift"})
        for (const Json& entry : plan[list].items())
            addFromChange(entry["change"], secrets);
    for (const auto& [name, change] : plan["output_changes"].members())
        addFromChange(change, secrets);
    addFromValues(plan["planned_values"], secrets);
    addFromValues(plan["prior_state"]["values"], secrets);
    addFromVariables(plan["configuration"]["root_module"], plan["variables"], "value", secrets);
}

void addSecretsOfState(Json state, const std::vector<StateObject>& objects, Secrets& secrets) {
    addFromValues(state["values"], secrets);
    addFromOutputs(state["outputs"], secrets);
    for (const Json module : state["modules"].items())
        addFromOutputs(module["outputs"], secrets);
    for (const StateObject& object : objects)
        for (const Json path : object.sensitivePaths.items())
            secrets.add(attributeAt(object.attributes, path));
}

std::uint64_t digestOfValues(Json entry) {
    Digest digest;
    digest.add(entry["address"].text());
    digest.add(entry["change"]["before"].digest());
    digest.add(entry["change"]["after"].digest());
    return digest.value();
}

void noteHazards(std::string_view type, Json values, Change& change) {
    const Json before = values["before"];
    for (const std::string& field : fieldsInRole(type, Role::TakesBackup))
        if (!before[field].text().empty())
            change.backup = Backup::Taken;
    for (const std::string& field : fieldsInRole(type, Role::SkipsBackup))
        if (before[field].isTrue())
            change.backup = Backup::Skipped;

    // Under another parent, the same name is free.
    for (const FieldChange& field : change.fields)
        if (field.forcesReplacement() && matchesAny(fieldsInRole(type, Role::Parent), field.name))
            return;
    for (const std::string& field : fieldsInRole(type, Role::Name)) {
        const std::string_view name = before[field].text();
        if (change.keptName.empty() && !name.empty() && name == values["after"][field].text())
            change.keptName = field;
    }
}

} // namespace rehearse::terraform
