#include "engine/readers/terraform/state_reader.h"

#include "engine/readers/terraform/history.h"
#include "engine/readers/terraform/inventory.h"

namespace rehearse::terraform {

Model modelOfState(const std::vector<StateObject>& objects, bool destroy) {
    Inventory inventory;
    for (const StateObject& object : objects) {
        const NodeId id = inventory.resourceAt(object.address);
        if (object.deposedKey.empty())
            inventory.setChange(id, {.action = destroy && !object.address.isData ? Action::Destroy : Action::None,
                                     .createFirst = object.createFirst.value_or(false)});
        else if (destroy)
            inventory.plan.changes[id].deposed.push_back({object.deposedKey});
    }
    const Configuration none{{Module()}};
    Wiring wiring(inventory.model, none, inventory.instances, Engine::Terraform, false);
    History history(inventory.model, wiring, inventory.instances, objects);
    history.addRecordedLinks(true);
    history.traceLineage(inventory.plan);
    return inventory.finish();
}

} // namespace rehearse::terraform
