#include "engine/readers/record/declarations.h"

#include "engine/base/containers.h"

namespace rehearse::record {

bool steers(std::string_view field) {
    constexpr std::string_view names[] = {"linked", "depends_on", "before", "notify", "subscribe", "standalone"};
    return has(names, field);
}

ResourceId Declarations::findResource(const std::string& address) const {
    const ResourceId* id = lookUp(resourceAt, address);
    if (!id)
        return none;
    return *id;
}

FieldId Owner::findField(std::string_view field) const {
    const FieldId* id = lookUp(fieldAt, field);
    if (!id)
        return none;
    return *id;
}

std::vector<std::string> Declarations::fieldNames(const Owner& owner) const {
    std::vector<std::string> names;
    names.reserve(owner.fields.size());
    for (const FieldId id : owner.fields)
        names.push_back(fields[id].name());
    return names;
}

bool Declarations::isSynthetic(const FieldSlot& field) const {
    return field.isOfResource() && resources[field.resource].isSynthetic();
}

} // namespace rehearse::record
