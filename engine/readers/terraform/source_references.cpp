#include "engine/readers/terraform/source_references.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include "engine/syntax/expression_parser.h"
#include <fmt/format.h>

namespace rehearse::terraform {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

/// Nothing for a step that is computed, or a splat.
std::optional<Step> literalStep(const Expression& step) {
    if (step.kind == Kind::Attribute)
        return Step{false, step.text};
    if (step.kind != Kind::Index)
        return std::nullopt;
    const Expression& key = step.parts[0];
    if (key.kind == Kind::Number)
        return Step{true, formatNumber(key.number)};
    if (key.kind == Kind::String)
        return Step{true, '"' + key.text};
    return std::nullopt;
}

/// Up to the first that is computed.
std::vector<Step> literalSteps(const Expression& path) {
    std::vector<Step> steps{{false, path.text}};
    for (const Expression& part : path.parts) {
        std::optional<Step> step = literalStep(part);
        if (!step)
            break;
        steps.push_back(std::move(*step));
    }
    return steps;
}

std::string spellPath(const Expression& path);

std::string spellIndex(const Expression& key) {
    switch (key.kind) {
    case Kind::Path:
        return spellPath(key);
    case Kind::Number:
        return formatNumber(key.number);
    case Kind::String:
        return quote(key.text);
    default:
        return "…";
    }
}

/// The text is put together and not quoted from the file, so that it can hold no value.
std::string spellPath(const Expression& path) {
    std::string text = path.text;
    for (const Expression& step : path.parts) {
        if (step.kind == Kind::Attribute)
            text += "." + step.text;
        else if (step.kind == Kind::Index)
            text += "[" + spellIndex(step.parts[0]) + "]";
        else
            text += "[*]";
    }
    return text;
}

/// In `depends_on`, a quoted entry is the reference that it spells. That is deprecated, and still obeyed.
Expression withoutQuotes(Expression list) {
    for (Expression& entry : list.parts) {
        if (entry.kind != Kind::String)
            continue;
        const std::string text = entry.text;
        syntax::Scanner scanner(text, {entry.range.file, entry.range.begin + 1}, Dialect::Hcl);
        try {
            entry = syntax::parseExpression(scanner, syntax::Lines::End);
        } catch (const syntax::SyntaxError&) {
            entry.kind = Kind::Invalid;
        }
    }
    return list;
}

void addOutside(const Expression& written, const std::string& field, const std::string& shownAs,
                const std::vector<std::string>& iterators, References& into) {
    const bool isDependsOn = field == "depends_on" && written.kind == Kind::List;
    const Expression unquoted = isDependsOn ? withoutQuotes(written) : Expression();
    const Expression& expression = isDependsOn ? unquoted : written;
    syntax::forEachPath(expression, [&](const Expression& path) {
        if (has(iterators, path.text))
            return;
        std::optional<Reference> reference = referenceFrom(literalSteps(path));
        if (!reference)
            return;
        std::string value = spellPath(path);
        if (field == "depends_on")
            value = "[" + value + "]";
        else if (&path != &expression)
            value = "… " + value + " …";
        reference->field = field;
        reference->origin = {shownAs + " = " + value, path.range};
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
        std::string innerPrefix = prefix;
        if (name != "content")
            innerPrefix += name + ".";
        addFromBody(block.body, field.empty() ? name : field, innerPrefix, inside, into);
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

void addReferencesOfActions(const syntax::Block& block, const std::vector<syntax::Block>& module, References& into) {
    const syntax::Block* lifecycle = block.body.findBlock("lifecycle");
    if (!lifecycle)
        return;
    const auto isBefore = [](const Expression& event) { return event.text.starts_with("before_"); };
    const auto addAction = [&](const Expression& path) {
        const std::vector<std::string_view> names = syntax::leadingNames(path);
        for (const syntax::Block& action : module)
            if (action.keyword.text == "action" && names.size() == 3 && action.labels[0].text == names[1] &&
                action.labels[1].text == names[2])
                addFromBody(action.body, "lifecycle", spellPath(path) + ": ", {}, into);
    };
    for (const syntax::Block& trigger : lifecycle->body.blocks) {
        const Expression* events = trigger.body.find("events");
        const Expression* actions = trigger.body.find("actions");
        if (events && actions && std::ranges::any_of(events->parts, isBefore))
            syntax::forEachPath(*actions, addAction);
    }
}

} // namespace rehearse::terraform
