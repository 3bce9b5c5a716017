#include "engine/readers/terraform/state_reader.h"

#include "engine/readers/terraform/attributes.h"
#include "engine/readers/terraform/history.h"
#include "engine/readers/terraform/inventory.h"
#include "engine/readers/terraform/plan_values.h"

namespace rehearse::terraform {

Model modelOfState(Json state, const std::vector<StateObject>& objects, bool destroy) {
    Secrets secrets;
    addSecretsOfState(state, objects, secrets);
    Inventory inventory;
    for (const StateObject& object : objects) {
        const ResourceId id = inventory.resourceAt(object.address);
        const std::vector<Field> fields = fieldsOf(object, secrets);
        if (object.deposedKey.empty()) {
            inventory.setChange(id, {.action = destroy && !object.address.isData ? Action::Destroy : Action::None,
                                     .createFirst = object.createFirst.value_or(false)});
            inventory.setFields(id, fields, fields);
        } else if (destroy) {
            inventory.plan.changes[id].deposed.push_back({.key = object.deposedKey, .fields = fields});
        }
    }
    const Configuration empty{{Module()}};
    Wiring wiring(inventory.model, empty, inventory.instances, Engine::Terraform, Vertices::PlannedInstances);
    History history(inventory.model, wiring, inventory.instances, objects);
    history.addRecordedLinks(true);
    history.traceLineage(inventory.plan);
    inventory.model.traits.holdsAChange = destroy;
    inventory.model.traits.hasProviderValues = true;
    return inventory.finish();
}

} // namespace rehearse::terraform
