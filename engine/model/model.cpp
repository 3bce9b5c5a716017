#include "engine/model/model.h"

#include "engine/base/containers.h"

namespace rehearse {

bool isOfWholeResource(std::string_view field) {
    return field == "count" || field == "targets" || field == "attached";
}

void Declaration::set(const std::string& name, const Value& value) {
    const auto found = std::ranges::find(fields, name, &Field::name);
    const bool isPresent = found != fields.end();
    if (value.isNull()) {
        if (isPresent)
            fields.erase(found);
    } else if (isPresent) {
        found->value = value;
    } else {
        fields.push_back({name, value});
    }
}

int Declaration::standing() const {
    if (unitStates.empty())
        return static_cast<int>(units());
    return static_cast<int>(std::ranges::count_if(unitStates, &UnitState::stands));
}

bool Declaration::isOutside(std::size_t unit, const std::string& pool) const {
    return unit < unitStates.size() && has(unitStates[unit].outside, pool);
}

const std::vector<Field>& Declaration::fieldsOf(std::size_t unit) const {
    const bool hasOwnFields = unit < unitStates.size() && unitStates[unit].fields;
    if (hasOwnFields)
        return *unitStates[unit].fields;
    return fields;
}

const Value& Declaration::field(std::string_view name) const {
    static const Value absent;
    const auto found = std::ranges::find(fields, name, &Field::name);
    if (found == fields.end())
        return absent;
    return found->value;
}

const std::string& Model::nameOf(NodeId node) const {
    if (isResource(node))
        return resources[ResourceId(node)].address;
    return junctions[node - resourceCount()];
}

const Declaration& Model::asWritten(const Resource& resource) const {
    static const Declaration nothing;
    return traits.fieldsAreWritten ? resource.declaration() : nothing;
}

NodeId Model::addJunction(std::string name) {
    junctions.push_back(std::move(name));
    return nodeCount() - 1;
}

OriginId Model::addOrigin(std::string text, std::optional<SourceRange> where) {
    return origins.add({std::move(text), where});
}

std::vector<std::string> Model::addresses() const {
    std::vector<std::string> all;
    all.reserve(resources.size());
    for (const Resource& resource : resources)
        all.push_back(resource.address);
    return all;
}

Digraph Model::orderGraph() const {
    std::vector<Arc> arcs;
    for (const Link& link : links)
        if (link.orders())
            arcs.push_back({link.from, link.to});
    return {nodeCount(), arcs};
}

const Root& Model::rootOf(const std::string& side) const {
    static const Root unknown;
    const auto found = std::ranges::find(roots, side, &Root::side);
    return found == roots.end() ? unknown : *found;
}

const Besides& besidesOf(const Model& model) {
    static const Besides nothing;
    return model.given ? model.given->besides : nothing;
}

std::string withoutSide(const Resource& resource, const std::string& address) {
    if (resource.side.empty())
        return address;
    return address.substr(std::min(resource.side.size() + 1, address.size()));
}

std::string describePath(const Model& model, const std::vector<ResourceId>& cycle) {
    constexpr std::size_t mostSteps = 40;
    const std::size_t shown = std::min(cycle.size(), mostSteps);
    std::string path;
    for (std::size_t i = 0; i < shown; ++i)
        path += model.nameOf(cycle[i]) + " → ";
    if (shown < cycle.size())
        path += std::to_string(cycle.size() - shown) + " more → ";
    return path + model.nameOf(cycle.front());
}

AddressBook::AddressBook(const std::vector<Resource>& resources) {
    byAddress_.reserve(resources.size());
    for (const ResourceId id : IdRange<ResourceId>(countOf(resources))) {
        const Resource& resource = resources[id];
        byAddress_.emplace(resource.address, id);
        if (resource.block != resource.address)
            instances_[resource.block].push_back(id);
    }
}

ResourceId AddressBook::find(const std::string& address) const {
    const ResourceId* id = lookUp(byAddress_, address);
    if (!id)
        return none;
    return *id;
}

std::vector<ResourceId> AddressBook::findAll(const std::string& address) const {
    const ResourceId id = find(address);
    if (id != none)
        return {id};
    const std::vector<ResourceId>* instances = lookUp(instances_, address);
    if (!instances)
        return {};
    return *instances;
}

} // namespace rehearse
