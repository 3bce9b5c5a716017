#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/readers/terraform/source_reader.h"
#include "engine/readers/terraform/wiring.h"

#include <fmt/format.h>
#include <set>

namespace rehearse::terraform {
namespace {

void addVertices(const Configuration& configuration, Model& model, std::vector<Instance>& instances,
                 Diagnostics& diagnostics) {
    for (const Module& module : configuration.modules) {
        if (module.isMissing)
            addMissingModule(configuration, module, model, instances, diagnostics);
        for (const Block& block : module.blocks)
            if (std::optional<Address> address = Address::parse(qualified(module.path, block.address))) {
                Resource& resource = model.resources.emplace_back(address->toResource());
                resource.where = block.where;
                resource.blockEnd = block.blockEnd;
                resource.after = Declaration{.lifecycle = block.lifecycle, .count = block.literalCount};
                instances.push_back({std::move(*address)});
            }
    }
}

/// A module may well read one resource and feed another that the first depends on. With one vertex for all that is in
/// it, that looks like a cycle, which it need not be.
void openCyclesThroughMissingModules(Model& model, Diagnostics& diagnostics) {
    const Components components = findComponents(model.orderGraph());
    std::set<NodeId> opened;
    std::vector<Arc> all;
    for (const Link& link : model.links)
        if (!model.isResource(link.from) && link.isDrawn())
            all.push_back({link.from, link.to});
    const Digraph fromJunctions(model.nodeCount(), all);
    std::erase_if(model.links, [&](const Link& link) {
        const bool closes = model.isResource(link.from) && model.resources[ResourceId(link.from)].type == "module" &&
                            components.componentOf[link.from] == components.componentOf[link.to];
        if (!closes)
            return false;
        opened.insert(link.from);
        const std::vector<bool> isReached = reachedFrom(fromJunctions, {&link.to, 1});
        for (const ResourceId id : model.resources.ids())
            if ((id == link.to || isReached[id]) && id != link.from)
                model.unordered.push_back({link.from, id});
        return true;
    });
    sortUnique(model.unordered);
    for (Diagnostic& diagnostic : diagnostics)
        if (std::ranges::any_of(opened, [&](NodeId id) { return model.nameOf(id) == diagnostic.address; }))
            diagnostic.message += "; what both feeds it and reads it is ordered only as reading it";
}

std::string spelledName(const Reference& reference) {
    if (reference.kind == Reference::Kind::Resource)
        return reference.name;
    if (reference.kind == Reference::Kind::Local)
        return "local." + reference.name;
    return "module." + reference.name;
}

/// Terraform would refuse these. Here they are warnings, since one file of a
/// module is worth a look too.
void warnOfUnknownReferences(const Configuration& configuration, Diagnostics& diagnostics) {
    for (const Module& module : configuration.modules) {
        std::vector<std::string> known;
        for (const Block& block : module.blocks)
            known.push_back(block.address);
        for (const auto& [name, references] : module.locals)
            known.push_back("local." + name);
        for (const auto& [name, id] : module.children)
            known.push_back("module." + name);
        std::ranges::sort(known);
        std::set<std::string> reported;
        const auto check = [&](const References& references) {
            for (const Reference& reference : references) {
                if (reference.kind == Reference::Kind::Variable)
                    continue;
                const std::string name = spelledName(reference);
                if (std::ranges::binary_search(known, name) || !reported.insert(name).second)
                    continue;
                diagnostics.push_back(
                    makeWarning(Stage::Parse, Code::UnknownReference,
                                fmt::format("{} is not declared in what was read, so its edges are missing", name),
                                didYouMean(name, known, "If it is in another file, open the whole folder."),
                                reference.origin.where));
            }
        };
        for (const Block& block : module.blocks)
            check(block.references);
        for (const auto* values : {&module.locals, &module.outputs})
            for (const auto& [name, references] : *values)
                check(references);
        for (const auto& [name, child] : module.children) {
            check(configuration.modules[child].callReferences);
            for (const auto& [argument, references] : configuration.modules[child].arguments)
                check(references);
        }
    }
}

/// Adds to `source` what only `planned` has. False if there was any, which
/// means that the source has changed since.
bool covers(References& source, const References& planned) {
    bool hasAll = true;
    for (const Reference& reference : planned) {
        // Old plans leave the output out of a reference to a module.
        const auto same = [&](const Reference& other) {
            return other.name == reference.name &&
                   (other.kind == reference.kind || reference.kind >= Reference::Kind::Module);
        };
        if (std::ranges::none_of(source, same)) {
            source.push_back(reference);
            hasAll = false;
        }
    }
    return hasAll;
}

void completeModule(Module& planned, Module written, NodeId firstProvider, std::vector<std::string>& disagreements) {
    const auto compare = [&](References& source, const References& fromPlan, const std::string& name) {
        if (!covers(source, fromPlan))
            disagreements.push_back(name + " refers to other things");
    };
    compare(written.callReferences, planned.callReferences, planned.path);
    for (const auto& [name, references] : planned.arguments)
        compare(written.arguments[name], references, planned.path);
    planned.callReferences = std::move(written.callReferences);
    planned.arguments = std::move(written.arguments);
    if (written.isMissing)
        return;

    std::unordered_map<std::string_view, Block*> writtenBlocks;
    for (Block& block : written.blocks) {
        if (block.provider != noNode)
            block.provider += firstProvider;
        writtenBlocks[block.address] = &block;
    }
    for (Block& block : planned.blocks) {
        Block* const* source = lookUp(writtenBlocks, block.address);
        if (!source) {
            disagreements.push_back(qualified(planned.path, block.address) + " is not in the source");
            continue;
        }
        compare((*source)->references, block.references, qualified(planned.path, block.address));
        block = **source;
        writtenBlocks.erase(block.address);
    }
    for (const Block& block : written.blocks)
        if (writtenBlocks.contains(block.address) && block.address.starts_with("ephemeral."))
            planned.blocks.push_back(block);
        else if (writtenBlocks.contains(block.address))
            disagreements.push_back(qualified(planned.path, block.address) + " is not in the plan");
    for (const auto& [name, references] : planned.outputs)
        compare(written.outputs[name], references, qualified(planned.path, "output." + name));
    planned.outputs = std::move(written.outputs);
    planned.locals = std::move(written.locals);
    written.variables.merge(planned.variables);
    planned.variables = std::move(written.variables);
}

} // namespace

void addMissingModule(const Configuration& configuration, const Module& module, Model& model,
                      std::vector<Instance>& instances, Diagnostics& diagnostics) {
    const std::string& outer = configuration.modules[module.parent].path;
    model.resources.push_back({.address = module.path,
                               .type = "module",
                               .name = module.path.substr(module.path.rfind('.') + 1),
                               .block = module.path,
                               .module = outer,
                               .where = module.where,
                               .after = Declaration(),
                               .presence = Presence::NotOnDisk});
    instances.push_back({{.text = module.path, .moduleInstance = outer, .modulePath = outer}});
    diagnostics.push_back(
        makeWarning(Stage::Graph, Code::IncompleteGraph,
                    fmt::format("{} is not on disk, so one vertex stands for all that is in it", module.path),
                    "Run `terraform get` or `tofu get` in the folder, which fills "
                    ".terraform/modules.",
                    module.where, module.path));
}

void wireSource(const Configuration& configuration, const std::vector<Instance>& instances, Engine engine,
                Vertices vertices, Model& model, Diagnostics& diagnostics) {
    if (!hasErrors(diagnostics))
        warnOfUnknownReferences(configuration, diagnostics);
    Wiring wiring(model, configuration, instances, engine, vertices);
    if (engine == Engine::OpenTofu)
        wiring.pruneUnused();
    openCyclesThroughMissingModules(model, diagnostics);
    model.traits.canBeEvaluated = true;
}

Model modelOfSource(const Configuration& configuration, Diagnostics& diagnostics) {
    Model model{.traits = traits};
    std::vector<Instance> instances;
    addVertices(configuration, model, instances, diagnostics);
    wireSource(configuration, instances, Engine::Terraform, Vertices::BlocksOfSource, model, diagnostics);
    model.assumptions.emplace_back("Source alone does not tell what exists or how many instances a block "
                                   "has, so each block is one thing to create.");
    return model;
}

bool isListedAsRemoved(const Configuration& source, const std::string& block) {
    for (const Module& module : source.modules) {
        if (!module.written)
            continue;
        for (const syntax::Block& written : *module.written) {
            const syntax::Expression* from = written.keyword.text == "removed" ? written.body.find("from") : nullptr;
            if (!from)
                continue;
            const std::vector<std::string_view> names = syntax::leadingNames(*from);
            const std::string removed = qualified(module.path, join({names.begin(), names.end()}, "."));
            if (block == removed || block.starts_with(removed + "."))
                return true;
        }
    }
    return false;
}

std::vector<std::string> completeFromSource(Configuration& plan, const Configuration& source) {
    std::vector<std::string> disagreements;
    std::map<std::string, NodeId> planned;
    for (NodeId id = 0; id < plan.modules.size(); ++id)
        planned[plan.modules[id].path] = id;
    const NodeId firstProvider = countOf(plan.providers);
    for (Provider provider : source.providers) {
        const NodeId* module = lookUp(planned, source.modules[provider.module].path);
        provider.module = module ? *module : 0;
        plan.providers.push_back(std::move(provider));
    }
    for (const Module& written : source.modules) {
        const NodeId* id = lookUp(planned, written.path);
        if (!id) {
            disagreements.push_back(written.path + " is not in the plan");
            continue;
        }
        for (const auto& [name, child] : plan.modules[*id].children)
            if (!written.isMissing && !written.children.contains(name))
                disagreements.push_back(plan.modules[child].path + " is not in the source");
        completeModule(plan.modules[*id], written, firstProvider, disagreements);
    }
    return disagreements;
}

} // namespace rehearse::terraform
