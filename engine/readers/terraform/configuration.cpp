#include "engine/readers/terraform/configuration.h"

#include "engine/base/containers.h"

#include <fmt/format.h>

namespace rehearse::terraform {
namespace {

/// A plan repeats each reference in ever shorter forms. This is the number of steps in the last of them.
std::size_t shortestEcho(const std::vector<Step>& steps) {
    if (steps[0].text == "module" && steps.size() > 3 && steps[2].isKey)
        return 3;
    return steps[0].text == "data" || steps[0].text == "ephemeral" ? 3 : 2;
}

void addReferences(Json list, const std::string& field, const std::string& shownAs, References& into) {
    const std::vector<Json> entries = list.items();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const std::string_view text = entries[i].text();
        const std::optional<std::vector<Step>> steps = parseSteps(text);
        if (!steps || steps->empty())
            continue;
        if (std::optional<Reference> reference = referenceFrom(*steps)) {
            reference->field = field;
            reference->origin.text =
                field == "depends_on" ? fmt::format("{} = [{}]", shownAs, text) : fmt::format("{} = {}", shownAs, text);
            into.push_back(std::move(*reference));
        }
        if (field == "depends_on")
            continue;
        for (std::size_t length = steps->size() - 1; length >= shortestEcho(*steps); --length) {
            const std::string_view echo = text.substr(0, (*steps)[length - 1].end);
            if (i + 1 == entries.size() || entries[i + 1].text() != echo)
                break;
            ++i;
        }
    }
}

/// An expression, or a nested block or list of them.
void addExpression(Json expression, const std::string& field, const std::string& shownAs, References& into) {
    for (const Json& item : expression.items())
        addExpression(item, field, shownAs, into);
    for (const auto& [key, member] : expression.members()) {
        if (key == "references" && member.isArray() && !member.items().empty() && member.items()[0].isText())
            addReferences(member, field, shownAs, into);
        else if (key != "constant_value")
            addExpression(member, field, fmt::format("{}.{}", shownAs, key), into);
    }
}

void addMetaArguments(Json json, const std::string& prefix, References& into) {
    addExpression(json["count_expression"], "count", prefix + "count", into);
    addExpression(json["for_each_expression"], "for_each", prefix + "for_each", into);
    addReferences(json["depends_on"], "depends_on", prefix + "depends_on", into);
}

class PlanConfigurationReader {
public:
    explicit PlanConfigurationReader(Json json) : providers_(json["provider_config"]) {
        result_.modules.emplace_back();
        readModule(json["root_module"], 0);
    }

    Configuration finish() {
        for (const auto& [key, id] : providerIds_) {
            const Json json = providers_[key];
            Provider& provider = result_.providers[id];
            const auto owner = std::ranges::find(result_.modules, json["module_address"].text(), &Module::path);
            provider.module = owner == result_.modules.end() ? 0 : static_cast<NodeId>(owner - result_.modules.begin());
            for (const auto& [field, expression] : json["expressions"].members())
                addExpression(expression, std::string(field), fmt::format("provider {}: {}", key, field),
                              provider.references);
        }
        return std::move(result_);
    }

private:
    NodeId providerNamed(std::string key) {
        if (!providers_[key]) // Old plans prefix the module's name to a provider that it inherits.
            key.erase(0, key.find(':') + 1);
        if (!providers_[key])
            return noNode;
        const auto [entry, isNew] = providerIds_.emplace(key, countOf(result_.providers));
        if (isNew)
            result_.providers.push_back({0, key});
        return entry->second;
    }

    /// An entry that sets nothing only says that its module needs the provider, which it then inherits.
    bool isConfigured(const std::string& key) const { return !providers_[key]["expressions"].members().empty(); }

    std::string resolveProviderKey(const std::string& key, NodeId module) const {
        if (isConfigured(key) || providers_[key]["alias"])
            return key;
        std::string name = key.substr(key.find(':') + 1);
        for (NodeId id = module; id != 0; id = result_.modules[id].parent) {
            std::string inherited = result_.modules[id].path + ":" + name;
            if (isConfigured(inherited))
                return inherited;
        }
        return name;
    }

    Block readBlock(Json json, NodeId module) {
        Block block{json["address"].string()};
        std::vector<std::string> fields;
        for (const auto& [field, expression] : json["expressions"].members()) {
            fields.emplace_back(field);
            addExpression(expression, fields.back(), fields.back(), block.references);
        }
        sortUnique(fields);
        block.configuredFields = std::make_shared<const std::vector<std::string>>(std::move(fields));
        block.providerKey = resolveProviderKey(json["provider_config_key"].string(), module);
        block.hasProvisioner = !json["provisioners"].items().empty();
        for (const Json& provisioner : json["provisioners"].items())
            addExpression(provisioner["expressions"], "provisioner", "provisioner", block.references);
        addMetaArguments(json, "", block.references);
        block.provider = providerNamed(json["provider_config_key"].string());
        return block;
    }

    void readModule(Json json, NodeId id) {
        const std::string path = result_.modules[id].path;
        for (const Json& resource : json["resources"].items())
            result_.modules[id].blocks.push_back(readBlock(resource, id));
        for (const auto& [name, variable] : json["variables"].members())
            result_.modules[id].variables[std::string(name)];
        for (const auto& [name, output] : json["outputs"].members()) {
            References& references = result_.modules[id].outputs[std::string(name)];
            const std::string shown = qualified(path, fmt::format("output.{}", name));
            addExpression(output["expression"], "value", shown, references);
            addMetaArguments(output, shown + ": ", references);
        }
        for (const auto& [name, call] : json["module_calls"].members()) {
            Module child{qualified(path, fmt::format("module.{}", name)), id};
            addMetaArguments(call, child.path + ": ", child.callReferences);
            for (const auto& [variable, expression] : call["expressions"].members())
                addExpression(expression, std::string(variable), fmt::format("{}.var.{}", child.path, variable),
                              child.arguments[std::string(variable)]);
            result_.modules[id].children.emplace(name, countOf(result_.modules));
            result_.modules.push_back(std::move(child));
            readModule(call["module"], countOf(result_.modules) - 1);
        }
    }

    Json providers_;
    Configuration result_;
    std::map<std::string, NodeId> providerIds_;
};

} // namespace

std::optional<Reference> referenceFrom(const std::vector<Step>& steps) {
    constexpr std::string_view symbols[] = {"each", "count", "path", "self", "terraform", "tofu", "action"};
    if (steps.size() < 2 || steps[1].isKey || has(symbols, steps[0].text))
        return std::nullopt;
    const std::string& root = steps[0].text;
    if (root == "local")
        return Reference{Reference::Kind::Local, steps[1].text};
    if (root == "var")
        return Reference{Reference::Kind::Variable, steps[1].text};
    if (root == "module") {
        const std::size_t output = steps.size() > 2 && steps[2].isKey ? 3 : 2;
        if (output < steps.size() && !steps[output].isKey)
            return Reference{Reference::Kind::Output, steps[1].text, steps[output].text};
        return Reference{Reference::Kind::Module, steps[1].text};
    }
    const std::size_t length = root == "data" || root == "ephemeral" || root == "resource" ? 3 : 2;
    if (steps.size() < length)
        return std::nullopt;
    Reference reference{Reference::Kind::Resource, steps[length - 2].text + "." + steps[length - 1].text};
    if (root == "data" || root == "ephemeral")
        reference.name = root + "." + reference.name;
    if (steps.size() > length && steps[length].isKey)
        reference.key = steps[length].text;
    return reference;
}

bool isMetaArgument(const std::string& name) {
    constexpr std::string_view names[] = {"count",     "for_each",    "depends_on", "provider",
                                          "lifecycle", "provisioner", "connection"};
    return has(names, name);
}

Configuration configurationOfPlan(Json configuration) {
    return PlanConfigurationReader(configuration).finish();
}

} // namespace rehearse::terraform
