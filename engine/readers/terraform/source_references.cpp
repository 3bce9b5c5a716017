#include "engine/readers/terraform/source_references.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <fmt/format.h>

namespace rehearse::terraform {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

/// The steps of a path up to its first that is computed, and those as text. The
/// text is put together and not quoted from the file, so that it can hold no
/// value.
std::pair<std::vector<Step>, std::string> literalSteps(const Expression& path) {
    std::vector<Step> steps{{false, path.text}};
    std::string text = path.text;
    bool isLiteral = true;
    for (const Expression& step : path.parts) {
        const Expression* key = step.kind == Kind::Index ? step.parts.data() : nullptr;
        const bool hasLiteralKey = key && (key->kind == Kind::Number || key->kind == Kind::String);
        isLiteral = isLiteral && (step.kind == Kind::Attribute || hasLiteralKey);
        if (isLiteral)
            steps.push_back({key != nullptr, !key                        ? step.text
                                             : key->kind == Kind::Number ? formatNumber(key->number)
                                                                         : '"' + key->text});
        if (step.kind == Kind::Attribute)
            text += "." + step.text;
        else
            text += fmt::format("[{}]", !key                        ? "*"
                                        : key->kind == Kind::Path   ? literalSteps(*key).second
                                        : !hasLiteralKey            ? "…"
                                        : key->kind == Kind::Number ? formatNumber(key->number)
                                                                    : quote(key->text));
    }
    return {steps, text};
}

void addOutside(const Expression& expression, const std::string& field, const std::string& shownAs,
                const std::vector<std::string>& iterators, References& into) {
    syntax::forEachPath(expression, [&](const Expression& path) {
        const auto [steps, text] = literalSteps(path);
        std::optional<Reference> reference = has(iterators, path.text) ? std::nullopt : referenceFrom(steps);
        if (!reference)
            return;
        reference->field = field;
        reference->origin = {
            field == "depends_on"
                ? fmt::format("{} = [{}]", shownAs, text)
                : fmt::format(fmt::runtime(&path == &expression ? "{} = {}" : "{} = … {} …"), shownAs, text),
            path.range};
        into.push_back(std::move(*reference));
    });
}

std::string_view keywordIn(const syntax::Body& body, std::string_view name) {
    const Expression* value = body.find(name);
    return value ? std::string_view(value->text) : std::string_view();
}

/// `field` is empty at the top of the block.
void addFromBody(const syntax::Body& body, const std::string& field, const std::string& prefix,
                 const std::vector<std::string>& iterators, References& into) {
    for (const syntax::Attribute& attribute : body.attributes) {
        const std::string& name = attribute.name.text;
        if (!(field.empty() && name == "provider") && !(field == "lifecycle" && name == "ignore_changes"))
            addOutside(attribute.value, field.empty() ? name : field, prefix + name, iterators, into);
    }
    for (const syntax::Block& block : body.blocks) {
        const bool isDynamic = block.keyword.text == "dynamic" && !block.labels.empty();
        const std::string& name = isDynamic ? block.labels[0].text : block.keyword.text;
        // What runs at destroy time can refer only to its own object.
        if (name == "provisioner" && keywordIn(block.body, "when") == "destroy")
            continue;
        std::vector<std::string> inside = iterators;
        if (isDynamic)
            inside.emplace_back(block.body.find("iterator") ? keywordIn(block.body, "iterator") : name);
        addFromBody(block.body, field.empty() ? name : field, name == "content" ? prefix : prefix + name + ".", inside,
                    into);
    }
}

} // namespace

void addReferences(const Expression& expression, const std::string& field, const std::string& shownAs,
                   References& into) {
    addOutside(expression, field, shownAs, {}, into);
}

void addReferences(const syntax::Body& body, const std::string& prefix, References& into) {
    addFromBody(body, {}, prefix, {}, into);
}

} // namespace rehearse::terraform
