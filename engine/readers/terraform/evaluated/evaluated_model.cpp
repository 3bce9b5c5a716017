#include "engine/readers/terraform/evaluated/evaluated_model.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/eval/hcl/functions.h"
#include "engine/input/folder.h"
#include "engine/readers/secrets.h"
#include "engine/readers/terraform/evaluated/module_instance.h"
#include "engine/readers/terraform/evaluated/root_values.h"
#include "engine/readers/terraform/source_reader.h"
#include <fmt/format.h>

namespace rehearse::terraform {
namespace {

Value maskedIfSensitive(const Value& value) {
    return value.holdsSensitive() && !value.unknown() ? Secrets::maskOf(value) : value;
}

std::optional<std::string> spellAsOption(const syntax::Block& variable, const Value& value) {
    if (value.holdsSensitive() || value.holdsUnknown() || value.isNull())
        return "";
    if (!takesPlainText(variable))
        return hcl::encodeAsJson(value);
    if (value.list() || value.map())
        return std::nullopt;
    return value.asText();
}

std::string describeDoubt(const Value::Unknown& doubt) {
    if (!doubt.formula.empty())
        return "the engines would refuse " + doubt.formula;
    return "they depend on " + listed(doubt.reads, 3);
}

std::string describeWayOut(const Value::Unknown& doubt) {
    if (!doubt.formula.empty())
        return "Run `terraform validate` or `plan`, which tell more.";
    for (const std::string& cause : doubt.reads)
        if (cause.starts_with("var."))
            return fmt::format("Give it a value with --var {}=VALUE, or open a plan.", cause.substr(4));
    return "Only a real plan can tell. Open one to see the instances.";
}

class SourceEvaluator {
public:
    SourceEvaluator(const Configuration& configuration, const EvaluationRequest& request, Inputs& inputs,
                    Diagnostics& diagnostics)
        : configuration_(configuration), request_(request), inputs_(inputs),
          diagnostics_(diagnostics), evaluation_{configuration, hcl::ReadableFiles(configuration.modules[0].folder),
                                                 request.options.workspace} {}

    Model evaluate() {
        for (const Module& module : configuration_.modules)
            if (module.written)
                evaluation_.files.allow(module.folder);
        ModuleInstance root(evaluation_, configuration_.modules[0], {}, {});
        const RootValues given = gatherValues(root.definitions());
        addInstancesIn(root, nullptr, Presence::Certain);
        addAbsentBlocks();
        listSettings(root, given);
        wireSource(configuration_, instances_, findEngine(), Vertices::InstancesOfSource, model_, diagnostics_);
        model_.traits.isEvaluated = true;
        model_.assumptions.emplace_back(
            "Source alone does not tell what exists, so these are the instances that a first plan would create.");
        return std::move(model_);
    }

private:
    using SharedRepetition = std::shared_ptr<const Repetition>;

    RootValues gatherValues(const Definitions& root) {
        ValueSources from{request_.inputs, {configuration_.modules[0].folder}, request_.options.variables};
        if (request_.unitFolder && hcl::realPathOf(*request_.unitFolder) != hcl::realPathOf(from.folders[0]))
            from.folders.push_back(*request_.unitFolder);
        RootValues given = gatherRootValues(root, from, inputs_, diagnostics_);
        for (const auto& [name, one] : given)
            evaluation_.rootValues[name] = one.value;
        return given;
    }

    /// `outer` is why the module has this instance.
    void addInstancesIn(ModuleInstance& module, const SharedRepetition& outer, Presence presence) {
        for (const Block& block : module.module().blocks) {
            if (block.address.starts_with("ephemeral."))
                continue;
            const Expansion& expansion = module.expansionOf(block.address);
            const SharedRepetition repetition = explain(module, block.address, outer);
            for (const Expansion::Instance& instance : expansion.instances)
                addVertex(qualified(module.address(), block.address) + instance.spelledKey(), block, repetition,
                          expansion.doubt.unknown() ? Presence::Unknown : presence);
        }
        for (const auto& [name, id] : module.module().children) {
            const std::string call = "module." + name;
            const Expansion& expansion = module.expansionOf(call);
            const Module& called = configuration_.modules[id];
            if (called.isMissing && !expansion.instances.empty() && present_.insert(called.path).second)
                addMissingModule(configuration_, called, model_, instances_, diagnostics_);
            if (called.isMissing)
                continue;
            const SharedRepetition repetition = explain(module, call, outer);
            for (const std::unique_ptr<ModuleInstance>& child : module.childrenOf(call))
                addInstancesIn(*child, repetition, expansion.doubt.unknown() ? Presence::Unknown : presence);
        }
    }

    SharedRepetition explain(ModuleInstance& module, const std::string& block, const SharedRepetition& outer) {
        const syntax::Attribute* written = findRepetition(*module.definitions().repeatable.at(block));
        const Expansion& expansion = module.expansionOf(block);
        const std::string name = qualified(module.module().path, block);
        Repetition repetition;
        if (written) {
            repetition = {written->name.text, written->value.range};
            for (const std::size_t index : module.readsOf(block)) {
                const Field& variable = evaluation_.variablesRead[index];
                repetition.variables.push_back({variable.name, maskedIfSensitive(variable.value)});
            }
        }
        if (const Value::Unknown* doubt = expansion.doubt.unknown()) {
            repetition.doubt = describeDoubt(*doubt);
            if (doubted_.insert(name).second)
                diagnostics_.push_back(
                    makeWarning(Stage::Value, Code::UnknownCount,
                                fmt::format("the instances of {} are unknown: {}", name, repetition.doubt),
                                describeWayOut(*doubt), repetition.where, name));
        }
        const bool outerTellsMore = !written || (outer && !outer->doubt.empty() && repetition.doubt.empty());
        const SharedRepetition shared =
            outerTellsMore ? outer : std::make_shared<const Repetition>(std::move(repetition));
        if (expansion.instances.empty())
            whyAbsent_.emplace(name, shared);
        return shared;
    }

    void addVertex(const std::string& text, const Block& block, const SharedRepetition& repetition, Presence presence) {
        std::optional<Address> address = Address::parse(text);
        if (!address)
            return;
        Resource& resource = model_.resources.emplace_back(address->toResource());
        resource.where = block.where;
        resource.blockEnd = block.blockEnd;
        resource.presence = presence;
        resource.repetition = repetition;
        resource.after = Declaration{.lifecycle = block.lifecycle};
        if (presence == Presence::Absent) {
            resource.after->count = 0;
            resource.before = resource.after;
        }
        present_.insert(resource.block);
        instances_.push_back(
            {std::move(*address), presence == Presence::Absent ? Instance::Role::Unchanged : Instance::Role::Maker});
    }

    /// Of the block itself, or of the innermost call around it that has no instance.
    SharedRepetition findWhyAbsent(const std::string& block, const Module& module) const {
        const SharedRepetition* why = lookUp(whyAbsent_, block);
        if (why || module.parent == noNode)
            return why ? *why : nullptr;
        return findWhyAbsent(module.path, configuration_.modules[module.parent]);
    }

    void addAbsentBlocks() {
        for (const Module& module : configuration_.modules) {
            if (module.isMissing && !present_.contains(module.path))
                model_.absent.push_back(module.path);
            for (const Block& block : module.blocks) {
                const std::string name = qualified(module.path, block.address);
                if (present_.contains(name) || block.address.starts_with("ephemeral."))
                    continue;
                model_.absent.push_back(name);
                if (request_.options.showsAbsent)
                    addVertex(name, block, findWhyAbsent(name, module), Presence::Absent);
            }
        }
        std::ranges::sort(model_.absent);
    }

    void listSettings(ModuleInstance& root, const RootValues& given) {
        const std::set<std::string> deciding = evaluation_.rootVariablesRead;
        for (const auto& [name, block] : root.definitions().variables) {
            Setting setting{.name = name,
                            .value = maskedIfSensitive(root.variable(name)),
                            .asOption = spellAsOption(*block, root.variable(name)),
                            .decidesInstances = deciding.contains(name)};
            if (const syntax::Expression* type = block->body.find("type"))
                setting.type = type->text;
            if (const syntax::Expression* description = block->body.find("description"))
                setting.description = trimmed(description->text);
            if (const RootValue* value = lookUp(given, name))
                setting.origin = value->origin;
            else if (block->body.find("default"))
                setting.origin = "default";
            model_.settings.push_back(std::move(setting));
        }
    }

    Engine findEngine() const {
        const auto isOfOpenTofu = [&](const syntax::Block& block) {
            const syntax::Attribute* repetition = findRepetition(block);
            return (repetition && repetition->name.text == "enabled") ||
                   hasEnding(inputs_.sources()[block.range.file].path, {".tofu", ".tofu.json"});
        };
        for (const Module& module : configuration_.modules)
            if (module.written && std::ranges::any_of(*module.written, isOfOpenTofu))
                return Engine::OpenTofu;
        return Engine::Terraform;
    }

    const Configuration& configuration_;
    const EvaluationRequest& request_;
    Inputs& inputs_;
    Diagnostics& diagnostics_;
    Evaluation evaluation_;
    Model model_{.traits = traits};
    std::vector<Instance> instances_;
    /// These three are by block or module call, without keys.
    std::set<std::string> present_;
    std::set<std::string> doubted_;
    std::map<std::string, SharedRepetition> whyAbsent_;
};

} // namespace

Model evaluateSource(const Configuration& configuration, const EvaluationRequest& request, Inputs& inputs,
                     Diagnostics& diagnostics) {
    if (!isWhole(diagnostics) || !configuration.modules[0].written)
        return modelOfSource(configuration, diagnostics);
    try {
        return SourceEvaluator(configuration, request, inputs, diagnostics).evaluate();
    } catch (const hcl::Exhausted& limit) {
        diagnostics.push_back(makeError(Stage::Parse, Code::Limit, limit.message,
                                        "Give the variables smaller values, or open it with --no-evaluate.",
                                        limit.where));
        return {.traits = traits};
    }
}

} // namespace rehearse::terraform
