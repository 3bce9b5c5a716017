#include "engine/readers/terraform/wiring.h"

#include "engine/base/containers.h"

namespace rehearse::terraform {

using Use = Link::Use;

Wiring::Wiring(Model& model, const Configuration& configuration, const std::vector<Instance>& instances, Engine engine,
               Vertices vertices)
    : model_(model), configuration_(configuration), instances_(instances), engine_(engine),
      blocksAreVertices_(vertices == Vertices::BlocksOfSource), isPlanned_(vertices == Vertices::PlannedInstances) {
    declareNodes();
    for (NodeId module = 0; module < configuration.modules.size(); ++module)
        wireModule(module);
    for (NodeId id = 0; id < providers_.size(); ++id)
        wireAll({providers_[id]}, configuration.providers[id].module, configuration.providers[id].references);
}

const Wiring::BlockNode* Wiring::findBlock(std::string_view address) const {
    const BlockNode* const* block = lookUp(blockNamed_, address);
    return block ? *block : nullptr;
}

void Wiring::declareNodes() {
    for (const ResourceId id : model_.resources.ids()) {
        BlockNode& block = blocks_[model_.resources[id].block];
        block.modulePath = instances_[id].address.modulePath;
        block.instances.push_back(id);
    }
    for (const Module& module : configuration_.modules) {
        ModuleNodes nodes;
        const BlockNode* standIn = lookUp(blocks_, module.path);
        if (standIn && module.isMissing && !isPlanned_) {
            nodes.start = standIn->instances[0];
            nodes.end = nodes.start;
        } else {
            nodes.start = model_.addJunction();
            nodes.end = model_.addJunction();
        }
        if (module.isMissing)
            holes_.push_back(nodes.end);
        const auto declare = [&](const std::map<std::string, References>& values, std::string_view prefix, auto& into) {
            for (const auto& [name, references] : values)
                into.emplace(name, model_.addJunction(qualified(module.path, std::string(prefix) + name)));
        };
        declare(module.locals, "local.", nodes.locals);
        declare(module.variables, "var.", nodes.variables);
        declare(module.outputs, "output.", nodes.outputs);
        modules_.push_back(std::move(nodes));
        for (const Block& block : module.blocks) {
            BlockNode& entry = blocks_[qualified(module.path, block.address)];
            entry.configured = &block;
            entry.modulePath = module.path;
        }
    }
    blockNamed_.reserve(blocks_.size());
    for (auto& [address, block] : blocks_) {
        blockNamed_.emplace(address, &block);
        if (blocksAreVertices_ && !block.instances.empty())
            block.node = block.instances[0];
        else
            block.node = model_.addJunction(address);
        blockAt_.resize(model_.nodeCount());
        groups_.resize(model_.nodeCount());
        blockAt_[block.node] = &block;
        for (const ResourceId id : block.instances) {
            blockAt_[id] = &block;
            groups_[block.node].byModuleInstance[instances_[id].address.moduleInstance].push_back(id);
        }
    }
    for (const Provider& provider : configuration_.providers)
        providers_.push_back(provider.references.empty() ? noNode : model_.addJunction("provider " + provider.name));
}

void Wiring::link(Source source, NodeId to, EdgeKind kind, OriginId origin, Use use) {
    if (to == noNode || (source.use != Use::DrawAndOrder && use != Use::DrawAndOrder && source.use != use))
        return;
    model_.links.push_back({source.node, to, kind, origin, use == Use::DrawAndOrder ? source.use : use});
}

void Wiring::wireModule(NodeId id) {
    const Module& module = configuration_.modules[id];
    const ModuleNodes& nodes = modules_[id];
    const bool isRoot = module.parent == noNode;
    if (!isRoot) {
        link({nodes.start}, modules_[module.parent].start);
        wireAll({nodes.start}, module.parent, module.callReferences);
        link({modules_[module.parent].end}, nodes.end);
        if (nodes.end != nodes.start)
            link({nodes.end}, nodes.start);
    }
    const auto wireValues = [&](const std::map<std::string, References>& values, const auto& nodeOf) {
        for (const auto& [name, references] : values) {
            const NodeId node = nodeOf.at(name);
            if (!isRoot) {
                link({node}, nodes.start);
                link({nodes.end}, node);
            }
            wireAll({node}, id, references);
        }
    };
    wireValues(module.locals, nodes.locals);
    wireValues(module.variables, nodes.variables);
    wireValues(module.outputs, nodes.outputs);
    for (const auto& [name, references] : module.arguments) {
        const NodeId* variable = lookUp(nodes.variables, name);
        wireAll({variable ? *variable : nodes.end}, module.parent, references);
    }
    for (const Block& block : module.blocks)
        wireBlock(id, block);
}

void Wiring::wireBlock(NodeId module, const Block& configured) {
    const BlockNode& block = blocks_.at(qualified(configuration_.modules[module].path, configured.address));
    const bool isInRoot = module == 0;
    const auto wireSource = [&](Source source) {
        if (!isInRoot)
            link(source, modules_[module].start);
        if (configured.provider != noNode)
            link(source, providers_[configured.provider]);
        wireAll(source, module, configured.references);
    };
    wireSource({block.node});
    const auto holdUpModuleEnd = [&](NodeId node, Use use) {
        if (!isInRoot)
            link({modules_[module].end}, node, EdgeKind::Implicit, none, use);
    };
    // The instances are drawn in place of their block's node, which would only add what follows by transitivity.
    const bool standsBehind = !blocksAreVertices_ && !block.instances.empty();
    holdUpModuleEnd(block.node, standsBehind ? Use::Order : Use::DrawAndOrder);
    if (!standsBehind)
        return;
    for (const ResourceId id : block.instances) {
        const Instance& instance = instances_[id];
        const Source source{id, &instance.address.moduleInstance,
                            instance.role == Instance::Role::Leaving ? Use::Draw : Use::DrawAndOrder};
        wireSource(source);
        if (engine_ == Engine::Terraform || instance.address.moduleInstance == instance.address.modulePath)
            link(source, block.node, EdgeKind::Implicit, none, Use::Order);
        holdUpModuleEnd(id, instance.role == Instance::Role::Maker ? Use::DrawAndOrder : Use::Draw);
    }
}

void Wiring::wireAll(Source source, NodeId module, const References& references) {
    for (const Reference& reference : references)
        wire(source, module, reference);
}

void Wiring::wire(Source source, NodeId module, const Reference& reference) {
    const EdgeKind kind = reference.isDependsOn() ? EdgeKind::Explicit : EdgeKind::Implicit;
    const auto [known, isNew] = origins_.emplace(&reference, countOf(model_.origins));
    if (isNew)
        model_.origins.push_back(reference.origin);
    const OriginId origin = known->second;
    const std::string& path = configuration_.modules[module].path;

    if (reference.kind == Reference::Kind::Resource) {
        const BlockNode* block = findBlock(qualified(path, reference.name));
        // Provisioners and conditions may name their own block. Elsewhere that is a cycle, and no plan is made.
        const bool mayNameItself = isPlanned_ || reference.field == "provisioner" || reference.field == "connection" ||
                                   reference.field == "lifecycle";
        if (block && (block != blockAt(source.node) || !mayNameItself))
            wireToBlock(source, *block, reference.key, kind, origin);
        if (!block && isPlanned_ && reference.name.starts_with("ephemeral.")) // Terraform's plans omit these.
            link(source, holeNamed(qualified(path, reference.name)), kind, origin);
    } else if (reference.kind == Reference::Kind::Local) {
        const auto [local, isHole] = modules_[module].locals.emplace(reference.name, model_.nodeCount());
        if (isHole)
            holes_.push_back(model_.addJunction(qualified(path, "local." + reference.name)));
        link(source, local->second, kind, origin);
    } else if (reference.kind == Reference::Kind::Variable) {
        // A variable's validation names the variable itself.
        if (const NodeId* variable = lookUp(modules_[module].variables, reference.name);
            variable && *variable != source.node)
            link(source, *variable, kind, origin);
    } else if (const NodeId* child = lookUp(configuration_.modules[module].children, reference.name)) {
        const NodeId* output = lookUp(modules_[*child].outputs, reference.output);
        link(source, output ? *output : modules_[*child].end, kind, origin);
        if (!output && engine_ == Engine::OpenTofu) // These links are what keeps the outputs from being pruned.
            for (const auto& [name, references] : configuration_.modules[*child].outputs)
                link(source, modules_[*child].outputs.at(name), kind, origin, Use::Order);
    }
}

NodeId Wiring::holeNamed(const std::string& name) {
    const auto [hole, isNew] = undeclared_.emplace(name, model_.nodeCount());
    if (isNew)
        holes_.push_back(model_.addJunction(name));
    return hole->second;
}

void Wiring::wireToBlock(Source source, const BlockNode& block, const std::string& key, EdgeKind kind,
                         OriginId origin) {
    if (blocksAreVertices_ || block.instances.empty())
        return link(source, block.node, kind, origin);
    const NodeId keyed = key.empty() ? noNode : group(block, source.moduleInstance, key, false);
    link(source, keyed, kind, origin, Use::Draw);
    if (!key.empty() && group(block, nullptr, key, true) != noNode)
        return link(source, group(block, source.moduleInstance, key, true), kind, origin, Use::Order);
    link(source, group(block, source.moduleInstance, {}, false), kind, origin,
         keyed == noNode ? Use::DrawAndOrder : Use::Order);
    link(source, block.node, kind, origin, Use::Order);
}

NodeId Wiring::group(const BlockNode& block, const std::string* moduleInstance, const std::string& key,
                     bool makersOnly) {
    Groups& groups = groups_[block.node];
    const std::vector<ResourceId>* candidates =
        moduleInstance ? lookUp(groups.byModuleInstance, *moduleInstance) : &block.instances;
    if (!candidates)
        return noNode;
    const auto [entry, isNew] = groups.nodes.try_emplace({candidates, key, makersOnly}, noNode);
    if (!isNew)
        return entry->second;
    std::vector<NodeId> members;
    for (const NodeId id : *candidates)
        if ((key.empty() || instances_[id].address.key == key) &&
            (!makersOnly || instances_[id].role == Instance::Role::Maker))
            members.push_back(id);
    if (members.empty())
        return noNode;
    entry->second = members[0];
    if (members.size() == 1)
        return entry->second;
    entry->second = model_.addJunction();
    for (const NodeId id : members)
        link({entry->second}, id);
    return entry->second;
}

void Wiring::addRecorded(const BlockNode& from, const BlockNode& to, const std::string& origin, Use use) {
    const OriginId text = model_.addOrigin(origin);
    wireToBlock({from.node, nullptr, use}, to, {}, EdgeKind::Recorded, text);
    for (const NodeId id : from.instances) {
        // A hidden link most likely runs through a local, which crosses module instances. A mere drawing need not.
        const bool staysInside = (use == Use::Draw || !from.configured) && from.modulePath == to.modulePath;
        if (id == from.node)
            continue;
        Source source{id, nullptr, use};
        if (staysInside)
            source.moduleInstance = &instances_[id].address.moduleInstance;
        if (instances_[id].role == Instance::Role::Leaving)
            source.use = Use::Draw;
        wireToBlock(source, to, {}, EdgeKind::Recorded, text);
    }
}

void Wiring::pruneUnused() {
    std::vector<bool> isEnd(model_.nodeCount());
    for (const ModuleNodes& nodes : modules_)
        isEnd[nodes.end] = true;
    std::vector<NodeId> roots;
    for (NodeId id = 0; id < instances_.size(); ++id)
        if (instances_[id].role == Instance::Role::Maker)
            roots.push_back(id);
    std::vector<bool> isRootOutput(model_.nodeCount());
    for (const auto& [name, node] : modules_[0].outputs) {
        isRootOutput[node] = true;
        roots.push_back(node);
    }
    // A root output keeps the values that it reads, but not the blocks.
    std::vector<Arc> keeping;
    for (const Link& link : model_.links)
        if (link.orders() && !isEnd[link.from] &&
            !(isRootOutput[link.from] && (blockAt(link.to) || model_.nameOf(link.to).empty())))
            keeping.push_back({link.from, link.to});
    const std::vector<bool> kept = reachedFrom({model_.nodeCount(), keeping}, roots);

    const auto isPruned = [&](const Link& link) {
        return isEnd[link.from] && link.to >= model_.resourceCount() && !isEnd[link.to] && !kept[link.to];
    };
    std::erase_if(model_.links, [&](const Link& link) { return link.use == Use::Order && isPruned(link); });
    for (Link& link : model_.links)
        if (isPruned(link))
            link.use = Use::Draw;
}

} // namespace rehearse::terraform
