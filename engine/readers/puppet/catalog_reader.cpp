#include "engine/readers/puppet/catalog_reader.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/platform/roles.h"
#include "engine/readers/puppet/catalog.h"
#include "engine/readers/secrets.h"

#include <queue>

namespace rehearse::puppet {
namespace {

using Entry = Catalog::Entry;
using Kind = Catalog::Relation::Kind;

constexpr Traits traits{.schedule = Schedule::Eager,
                        .parallelism = 1,
                        .canReplace = false,
                        .skipsAllAfterFailure = true,
                        .tellsWhatDiffers = false,
                        .tellsWhatServes = false,
                        .holdsAChange = true,
                        .hidesValues = true,
                        .addressesHoldModules = false,
                        .takesCompanions = true,
                        .tool = "Puppet"};

/// The entries as Puppet takes them: of those whose prerequisites are done, the earliest. What a cycle blocks comes
/// last.
std::vector<NodeId> runOrder(const Catalog& catalog) {
    const NodeId count = countOf(catalog.entries);
    const auto start = [](NodeId id) { return 2 * id; };
    const auto end = [&](NodeId id) { return 2 * id + (catalog.entries[id].isContainer ? 1 : 0); };
    std::vector<Arc> arcs;
    for (NodeId id = 0; id < count; ++id) {
        arcs.push_back({start(id), start(id) + 1});
        for (const NodeId container : catalog.entries[id].containers)
            arcs.insert(arcs.end(), {{start(container), start(id)}, {end(id), end(container)}});
    }
    for (const Catalog::Relation& relation : catalog.relations)
        arcs.push_back({end(relation.first), start(relation.then)});
    const Digraph followers(2 * count, arcs);
    std::vector<NodeId> unmet(followers.size());
    for (const Arc arc : arcs)
        ++unmet[arc.to];
    std::priority_queue<NodeId, std::vector<NodeId>, std::greater<>> ready;
    for (NodeId node = 0; node < unmet.size(); ++node)
        if (unmet[node] == 0)
            ready.push(node);
    std::vector<NodeId> order;
    while (!ready.empty()) {
        const NodeId node = ready.top();
        ready.pop();
        if (node % 2 == 0)
            order.push_back(node / 2);
        for (const NodeId follower : followers.next(node))
            if (--unmet[follower] == 0)
                ready.push(follower);
    }
    for (NodeId id = 0; id < count; ++id)
        if (unmet[start(id)] > 0)
            order.push_back(id);
    return order;
}

void collectWrapped(Json value, Secrets& secrets) {
    if (value["__ptype"].text() == "Sensitive")
        secrets.add(value["__pvalue"]);
    for (const Json item : value.items())
        collectWrapped(item, secrets);
    for (const auto& member : value.members())
        collectWrapped(member.second, secrets);
}

Value withoutWrapped(const Value& value) {
    if (const Value* type = value.find("__ptype"); type && type->asText() == "Sensitive")
        return Secrets::maskOf(value.find("__pvalue") ? *value.find("__pvalue") : value);
    if (value.list()) {
        Value::List items = *value.list();
        std::ranges::transform(items, items.begin(), withoutWrapped);
        return Value(std::move(items));
    }
    if (!value.map())
        return value;
    Value::Map entries = *value.map();
    for (auto& entry : entries)
        entry.second = withoutWrapped(entry.second);
    return Value(std::move(entries));
}

bool isOn(Json flag) {
    return flag.isTrue() || flag.text() == "true";
}

class Builder {
public:
    Builder(const Catalog& catalog, bool inSync) : catalog_(catalog), inSync_(inSync), ends_(catalog.entries.size()) {
        for (const Entry& entry : catalog.entries) {
            collectWrapped(entry.json["parameters"], secrets_);
            for (const std::string& name : textsOf(entry.json["sensitive_parameters"]))
                secrets_.add(entry.parameter(name));
        }
    }

    Model build() {
        model_.traits = traits;
        model_.given.emplace();
        model_.assumptions = {inSync_ ? "The machine is taken to be in sync, but for what is marked as drifted."
                                      : "The machine is taken to be fresh; a catalog does not tell what is in sync."};
        for (const NodeId id : runOrder(catalog_))
            if (!catalog_.entries[id].isContainer)
                addResource(id);
        model_.given->lineage.resourceCount = model_.resourceCount();
        addContainers();
        for (const Catalog::Relation& relation : catalog_.relations)
            addRelation(relation);
        return std::move(model_);
    }

private:
    /// Order and events take separate ways through a container, since only order crosses an empty one.
    struct Ends {
        NodeId start = 0;
        NodeId end = 0;
        NodeId eventsIn = 0;
        NodeId eventsOut = 0;
        bool holdsAnEmptyOne = false;
    };

    std::string groupOf(const Entry& entry) const {
        if (entry.containers.empty())
            return {};
        const Entry& container = catalog_.entries[entry.containers[0]];
        if (container.type != "class")
            return container.address;
        std::string name = lowered(container.title);
        if (name == "main")
            return {};
        return name;
    }

    Declaration declarationOf(const Entry& entry) const {
        constexpr std::string_view relations[] = {"before", "require", "notify", "subscribe"};
        const std::vector<std::string> sensitive = textsOf(entry.json["sensitive_parameters"]);
        Declaration declaration;
        for (const auto& [name, written] : entry.json["parameters"].members()) {
            if (has(relations, name))
                continue;
            const Value value = withoutWrapped(written.toValue());
            const bool isSensitive = has(sensitive, name);
            declaration.fields.push_back(
                {std::string(name), isSensitive ? Secrets::maskOf(value) : secrets_.masked(value)});
        }
        return declaration;
    }

    void addResource(NodeId id) {
        const Entry& entry = catalog_.entries[id];
        const NodeId node = model_.resourceCount();
        ends_[id] = {node, node, node, node};
        const Declaration declaration = declarationOf(entry);
        Resource resource{.address = entry.address,
                          .type = entry.json["type"].string(),
                          .name = entry.title,
                          .block = entry.address,
                          .module = groupOf(entry),
                          .before = declaration,
                          .after = declaration};
        const bool isNoop = isOn(entry.parameter("noop"));
        const bool isExec = entry.type == "exec";
        const bool onlyRefreshes = isExec && isOn(entry.parameter("refreshonly"));
        const bool isGuarded = entry.parameter("creates") || entry.parameter("onlyif") || entry.parameter("unless");
        const bool isStarted = isOn(entry.parameter("ensure")) || entry.parameter("ensure").text() == "running";
        resource.alwaysRuns = !isNoop && (entry.type == "notify" || (isExec && !onlyRefreshes && !isGuarded));
        if (isNoop || hasRole(entry.type, Role::IgnoresRefresh))
            resource.refreshes = Refreshes::Never;
        else if (entry.type == "service" && isStarted)
            resource.refreshes = Refreshes::UnlessUpdated;
        Change& change = model_.given->changes.emplace_back();
        if (resource.alwaysRuns || (!inSync_ && !isNoop && !onlyRefreshes && !hasRole(entry.type, Role::HasNoState))) {
            change.action = Action::Update;
            if (resource.alwaysRuns)
                change.cause = Cause::RunsAlways;
            for (const Field& field : declaration.fields)
                change.fields.push_back({field.name, {}, field.value});
        }
        model_.resources.push_back(std::move(resource));
    }

    void addContainers() {
        std::vector<Arc> containment;
        std::vector<bool> hasMembers(ends_.size());
        for (NodeId id = 0; id < ends_.size(); ++id) {
            const Entry& entry = catalog_.entries[id];
            if (entry.isContainer)
                ends_[id] = {model_.addJunction(entry.address), model_.addJunction(entry.address),
                             model_.addJunction(entry.address), model_.addJunction(entry.address)};
            for (const NodeId container : entry.containers) {
                containment.push_back({id, container});
                hasMembers[container] = true;
            }
        }
        for (const Arc arc : containment) {
            const Ends& member = ends_[arc.from];
            const Ends& container = ends_[arc.to];
            const OriginId origin = model_.addOrigin("in " + catalog_.entries[arc.to].address);
            for (const Arc link : {Arc{member.start, container.start},
                                   {container.end, member.end},
                                   {member.eventsIn, container.eventsIn},
                                   {container.eventsOut, member.eventsOut}})
                model_.links.push_back({link.from, link.to, EdgeKind::Implicit, origin});
        }
        std::vector<NodeId> empty;
        for (NodeId id = 0; id < ends_.size(); ++id)
            if (catalog_.entries[id].isContainer && !hasMembers[id]) {
                empty.push_back(id);
                model_.links.push_back({ends_[id].end, ends_[id].start});
            }
        const std::vector<bool> holds = reachedFrom({countOf(ends_), containment}, empty);
        for (NodeId id = 0; id < ends_.size(); ++id)
            ends_[id].holdsAnEmptyOne = holds[id] || (catalog_.entries[id].isContainer && !hasMembers[id]);
    }

    void addRelation(const Catalog::Relation& relation) {
        const Ends& first = ends_[relation.first];
        const Ends& then = ends_[relation.then];
        const OriginId origin = model_.addOrigin(relation.why);
        if (relation.kind == Kind::Notifies)
            model_.links.push_back({then.eventsIn, first.eventsOut, EdgeKind::Notify, origin});
        if (relation.kind != Kind::Notifies || first.holdsAnEmptyOne || then.holdsAnEmptyOne)
            model_.links.push_back({then.start, first.end,
                                    relation.kind == Kind::Automatic ? EdgeKind::Implicit : EdgeKind::Explicit,
                                    origin});
    }

    const Catalog& catalog_;
    bool inSync_;
    std::vector<Ends> ends_;
    Secrets secrets_;
    Model model_;
};

/// Old versions and Puppet Server wrap the catalog.
Json bodyOfCatalog(Json root) {
    if (root["catalog"].isObject())
        return root["catalog"];
    return root["document_type"] ? root["data"] : root;
}

} // namespace

bool isCatalog(Json root) {
    const Json body = bodyOfCatalog(root);
    if (!listIn(body, "resources").isArray() || !(listIn(body, "edges").isArray() || body["catalog_uuid"]))
        return false;
    const std::vector<Json> resources = listIn(body, "resources").items();
    return body["classes"] || resources.empty() || resources[0]["title"];
}

Contents read(const Reading& reading) {
    Catalog catalog = readCatalog(bodyOfCatalog(reading.files[0].documents[0].root()), reading.diagnostics);
    addAutomaticRelations(catalog, reading.diagnostics);
    return {Builder(catalog, reading.options.inSync).build()};
}

} // namespace rehearse::puppet
