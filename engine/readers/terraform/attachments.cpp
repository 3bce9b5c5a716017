#include "engine/readers/terraform/attachments.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/graph/graph.h"
#include "engine/graph/hubs.h"
#include "engine/platform/attachments.h"
#include "engine/platform/roles.h"

namespace rehearse::terraform {
namespace {

/// `["a"]` of `module.x["a"]`. Of a key that holds a bracket itself, only the end.
std::string_view lastKeyOf(std::string_view address) {
    return address.substr(std::min(address.rfind('['), address.size()));
}

/// What an attachment may join, of what it waits for.
struct Joinable {
    /// In order.
    std::vector<ResourceId> all{};
    std::multimap<std::string_view, ResourceId> byLastKey{};
};

/// Finds what an attachment joins. Its references narrow that down to blocks;
/// values and keys pick the instance.
class Matcher {
public:
    Matcher(const Model& model, const std::vector<Instance>& instances, const std::vector<Attributes>& attributes)
        : model_(model), instances_(instances), attributes_(attributes) {
        Diagnostics ignored;
        edges_ = analyse(model, ignored).edges;
        for (const ResourceId id : IdRange<ResourceId>(countOf(attributes)))
            for (const Json& side : {attributes[id].before, attributes[id].after})
                for (const std::string& name : fieldsInRole(model.resources[id].type, Role::Handle))
                    if (!side[name].text().empty() && !model.resources[id].isData)
                        named_.emplace(lowered(side[name].text()), id);
    }

    /// `none` if the input does not tell.
    ResourceId targetOf(ResourceId source, std::string_view field, const std::vector<std::string>& types) {
        if (const ResourceId planned = byValue(attributes_[source].after[field], types); planned != none)
            return planned;
        const Joinable direct = findJoinable(edges_.directNeedsOf(source), types);
        const Joinable& shared = joinableBehindHubs(source, types);

        const ResourceId former = byValue(attributes_[source].before[field], types);
        const bool hasNoCandidate = direct.all.empty() && shared.all.empty();
        const bool isCandidate = has(direct.all, former) || std::ranges::binary_search(shared.all, former);
        if (former != none && (hasNoCandidate || isCandidate || !model_.resources[source].after))
            return former;

        std::vector<ResourceId> found = direct.all;
        append(found, std::span(shared.all).first(std::min<std::size_t>(shared.all.size(), 2)));
        sortUnique(found);
        if (found.size() > 1) {
            found = withKeyOf(source, direct);
            append(found, withKeyOf(source, shared));
            sortUnique(found);
        }
        return found.size() == 1 ? found[0] : none;
    }

    /// The machine that a network interface belongs to.
    ResourceId carrierOf(ResourceId interface, std::string_view field, const std::vector<std::string>& types) {
        const auto [carriers, isNew] = carriers_.try_emplace(model_.resources[interface].type);
        if (isNew)
            for (const ResourceId id : model_.resources.ids())
                if (matchesAny(types, model_.resources[id].type) && !model_.resources[id].isData)
                    carriers->second.emplace(targetOf(id, field, {carriers->first}), id);
        const ResourceId* carrier = lookUp(carriers->second, interface);
        return carrier && *carrier != interface ? *carrier : interface;
    }

    /// The resource of one of these types that has this id, ARN or name.
    ResourceId byValue(Json value, const std::vector<std::string>& types) const {
        const auto [first, last] = named_.equal_range(
            lowered(value.isArray() && !value.items().empty() ? value.items()[0].text() : value.text()));
        const auto found = std::find_if(
            first, last, [&](const auto& entry) { return matchesAny(types, model_.resources[entry.second].type); });
        return found == last ? none : found->second;
    }

private:
    /// What follows its name: `[0]`.
    std::string_view writtenKeyOf(ResourceId id) const {
        return std::string_view(model_.resources[id].name).substr(instances_[id].address.name.size());
    }

    Joinable findJoinable(std::span<const Neighbour> needs, const std::vector<std::string>& types) const {
        Joinable joinable;
        for (const Neighbour need : needs) {
            const ResourceId id(need.node);
            const Resource& other = model_.resources[id];
            if (need.kinds == EdgeKind::Explicit || other.isData || !matchesAny(types, other.type))
                continue;
            joinable.all.push_back(id);
            joinable.byLastKey.emplace(lastKeyOf(other.name), id);
            joinable.byLastKey.emplace(lastKeyOf(instances_[id].address.moduleInstance), id);
        }
        return joinable;
    }

    const Joinable& joinableBehindHubs(ResourceId source, const std::vector<std::string>& types) {
        const auto sumUp = [this, types](const std::vector<Neighbour>& needs) { return findJoinable(needs, types); };
        return behindHubs_.try_emplace(types, edges_, sumUp).first->second.of(source);
    }

    /// Those that have its key, or whose module has.
    std::vector<ResourceId> withKeyOf(ResourceId source, const Joinable& joinable) const {
        const Address& own = instances_[source].address;
        std::vector<ResourceId> alike;
        if (own.key.empty())
            return alike;
        for (auto [entry, end] = joinable.byLastKey.equal_range(lastKeyOf(writtenKeyOf(source))); entry != end;
             ++entry) {
            const Address& other = instances_[entry->second].address;
            if (other.key == own.key || other.moduleInstance.ends_with(writtenKeyOf(source)))
                alike.push_back(entry->second);
        }
        return alike;
    }

    const Model& model_;
    const std::vector<Instance>& instances_;
    const std::vector<Attributes>& attributes_;
    EdgeIndex edges_;
    /// By the types that are looked for.
    std::map<std::vector<std::string>, HubSummaries<Joinable>> behindHubs_;
    std::multimap<std::string, ResourceId> named_;
    /// By the type of what they use, and then by that resource.
    std::map<std::string, std::map<ResourceId, ResourceId>> carriers_;
};

/// Sorts the attachments into a pool for each group.
class PoolMaker {
public:
    PoolMaker(const Model& model, const GivenPlan& plan, const std::vector<Instance>& instances,
              const std::vector<Attributes>& attributes)
        : model_(model), plan_(plan), attributes_(attributes), matcher_(model, instances, attributes) {}

    void add(ResourceId attachment, const AttachmentType& type) {
        Pool::Member member{.resource = memberOf(attachment, type), .attachment = attachment};
        const ResourceId group = matcher_.targetOf(attachment, type.group.field, type.group.types);
        const Json formerValue = attributes_[attachment].before[type.group.field];
        const Json plannedValue = attributes_[attachment].after[type.group.field];

        const bool changesGroup =
            formerValue.isText() && plannedValue.isText() && formerValue.text() != plannedValue.text();
        if (changesGroup) {
            const ResourceId former = matcher_.byValue(formerValue, type.group.types);
            poolFor(attachment, former, formerValue).members.push_back({member.resource, attachment, true, false});
            member.before = false;
        }
        poolFor(attachment, group, plannedValue.isText() ? plannedValue : formerValue).members.push_back(member);
    }

    std::map<std::string, Pool> take() { return std::move(pools_); }

private:
    /// An attachment that moves over to something new was serving before that existed.
    bool movesOverTo(ResourceId attachment, ResourceId other) const {
        return plan_.changes[other].action == Action::Create && plan_.changes[attachment].action != Action::Create;
    }

    /// The attachment itself, where the input does not tell.
    ResourceId memberOf(ResourceId attachment, const AttachmentType& type) {
        ResourceId member = matcher_.targetOf(attachment, type.member.field, type.member.types);
        if (member == none)
            return attachment;
        if (!type.carrier.types.empty() && !matchesAny(type.carrier.types, model_.resources[member].type))
            member = matcher_.carrierOf(member, type.carrier.field, type.carrier.types);
        return movesOverTo(attachment, member) ? attachment : member;
    }

    /// A group that the plan does not hold is told by its value, and named after its first attachment.
    std::string nameOfOutsideGroup(ResourceId attachment, Json value) {
        const Resource& resource = model_.resources[attachment];
        if (value.text().empty())
            return resource.block;
        if (const std::string* known = lookUp(outsideGroups_, value.string()))
            return *known;
        std::string name = pools_.contains(resource.block) ? resource.address : resource.block;
        if (pools_.contains(name))
            name += " (its new group)";
        return outsideGroups_[value.string()] = name;
    }

    Pool& poolFor(ResourceId attachment, ResourceId group, Json value) {
        const std::string name = group == none ? nameOfOutsideGroup(attachment, value) : model_.nameOf(group);
        Pool& pool = pools_.try_emplace(name, Pool{name, Pool::Kind::Attachments, group}).first->second;
        if (group == none || movesOverTo(attachment, group))
            pool.owner = none;
        return pool;
    }

    const Model& model_;
    const GivenPlan& plan_;
    const std::vector<Attributes>& attributes_;
    Matcher matcher_;
    std::map<std::string, Pool> pools_;
    std::map<std::string, std::string> outsideGroups_;
};

} // namespace

void addAttachmentPools(Model& model, const GivenPlan& plan, const std::vector<Instance>& instances,
                        const std::vector<Attributes>& attributes, const Facts* facts) {
    const auto isAttached = [&](const Resource& resource) {
        return resource.before && findAttachmentType(resource.type, facts);
    };
    // Where nothing exists yet, there is no capacity to lose.
    if (std::ranges::none_of(model.resources, isAttached))
        return;

    PoolMaker maker(model, plan, instances, attributes);
    for (const ResourceId id : model.resources.ids()) {
        const std::optional<AttachmentType> type = findAttachmentType(model.resources[id].type, facts);
        if (type && !model.resources[id].isData)
            maker.add(id, *type);
    }
    for (auto& [name, pool] : maker.take()) {
        std::ranges::stable_sort(pool.members, {}, &Pool::Member::resource);
        model.pools.push_back(std::move(pool));
    }
}

} // namespace rehearse::terraform
