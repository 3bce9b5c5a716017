#include "engine/readers/record/links.h"

#include <fmt/format.h>

namespace rehearse::record {
namespace {

using syntax::Attribute;
using syntax::Expression;
using Kind = Expression::Kind;

/// `field = part`, with an ellipsis for whatever else the field holds.
std::string excerpt(const Sources& sources, const std::string& name, const Expression& whole, const Expression& part) {
    const std::string_view text = sources.textOf(part.range);
    if (part.range == whole.range)
        return fmt::format("{} = {}", name, text);
    if (whole.kind == Kind::List)
        return fmt::format("{} = [{}{}]", name, text,
                           whole.parts.size() == 1 && whole.parts[0].range == part.range ? "" : ", …");
    return fmt::format("{} = … {} …", name, text);
}

void linkHandWritten(const Sources& sources, NodeId resource, const Attribute& field, Paths& paths, Model& model) {
    const std::string& name = field.name.text;
    const bool pointsAway = name == "before" || name == "notify";
    const EdgeKind kind = name == "notify" || name == "subscribe" ? EdgeKind::Notify : EdgeKind::Explicit;
    for (const Expression& entry :
         field.value.kind == Kind::List ? std::span(field.value.parts) : std::span(&field.value, 1))
        if (const NodeId other = paths.resourceNamedBy(entry); other != noNode)
            model.links.push_back({pointsAway ? other : resource, pointsAway ? resource : other, kind,
                                   model.addOrigin(excerpt(sources, name, field.value, entry), entry.range)});
}

bool isAttachment(const FieldSlot& field) {
    return field.resource != noNode && field.name() == "attached";
}

} // namespace

void spellOutAttachments(Declarations& declarations, const Paths& paths) {
    for (FieldSlot& field : declarations.fields)
        if (isAttachment(field) && field.expression().kind == Kind::Path)
            if (const auto target = paths.find(field.expression()); target && target->resource != noNode)
                field.written.value = {Kind::String, field.expression().range,
                                       declarations.resources[target->resource].address};
}

void addLinks(const Sources& sources, const Declarations& declarations, const Evaluator& evaluator, Paths& paths,
              Model& model) {
    std::vector<NodeId> nodeOf;
    nodeOf.reserve(declarations.fields.size());
    for (const FieldSlot& field : declarations.fields)
        nodeOf.push_back(field.resource != noNode ? field.resource
                                                  : model.addJunction(field.owner + "." + field.name()));

    for (FieldId id = 0; id < declarations.fields.size(); ++id) {
        const FieldSlot& field = declarations.fields[id];
        const std::string name = field.resource == noNode ? model.nameOf(nodeOf[id]) : field.name();
        const auto link = [&](NodeId to, EdgeKind kind, const Expression& part) {
            model.links.push_back(
                {nodeOf[id], to, kind, model.addOrigin(excerpt(sources, name, field.expression(), part), part.range)});
        };
        if (field.resource != noNode && declarations.resources[field.resource].isSynthetic()) {
            const SourceRange cause = field.expression().range;
            model.links.push_back({nodeOf[id], paths.find(field.expression())->resource, EdgeKind::Implicit,
                                   model.addOrigin(std::string(sources.textOf(cause)), cause)});
            continue;
        }
        if (isAttachment(field)) {
            if (field.value && !field.value->isNull()) {
                const bool isText = field.value->text() != nullptr;
                const Expression named{isText ? Kind::String : Kind::Null, field.expression().range,
                                       isText ? *field.value->text() : ""};
                if (const NodeId other = paths.resourceNamedBy(named); other != noNode)
                    link(other, EdgeKind::Attach, named);
            }
            continue;
        }
        syntax::forEachPath(field.expression(), [&](const Expression& path) {
            const std::optional<PathTarget> target = paths.find(path);
            if (target && target->resource != noNode)
                link(target->resource, EdgeKind::Implicit, path);
            // Locals that define each other are reported by evaluation, not again as a cycle.
            else if (target && !evaluator.isKnotted(id))
                link(nodeOf[target->field], EdgeKind::Implicit, path);
        });
    }
    for (NodeId resource = 0; resource < declarations.resources.size(); ++resource)
        for (const Attribute& field : declarations.resources[resource].steering)
            if (field.name.text != "standalone")
                linkHandWritten(sources, resource, field, paths, model);
}

} // namespace rehearse::record
