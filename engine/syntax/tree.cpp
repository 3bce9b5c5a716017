#include "engine/syntax/tree.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <span>

namespace rehearse::syntax {
namespace {

using Kind = Expression::Kind;

void visitPaths(const Expression& expression, std::vector<std::string_view>& boundNames,
                const std::function<void(const Expression&)>& visit) {
    if (expression.kind == Kind::Path && !has(boundNames, expression.text))
        visit(expression);
    if (!isLoop(expression)) {
        for (const Expression& part : expression.parts)
            visitPaths(part, boundNames, visit);
        return;
    }

    const Expression& collection = expression.parts.front();
    visitPaths(collection, boundNames, visit);
    const std::size_t boundOutside = boundNames.size();
    append(boundNames, split(expression.text, ' '));
    for (const Expression& part : std::span(expression.parts).subspan(1))
        visitPaths(part, boundNames, visit);
    boundNames.resize(boundOutside);
}

} // namespace

const Expression* Body::find(std::string_view name) const {
    for (const Attribute& attribute : attributes)
        if (attribute.name.text == name)
            return &attribute.value;
    return nullptr;
}

bool isOperation(const Expression& expression) {
    const Kind kind = expression.kind;
    return kind == Kind::Unary || kind == Kind::Binary || kind == Kind::Conditional;
}

bool isLoop(const Expression& expression) {
    const Kind kind = expression.kind;
    return kind == Kind::ListFor || kind == Kind::MapFor || kind == Kind::ForDirective;
}

bool isBareName(const Expression& expression) {
    return expression.kind == Kind::Path && expression.parts.empty();
}

bool isKey(const Expression& whole, std::size_t index) {
    return whole.kind == Kind::Map && index % 2 == 0;
}

void forEachPath(const Expression& expression, const std::function<void(const Expression&)>& visit) {
    std::vector<std::string_view> boundNames;
    visitPaths(expression, boundNames, visit);
}

std::vector<std::string_view> leadingNames(const Expression& path) {
    std::vector<std::string_view> names{path.text};
    for (const Expression& step : path.parts) {
        if (step.kind != Kind::Attribute)
            break;
        names.push_back(step.text);
    }
    return names;
}

bool isConstant(const Expression& expression) {
    switch (expression.kind) {
    case Kind::Null:
    case Kind::Bool:
    case Kind::Number:
    case Kind::String:
        return true;
    case Kind::List:
    case Kind::Map:
        return std::ranges::all_of(expression.parts, isConstant);
    default:
        return false;
    }
}

void forEachPath(const Body& body, const std::function<void(const Expression&)>& visit) {
    for (const Attribute& attribute : body.attributes)
        forEachPath(attribute.value, visit);
    for (const Block& block : body.blocks)
        forEachPath(block.body, visit);
}

const Block* Body::findBlock(std::string_view keyword) const {
    for (const Block& block : blocks)
        if (block.keyword.text == keyword)
            return &block;
    return nullptr;
}

} // namespace rehearse::syntax
