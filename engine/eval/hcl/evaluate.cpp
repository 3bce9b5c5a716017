#include "engine/eval/hcl/evaluate.h"

#include "engine/base/limits.h"
#include "engine/eval/evaluate.h"

namespace rehearse::hcl {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

constexpr std::size_t mostSteps = 20'000'000;
/// Named values lead to each other, and this keeps a long chain of them within the stack.
constexpr std::size_t mostDepth = 1200;
/// Working on a large value counts as a step for so many of its bytes.
constexpr std::size_t bytesInAStep = 64;

class Descent {
public:
    explicit Descent(Effort& effort) : effort_(effort) { ++effort_.depth; }
    ~Descent() { --effort_.depth; }
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;

private:
    Effort& effort_;
};

Value evaluatePath(const Expression& path, const Context& context) {
    for (const Context::Binding* binding = context.bindings; binding; binding = binding->outer)
        if (binding->name == path.text)
            return takeSteps(binding->value, path.parts, context);
    if (!context.scope)
        throw Refusal{"a reference where none may stand"};
    const Scope::Found found = context.scope->find(path);
    return takeSteps(found.value, std::span(path.parts).subspan(found.steps), context);
}

Value evaluateList(const Expression& list, const Context& context) {
    Value::List items;
    for (const Expression& item : list.parts)
        items.push_back(evaluate(item, context));
    return Value(std::move(items));
}

Value evaluateMap(const Expression& map, const Context& context) {
    Entries entries;
    bool isSensitive = false;
    for (std::size_t i = 0; i < map.parts.size(); i += 2) {
        const Value key = evaluate(map.parts[i], context);
        if (key.unknown())
            return unknownFrom(key);
        isSensitive = isSensitive || key.isSensitive();
        entries[textOf(key)] = evaluate(map.parts[i + 1], context);
    }
    return makeMap(entries).withSensitivity(isSensitive);
}

Value evaluateByKind(const Expression& expression, const Context& context) {
    switch (expression.kind) {
    case Kind::Null:
        return {};
    case Kind::Bool:
    case Kind::Number:
    case Kind::String:
        return eval::scalarOf(expression).value_or(Value());
    case Kind::List:
        return evaluateList(expression, context);
    case Kind::Map:
        return evaluateMap(expression, context);
    case Kind::Path:
        return evaluatePath(expression, context);
    case Kind::Traversal:
        return takeSteps(evaluate(expression.parts[0], context), std::span(expression.parts).subspan(1), context);
    case Kind::Call:
        return evaluateCall(expression, context);
    case Kind::Unary:
        return evaluateUnary(expression, context);
    case Kind::Binary:
        return evaluateBinary(expression, context);
    case Kind::Conditional:
        return evaluateConditional(expression, context);
    case Kind::ListFor:
    case Kind::MapFor:
    case Kind::ForDirective:
        return evaluateLoop(expression, context);
    case Kind::Template:
    case Kind::DirectiveBody:
    case Kind::IfDirective:
        return evaluateTemplate(expression, context);
    default:
        return unknownBecauseOf(Refusal{"an expression that cannot be read"});
    }
}

/// The others only hand on what is there already.
bool makesItsValue(const Expression& expression) {
    return expression.kind == Kind::Call || expression.kind == Kind::Conditional || expression.kind == Kind::Template;
}

} // namespace

void checkWeight(std::size_t weight, SourceRange where) {
    if (weight > limits::valueBytes)
        throw Exhausted{"this value is larger than the limit of 16 MiB", where};
}

Value evaluate(const Expression& expression, const Context& context) {
    const Descent descent(context.effort);
    if (context.effort.depth > mostDepth)
        return unknownBecauseOf("a chain of references that is too long to follow");
    if (++context.effort.steps > mostSteps)
        throw Exhausted{"working out the instances takes more than the limit of 20,000,000 steps", expression.range};

    Value value = evaluateByKind(expression, context);
    checkWeight(value.weight(), expression.range);
    if (value.depth() > limits::nesting)
        throw Exhausted{"this value is nested deeper than the limit of 512", expression.range};
    if (makesItsValue(expression))
        context.effort.steps += value.weight() / bytesInAStep;
    return value;
}

Value evaluateOrUnknown(const Expression& expression, const Context& context) {
    try {
        return evaluate(expression, context);
    } catch (const Refusal& refusal) {
        return unknownBecauseOf(refusal);
    }
}

Value evaluateAlone(const Expression& expression) {
    Effort effort;
    try {
        return evaluateOrUnknown(expression, {.effort = effort});
    } catch (const Exhausted& limit) {
        return unknownBecauseOf(Refusal{limit.message});
    }
}

} // namespace rehearse::hcl
