#include "engine/readers/record/type_checks.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <fmt/format.h>

namespace rehearse::record {
namespace {

/// How a value does not fit its type.
struct Misfit {
    Code code = Code::TypeMismatch;
    /// It follows the name of the field in a sentence.
    std::string complaint{};
    std::string hint{};
};

/// As Value::kindName spells it. A set with members of several kinds wants whichever of them the value has.
std::string_view wantedKind(const FieldType& type, const Value& value) {
    switch (type.kind) {
    case FieldType::Kind::String:
        return "a string";
    case FieldType::Kind::Number:
    case FieldType::Kind::Range:
        return "a number";
    case FieldType::Kind::Bool:
        return "a bool";
    case FieldType::Kind::Map:
        return "a map";
    case FieldType::Kind::List:
        return "a list";
    case FieldType::Kind::Set:
        for (const Value& member : type.members)
            if (member.kindName() == value.kindName())
                return member.kindName();
        return type.members.front().kindName();
    case FieldType::Kind::Output:
    case FieldType::Kind::Unreadable:
        break;
    }
    return value.kindName();
}

Misfit wrongKind(const FieldType& type, const Value& value) {
    const std::string complaint = fmt::format("must be {}, but is {}", wantedKind(type, value), value.kindName());
    const bool isQuotedNumber = value.text() && parseNumber(*value.text());
    if (type.wantsNumber() && isQuotedNumber)
        return {Code::TypeMismatch, complaint, "Write the number without quotes."};
    return {Code::TypeMismatch, complaint, "Change the value, or the type."};
}

Misfit outOfSet(const FieldType& set, const Value& value) {
    constexpr std::size_t mostListed = 12;
    std::vector<std::string> members;
    for (const Value& member : set.members)
        members.push_back(member.display());
    const std::string shown = shortened(value.display());
    const std::string choice = fmt::format("Choose from {}.", listed(members, mostListed));
    return {
        .code = Code::OutOfSet,
        .complaint = fmt::format("is {}, which is not one of its values", shown),
        .hint = didYouMean(shown, members, choice),
    };
}

Misfit outOfRange(const FieldType& range, const Value& value) {
    return {
        .code = Code::OutOfRange,
        .complaint = fmt::format("is {}, outside its range", shortened(value.display())),
        .hint = fmt::format("Keep it from {} to {}.", formatNumber(range.low), formatNumber(range.high)),
    };
}

std::optional<Misfit> misfitOf(const FieldType& type, const Value& value) {
    const bool isLeftOut = value.isNull() && type.isOptional;
    if (value.unknown() || isLeftOut || type.kind == FieldType::Kind::Unreadable)
        return std::nullopt;
    if (type.kind == FieldType::Kind::Output)
        return Misfit{Code::TypeMismatch, "is an output, which only the platform sets", "Remove the field."};
    if (value.kindName() != wantedKind(type, value))
        return wrongKind(type, value);
    if (type.kind == FieldType::Kind::Set && !has(type.members, value))
        return outOfSet(type, value);
    if (type.kind == FieldType::Kind::Range && (*value.number() < type.low || *value.number() > type.high))
        return outOfRange(type, value);
    return std::nullopt;
}

Diagnostic pointingAtType(Diagnostic diagnostic, const FieldType& type) {
    diagnostic.notes.push_back({"its type is declared here", type.where});
    return diagnostic;
}

Diagnostic untypedField(const Owner& owner, const FieldSlot& field, const Types::Fields& typed) {
    const std::string message = fmt::format("the type {} has no field {}", owner.type, field.name());
    const std::string hint = didYouMean(field.name(), keysOf(typed), "Add it to the type block, or remove it.");
    return makeError(Stage::Type, Code::UntypedField, message, hint, field.written.name.range, owner.address);
}

Diagnostic missingField(const Owner& owner, const std::string& name) {
    const std::string message = fmt::format("{} lacks the field {}", owner.address, name);
    return makeError(Stage::Type, Code::MissingField, message, "Set it, or make its type optional(...).", owner.where,
                     owner.address);
}

void checkValue(const FieldSlot& field, const FieldType& type, Diagnostics& diagnostics) {
    if (!field.value)
        return;
    const std::optional<Misfit> misfit = misfitOf(type, *field.value);
    if (!misfit)
        return;
    const Stage stage = syntax::isConstant(field.expression()) ? Stage::Type : Stage::Value;
    const std::string message = field.fullName() + " " + misfit->complaint;
    const Diagnostic error =
        makeError(stage, misfit->code, message, misfit->hint, field.expression().range, field.ownerAddress);
    diagnostics.push_back(pointingAtType(error, type));
}

void checkOwner(const Owner& owner, const Declarations& declarations, const Types& types, Diagnostics& diagnostics) {
    const Types::Fields* typed = lookUp(types.kinds(), owner.type);
    if (!typed || owner.isSynthetic())
        return;
    for (const FieldId id : owner.fields) {
        const FieldSlot& field = declarations.fields[id];
        const FieldType* type = lookUp(*typed, field.name());
        if (type)
            checkValue(field, *type, diagnostics);
        else if (!types.isDamaged())
            diagnostics.push_back(untypedField(owner, field, *typed));
    }

    if (owner.damaged) // What seems to be missing may be there.
        return;
    for (const auto& [name, type] : *typed)
        if (type.isRequired() && !steers(name) && owner.findField(name) == none)
            diagnostics.push_back(pointingAtType(missingField(owner, name), type));
}

} // namespace

void checkTypes(const Declarations& declarations, const Types& types, Diagnostics& diagnostics) {
    checkOwner(declarations.environment, declarations, types, diagnostics);
    checkOwner(declarations.locals, declarations, types, diagnostics);
    for (const Owner& resource : declarations.resources)
        checkOwner(resource, declarations, types, diagnostics);
}

std::string platformRefusalOf(const Owner& resource, const Declarations& declarations, const Types& types) {
    for (const FieldId id : resource.fields) {
        const FieldSlot& field = declarations.fields[id];
        const FieldType* type = types.typeOf(resource.type, field.name());
        if (!type || !type->wantsNumber() || !field.value)
            continue;
        const std::optional<Misfit> misfit = misfitOf(*type, *field.value);
        if (misfit && misfit->code == Code::TypeMismatch)
            return field.name() + " " + misfit->complaint;
    }
    return {};
}

} // namespace rehearse::record
