#include "engine/readers/terraform/module_source.h"
#include "engine/base/containers.h"
#include "engine/eval/hcl/evaluate.h"
#include "engine/readers/terraform/evaluated/definitions.h"

namespace rehearse::terraform {
namespace {

/// What is known before any module is read.
class EarlyScope : public hcl::Scope {
public:
    explicit EarlyScope(const Module& module) : module_(module), definitions_(*module.written) {}

    Value valueOf(const syntax::Expression& expression) { return hcl::evaluateOrUnknown(expression, {this, effort_}); }

    Found find(const syntax::Expression& path) override {
        const std::vector<std::string_view> names = syntax::leadingNames(path);
        const std::string name(names.size() > 1 ? names[1] : "");
        if (const auto* local = names[0] == "local" ? lookUp(definitions_.locals, name) : nullptr)
            return {valueOf(**local), 1};
        const auto* variable = names[0] == "var" ? lookUp(definitions_.variables, name) : nullptr;
        if (variable && !module_.arguments.contains(name) && (*variable)->body.find("default"))
            return {hcl::evaluateAlone(*(*variable)->body.find("default")), 1};
        return {hcl::unknownBecauseOf(path.text), 0};
    }

private:
    const Module& module_;
    Definitions definitions_;
    hcl::Effort effort_;
};

} // namespace

std::string sourceOfCall(const syntax::Block& call, const Module& caller) {
    const syntax::Expression* source = call.body.find("source");
    if (!source || source->kind == syntax::Expression::Kind::String)
        return source ? source->text : "";
    try {
        const Value value = EarlyScope(caller).valueOf(*source);
        return value.text() ? *value.text() : "";
    } catch (const hcl::Exhausted&) {
        return {};
    }
}

} // namespace rehearse::terraform
