#include "engine/readers/terraform/evaluated/expansion.h"
#include "engine/base/limits.h"
#include "engine/readers/terraform/address.h"
#include "engine/readers/terraform/evaluated/definitions.h"
#include <absl/strings/str_replace.h>

namespace rehearse::terraform {
namespace {

using Instances = std::vector<Expansion::Instance>;

Instances countedInstances(const Value& value, SourceRange where) {
    if (hcl::numberOf(value) > limits::resources)
        throw hcl::Exhausted{"this count is more than the limit of 1,000,000 resources", where};
    const std::int64_t count = hcl::wholeNumberOf(value);
    if (count < 0)
        throw hcl::Refusal{"a negative count"};
    Instances instances;
    for (std::int64_t index = 0; index < count; ++index)
        instances.push_back({Value(static_cast<double>(index))});
    return instances;
}

Instances keyedInstances(const Value& value) {
    if (value.isSensitive())
        throw hcl::Refusal{"keys that come from a sensitive value"};
    Instances instances;
    if (value.map()) {
        for (const auto& [key, entry] : *value.map())
            instances.push_back({Value(key), entry});
        return instances;
    }
    if (!value.list() || value.shape() != hcl::Shape::Set)
        throw hcl::Refusal{std::string(value.kindName()) + " where a map or a set is needed"};
    for (const Value& item : *value.list()) {
        if (!item.text())
            throw hcl::Refusal{"a set that holds " + std::string(item.kindName())};
        instances.push_back({item, item});
    }
    return instances;
}

} // namespace

std::string Expansion::Instance::spelledKey() const {
    if (key.unknown())
        return "[*]";
    return absl::StrReplaceAll(spellKey(key), {{"${", "$${"}, {"%{", "%%{"}});
}

Expansion Expansion::unknown(By by, const Value& doubt) {
    return {.by = by, .instances = {{doubt, doubt}}, .doubt = doubt};
}

Value Expansion::gather(Value::List members) const {
    if (by == By::Count)
        return Value(std::move(members));
    if (by != By::ForEach)
        return members.empty() ? Value() : members[0];
    Value::Map entries;
    for (std::size_t i = 0; i < members.size(); ++i)
        entries.emplace_back(*instances[i].key.text(), std::move(members[i]));
    return Value(std::move(entries));
}

hcl::Context::Binding Expansion::bindingFor(const Instance& instance) const {
    if (by == By::Count)
        return {"count", Value(Value::Map{{"index", instance.key}})};
    if (by == By::ForEach)
        return {"each", Value(Value::Map{{"key", instance.key}, {"value", instance.value}})};
    return {};
}

Expansion expandBlock(const syntax::Block& block, const hcl::Context& context) {
    const syntax::Attribute* repetition = findRepetition(block);
    if (!repetition)
        return {.instances = Instances(1)};
    static const std::map<std::string, Expansion::By> ways{
        {"count", Expansion::By::Count}, {"for_each", Expansion::By::ForEach}, {"enabled", Expansion::By::Enabled}};
    const Expansion::By by = ways.at(repetition->name.text);
    try {
        const Value value = hcl::evaluate(repetition->value, context);
        if (hcl::isShapeless(value))
            return Expansion::unknown(by, hcl::unknownFrom(value));
        if (by == Expansion::By::Count)
            return {by, countedInstances(value, repetition->value.range)};
        if (by == Expansion::By::ForEach)
            return {by, keyedInstances(value)};
        return {by, Instances(hcl::flagOf(value) ? 1 : 0)};
    } catch (const hcl::Refusal& refusal) {
        return Expansion::unknown(by, hcl::unknownBecauseOf(refusal));
    }
}

} // namespace rehearse::terraform
