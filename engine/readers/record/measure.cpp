#include "engine/readers/record/measure.h"

#include "engine/base/containers.h"

namespace rehearse::record {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

/// Counts the nodes of an expression and gives its depth. A map's keys, a string's own text and a path's steps are
/// parts of their node.
std::size_t countNodes(const Expression& expression, Metrics& metrics) {
    static const std::map<Kind, std::string> names{
        {Kind::Number, "number"}, {Kind::String, "string"},  {Kind::Template, "string"},
        {Kind::Path, "path"},     {Kind::Traversal, "path"}, {Kind::Call, "call"},
        {Kind::Map, "map"},       {Kind::List, "list"},      {Kind::Bool, "bool"}};
    const std::string* name = lookUp(names, expression.kind);
    if (!name)
        return expression.kind == Kind::Null ? 1 : 0;
    ++metrics.nodes[*name];
    std::size_t below = 0;
    for (std::size_t i = 0; i < expression.parts.size(); ++i)
        if (!(expression.kind == Kind::Map && i % 2 == 0) &&
            !(expression.kind == Kind::Template && expression.parts[i].kind == Kind::String))
            below = std::max(below, countNodes(expression.parts[i], metrics));
    return below + 1;
}

} // namespace

Metrics measure(const Declarations& declarations, const Types& types, const Paths& paths,
                const std::vector<FieldId>& order) {
    Metrics metrics{.blocks = declarations.environment.blockCount + declarations.locals.blockCount,
                    .kinds = types.kinds().size()};
    for (const char* kind : {"number", "string", "path", "call", "map", "list", "bool"})
        metrics.nodes[kind] = 0;
    for (const Scope& resource : declarations.resources)
        metrics.blocks += resource.blockCount;
    for (const auto& [kind, fields] : types.kinds()) {
        metrics.typedFields += fields.size();
        for (const auto& [name, type] : fields)
            metrics.constrained += type.isConstrained() ? 1U : 0U;
    }

    constexpr std::size_t mostHops = std::size_t{1} << 52; // They can double at each step.
    std::vector<std::size_t> hops(declarations.fields.size());
    for (const FieldId id : order) {
        const FieldSlot& field = declarations.fields[id];
        if (field.resource != noNode && declarations.resources[field.resource].isSynthetic())
            continue;
        const Kind kind = field.expression().kind;
        ++metrics.assignments;
        metrics.computed += kind == Kind::Number || kind == Kind::String || kind == Kind::Bool ? 0 : 1;
        const std::size_t depth = countNodes(field.expression(), metrics);
        syntax::forEachPath(field.expression(), [&](const Expression& path) {
            const std::optional<PathTarget> target = paths.find(path);
            hops[id] = std::min(mostHops, hops[id] + 1 + (target && target->field != noNode ? hops[target->field] : 0));
        });
        if (field.resource == noNode)
            continue;
        metrics.deepest = std::max(metrics.deepest, depth);
        metrics.mostHops = std::max(metrics.mostHops, hops[id]);
        const FieldType* type = types.typeOf(declarations.resources[field.resource].type, field.name());
        metrics.typeBlind += type && type->isConstrained() && !syntax::isConstant(field.expression()) ? 1U : 0U;
    }
    return metrics;
}

} // namespace rehearse::record
