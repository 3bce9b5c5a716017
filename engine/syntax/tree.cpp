#include "engine/syntax/tree.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

namespace rehearse::syntax {
namespace {

using Kind = Expression::Kind;

void visitPaths(const Expression& expression, std::vector<std::string_view>& bound,
                const std::function<void(const Expression&)>& visit) {
    if (expression.kind == Kind::Path && !has(bound, expression.text))
        visit(expression);
    const std::size_t outer = bound.size();
    for (const Expression& part : expression.parts) {
        visitPaths(part, bound, visit);
        if (expression.kind == Kind::For && bound.size() == outer)
            append(bound, split(expression.text, ' '));
    }
    bound.resize(outer);
}

} // namespace

const Expression* Body::find(std::string_view name) const {
    for (const Attribute& attribute : attributes)
        if (attribute.name.text == name)
            return &attribute.value;
    return nullptr;
}

void forEachPath(const Expression& expression, const std::function<void(const Expression&)>& visit) {
    std::vector<std::string_view> bound;
    visitPaths(expression, bound, visit);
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
    if (expression.kind == Kind::List || expression.kind == Kind::Map)
        return std::ranges::all_of(expression.parts, isConstant);
    return has(std::initializer_list<Kind>{Kind::Null, Kind::Bool, Kind::Number, Kind::String}, expression.kind);
}

} // namespace rehearse::syntax
