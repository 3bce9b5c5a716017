#include "engine/eval/hcl/evaluate.h"

#include "engine/base/limits.h"
#include <fmt/format.h>

namespace rehearse::hcl {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;
using Steps = std::span<const Expression>;

Value entryAt(const Value& map, const std::string& key) {
    const Value* entry = map.find(key);
    if (!entry && map.shape() == Shape::Open)
        entry = map.find("");
    if (!entry)
        throw Refusal{"a key or an attribute that is not there"};
    return *entry;
}

Value memberAt(const Value& collection, const Value& key) {
    if (collection.map())
        return entryAt(collection, textOf(key));
    if (!collection.list())
        throw Refusal{fmt::format("a step into {}", collection.kindName())};
    const Value::List& items = sequenceOf(collection);
    const std::int64_t index = wholeNumberOf(key);
    if (index < 0 || index >= std::ssize(items))
        throw Refusal{"an index beyond the end of a list"};
    return items[static_cast<std::size_t>(index)];
}

Value takeStep(const Value& value, const Expression& step, const Context& context) {
    if (step.kind == Kind::Attribute && !value.map())
        throw Refusal{fmt::format("an attribute of {}", value.kindName())};
    const Value key = step.kind == Kind::Attribute ? Value(step.text) : evaluate(step.parts[0], context);
    if (key.unknown())
        return unknownFrom(key);
    return derivedFrom(value, derivedFrom(key, memberAt(value, key)));
}

bool isDotted(const Expression& step) {
    return step.kind == Kind::Attribute || (step.kind == Kind::Index && step.range == step.parts[0].range);
}

/// A single value counts as a list of one, and null as an empty one.
Value splat(const Value& value, Steps steps, const Context& context) {
    Value::List items;
    if (value.list())
        items = *value.list();
    else if (!value.isNull())
        items = {value};
    context.effort.steps += items.size();
    for (Value& item : items)
        item = takeSteps(item, steps, context);
    const bool isUniform = value.list() && value.shape() != Shape::Plain;
    return derivedFrom(value, Value(std::move(items)).withShape(isUniform ? Shape::Uniform : Shape::Plain));
}

} // namespace

Value takeSteps(Value value, Steps steps, const Context& context) {
    while (!steps.empty()) {
        if (value.unknown())
            return value.withShape(Shape::Plain);
        const Expression& step = steps.front();
        steps = steps.subspan(1);
        if (step.kind == Kind::FullSplat && steps.size() > limits::nesting)
            throw Exhausted{"this path has more than the limit of 512 steps", step.range};
        if (step.kind == Kind::FullSplat)
            return splat(value, steps, context);
        if (step.kind != Kind::AttributeSplat) {
            value = takeStep(value, step, context);
            continue;
        }
        const auto dotted = static_cast<std::size_t>(std::ranges::find_if_not(steps, isDotted) - steps.begin());
        value = splat(value, steps.first(dotted), context);
        steps = steps.subspan(dotted);
    }
    return value;
}

} // namespace rehearse::hcl
