#include "engine/readers/terraform/evaluated/module_instance.h"
#include "engine/base/containers.h"
#include "engine/base/limits.h"
#include "engine/eval/hcl/types.h"
#include <fmt/format.h>
#include <utility>

namespace rehearse::terraform {
namespace {

constexpr std::size_t mostReadsKept = 12;

const Value& valueInACircle() {
    static const Value value = hcl::unknownBecauseOf(hcl::Refusal{"values that refer to each other in a circle"});
    return value;
}

template <class T>
const T& declared(const std::map<std::string, const T*>& all, const std::string& name, std::string_view prefix) {
    const T* const* found = lookUp(all, name);
    if (!found)
        throw hcl::Refusal{fmt::format("a reference to {}{}, which is not declared", prefix, name)};
    return **found;
}

/// The one attribute or output that the steps after a block's name lead to. Empty if they may lead to any.
std::string findWanted(const Definitions& definitions, const std::string& block,
                       std::span<const syntax::Expression> steps) {
    using Kind = syntax::Expression::Kind;
    const syntax::Block* const* written = lookUp(definitions.repeatable, block);
    const syntax::Attribute* repetition = written ? findRepetition(**written) : nullptr;
    const std::size_t at = repetition && repetition->name.text != "enabled" ? 1 : 0;
    if (steps.size() <= at || steps[at].kind != Kind::Attribute)
        return {};
    const bool splatsAMap = at == 1 && repetition->name.text == "for_each" && steps[0].kind != Kind::Index &&
                            steps[0].kind != Kind::Attribute;
    return splatsAMap ? "" : steps[at].text;
}

} // namespace

const Definitions& Evaluation::definitionsOf(const Module& module) {
    return definitions.try_emplace(module.written.get(), *module.written).first->second;
}

ModuleInstance::ModuleInstance(Evaluation& evaluation, const Module& module, std::string address, Call call)
    : evaluation_(evaluation), module_(module), definitions_(evaluation.definitionsOf(module)),
      address_(std::move(address)), call_(std::move(call)) {}

hcl::Context ModuleInstance::context() {
    return {this, evaluation_.effort, &evaluation_.files};
}

/// Whatever asks for it while it is being worked out gets `inACircle`.
template <class T, class Work>
const T& ModuleInstance::remember(std::map<std::string, Remembered<T>>& known, const std::string& name, T inACircle,
                                  Work work) {
    const auto [entry, isNew] = known.try_emplace(name, Remembered<T>{std::move(inACircle)});
    Remembered<T>& remembered = entry->second;
    if (isNew) {
        Evaluation::Reads outer = std::exchange(evaluation_.reads, {});
        remembered.result = work();
        remembered.reads = std::exchange(evaluation_.reads, std::move(outer));
    }
    for (const std::size_t read : remembered.reads)
        if (evaluation_.reads.size() < mostReadsKept)
            evaluation_.reads.insert(read);
    return remembered.result;
}

/// A fault in a named value is its own, so no `try` around a reference to it can skip it.
Value ModuleInstance::rememberValue(const std::string& name, const std::function<Value()>& work) {
    return remember(values_, name, valueInACircle(), [&] {
        try {
            return work();
        } catch (const hcl::Refusal& refusal) {
            return hcl::unknownBecauseOf(refusal);
        }
    });
}

const Expansion& ModuleInstance::expansionOf(const std::string& block) {
    return remember(expansions_, block, Expansion::unknown(Expansion::By::Nothing, valueInACircle()), [&] {
        const syntax::Block& written = *definitions_.repeatable.at(block);
        Expansion expansion = expandBlock(written, context());
        evaluation_.instanceCount += expansion.instances.size();
        if (evaluation_.instanceCount > limits::resources)
            throw hcl::Exhausted{"the source expands to more than the limit of 1,000,000 instances",
                                 written.keyword.range};
        return expansion;
    });
}

const ModuleInstance::Children& ModuleInstance::childrenOf(const std::string& call) {
    const Expansion& expansion = expansionOf(call);
    const auto [entry, isNew] = children_.try_emplace(call);
    const NodeId* id = lookUp(module_.children, call.substr(call.find('.') + 1));
    if (!isNew || !id || evaluation_.configuration.modules[*id].isMissing)
        return entry->second;
    for (const Expansion::Instance& instance : expansion.instances)
        entry->second.push_back(std::make_unique<ModuleInstance>(
            evaluation_, evaluation_.configuration.modules[*id], qualified(address_, call) + instance.spelledKey(),
            Call{this, definitions_.repeatable.at(call), expansion.bindingFor(instance)}));
    return entry->second;
}

Value ModuleInstance::givenValueOf(const std::string& name, const syntax::Block& variable) {
    std::optional<Value> given;
    if (const Value* value = call_.caller ? nullptr : lookUp(evaluation_.rootValues, name))
        given = *value;
    if (const syntax::Expression* argument = call_.caller ? call_.block->body.find(name) : nullptr)
        given = hcl::evaluateOrUnknown(*argument, call_.caller->context().with(call_.binding));
    if (given && !(given->isNull() && setsFlag(variable, "nullable", false)))
        return *given;
    const syntax::Expression* fallback = variable.body.find("default");
    return fallback ? hcl::evaluateAlone(*fallback) : hcl::unknownBecauseOf(qualified(module_.path, "var." + name));
}

Value ModuleInstance::variable(const std::string& name) {
    return rememberValue("var." + name, [&] {
        const syntax::Block& block = declared(definitions_.variables, name, "var.");
        Value value = givenValueOf(name, block);
        if (const syntax::Expression* type = block.body.find("type"))
            value = hcl::convertTo(*type, value);
        value = value.withSensitivity(value.isSensitive() || setsFlag(block, "sensitive", true));

        // An argument that only hands variables on is better told by those.
        if (evaluation_.reads.empty()) {
            evaluation_.reads.insert(evaluation_.variablesRead.size());
            evaluation_.variablesRead.push_back({qualified(module_.path, "var." + name), value});
        }
        if (!call_.caller)
            evaluation_.rootVariablesRead.insert(name);
        return value;
    });
}

Value ModuleInstance::local(const std::string& name) {
    return rememberValue("local." + name,
                         [&] { return hcl::evaluate(declared(definitions_.locals, name, "local."), context()); });
}

Value ModuleInstance::output(const std::string& name) {
    return rememberValue("output." + name, [&] {
        const syntax::Block& block = *definitions_.outputs.at(name);
        const Value value = block.body.find("value") ? hcl::evaluate(*block.body.find("value"), context()) : Value();
        return value.withSensitivity(value.isSensitive() || setsFlag(block, "sensitive", true));
    });
}

Value ModuleInstance::ofEngine(const std::string& name) {
    namespace fs = std::filesystem;
    const fs::path root = hcl::realPathOf(evaluation_.configuration.modules[0].folder);
    if (name == "terraform.workspace" || name == "tofu.workspace")
        return Value(evaluation_.workspace.empty() ? "default" : evaluation_.workspace);
    if (name == "path.root")
        return Value(".");
    if (name == "path.cwd")
        return Value(root.string());
    if (name == "path.module")
        return Value(hcl::realPathOf(module_.folder).lexically_relative(root).string());
    return hcl::unknownBecauseOf(name);
}

Value ModuleInstance::objectsOf(const std::string& block, const std::string& wanted) {
    const syntax::Block& written = declared(definitions_.repeatable, block, "");
    const Expansion& expansion = expansionOf(block);
    if (expansion.doubt.unknown())
        return expansion.doubt;
    const Value computed = hcl::unknownBecauseOf(qualified(module_.path, block));
    Value::List objects;
    for (const Expansion::Instance& instance : expansion.instances) {
        const hcl::Context::Binding binding = expansion.bindingFor(instance);
        hcl::Entries known;
        for (const syntax::Attribute& argument : written.body.attributes) {
            const std::string& name = argument.name.text;
            if (written.keyword.text != "resource" || isMetaArgument(name) || (!wanted.empty() && name != wanted))
                continue;
            const Value value = hcl::evaluateOrUnknown(argument.value, context().with(binding));
            if (!value.isNull())
                known[name] = value;
        }
        objects.push_back(hcl::makeOpen(std::move(known), computed));
    }
    evaluation_.effort.steps += objects.size();
    return expansion.gather(std::move(objects));
}

Value ModuleInstance::outputsOf(const std::string& call, const std::string& wanted) {
    declared(definitions_.repeatable, call, "");
    const Expansion& expansion = expansionOf(call);
    if (expansion.doubt.unknown())
        return expansion.doubt;
    const Value notOnDisk = hcl::unknownBecauseOf(qualified(module_.path, call));
    Value::List objects(expansion.instances.size(), hcl::makeOpen({}, notOnDisk));
    const Children& children = childrenOf(call);
    for (std::size_t i = 0; i < children.size(); ++i) {
        hcl::Entries outputs;
        for (const auto& [name, block] : children[i]->definitions_.outputs)
            if (wanted.empty() || name == wanted)
                outputs[name] = children[i]->output(name);
        objects[i] = hcl::makeMap(outputs);
    }
    return expansion.gather(std::move(objects));
}

hcl::Scope::Found ModuleInstance::find(const syntax::Expression& path) {
    const std::vector<std::string_view> names = syntax::leadingNames(path);
    const bool hasKind = names[0] == "data" || names[0] == "ephemeral" || names[0] == "resource";
    const std::size_t steps = hasKind ? 2 : 1;
    if (names.size() <= steps)
        return {hcl::unknownBecauseOf(hcl::Refusal{"a reference that names nothing"}), 0};
    const std::string last(names[steps]);
    if (names[0] == "var")
        return {variable(last), steps};
    if (names[0] == "local")
        return {local(last), steps};
    std::string name = fmt::format("{}.{}", names[steps - 1], last);
    if (names[0] == "path" || names[0] == "terraform" || names[0] == "tofu")
        return {rememberValue(name, [&] { return ofEngine(name); }), steps};

    if (hasKind && names[0] != "resource")
        name = qualified(names[0], name);
    const std::string wanted = findWanted(definitions_, name, std::span(path.parts).subspan(steps));
    const auto work = [&] { return names[0] == "module" ? outputsOf(name, wanted) : objectsOf(name, wanted); };
    return {rememberValue(name + " " + wanted, work), steps};
}

} // namespace rehearse::terraform
