#include "engine/readers/terraform/state.h"

#include "engine/base/text.h"

namespace rehearse::terraform {
namespace {

/// Before 0.12.14 a dependency was named from inside the object's module, with its keys or `.*`.
void addDependencies(Json list, const Address& owner, bool relative, std::vector<std::string>& into) {
    for (const Json& entry : list.items()) {
        std::string name = relative ? qualified(owner.modulePath, entry.text()) : entry.string();
        if (name.ends_with(".*"))
            name.resize(name.size() - 2);
        const std::optional<Address> keyed =
            name.find_first_of("[0123456789") == std::string::npos ? std::nullopt : Address::parse(name);
        into.push_back(keyed ? keyed->block() : std::move(name));
    }
}

void readShownModule(Json module, std::vector<StateObject>& objects) {
    const std::string prefix = module["address"].string();
    for (const Json& resource : module["resources"].items()) {
        // Format 0.1 leaves the module and the key out of the address.
        std::string text = resource["address"].string();
        text = text.starts_with(prefix) ? text : qualified(prefix, text);
        text += text.ends_with("]") ? "" : spellKey(resource["index"].toValue());
        if (std::optional<Address> address = Address::parse(text)) {
            StateObject object{std::move(*address), resource["deposed_key"].string(), {}, {}, resource["values"]};
            addDependencies(resource["depends_on"], object.address, false, object.dependencies);
            objects.push_back(std::move(object));
        }
    }
    for (const Json& child : module["child_modules"].items())
        readShownModule(child, objects);
}

} // namespace

std::vector<StateObject> readStateObjects(Json state) {
    std::vector<StateObject> objects;
    readShownModule(state["values"]["root_module"], objects);
    return objects;
}

} // namespace rehearse::terraform
