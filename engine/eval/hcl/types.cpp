#include "engine/eval/hcl/types.h"

#include "engine/eval/hcl/evaluate.h"

#include <fmt/format.h>

namespace rehearse::hcl {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

/// `list` alone, and `"list"` in old source, have members of any type.
const Expression& memberTypeOf(const Expression& type) {
    static const Expression any{.kind = Kind::Path, .text = "any"};
    return type.kind == Kind::Call && !type.parts.empty() ? type.parts[0] : any;
}

Value::List convertItems(const Expression& type, const Value& value) {
    Value::List items;
    for (const Value& item : itemsOf(value))
        items.push_back(convertTo(memberTypeOf(type), item));
    return items;
}

Value convertToMap(const Expression& type, const Value& value) {
    Value::Map entries = entriesOf(value);
    Value::List members;
    for (const auto& [key, entry] : entries)
        members.push_back(convertTo(memberTypeOf(type), entry));
    members = unified(std::move(members));
    for (std::size_t i = 0; i < entries.size(); ++i)
        entries[i].second = members[i];
    return Value(std::move(entries)).withShape(value.shape() == Shape::Open ? Shape::Open : Shape::Uniform);
}

Value convertAttribute(const Expression& type, const std::string& name, const Value& object) {
    const Value* given = object.find(name);
    if (!given && object.shape() == Shape::Open)
        given = object.find("");
    const bool isOptional = type.kind == Kind::Call && type.text == "optional";
    if (!given && !isOptional)
        throw Refusal{fmt::format("an object without the attribute {}", name)};
    if (!isOptional)
        return convertTo(type, *given);
    if ((!given || given->isNull()) && type.parts.size() > 1)
        return convertTo(type.parts[0], evaluateAlone(type.parts[1]));
    return convertTo(memberTypeOf(type), given ? *given : Value());
}

Value convertToObject(const Expression& attributes, const Value& value) {
    entriesOf(value);
    Entries entries;
    for (std::size_t i = 0; attributes.kind == Kind::Map && i < attributes.parts.size(); i += 2) {
        const std::string& name = attributes.parts[i].text;
        entries[name] = convertAttribute(attributes.parts[i + 1], name, value);
    }
    return makeMap(entries);
}

Value convertToTuple(const Expression& types, const Value& value) {
    Value::List items = itemsOf(value);
    if (items.size() != types.parts.size())
        throw Refusal{"a tuple of another length"};
    for (std::size_t i = 0; i < items.size(); ++i)
        items[i] = convertTo(types.parts[i], items[i]);
    return Value(std::move(items));
}

Value convertKnown(const Expression& type, const Value& value) {
    const std::string& name = type.text;
    if (name == "string")
        return Value(textOf(value));
    if (name == "number")
        return Value(numberOf(value));
    if (name == "bool")
        return Value(flagOf(value));
    if (name == "list")
        return makeList(convertItems(type, value));
    if (name == "set")
        return makeSet(convertItems(type, value));
    if (name == "map")
        return convertToMap(type, value);
    if (name == "object")
        return convertToObject(memberTypeOf(type), value);
    if (name == "tuple")
        return convertToTuple(memberTypeOf(type), value);
    return value;
}

} // namespace

Value convertTo(const Expression& type, const Value& value) {
    if (!value.isNull() && !value.unknown())
        return derivedFrom(value, convertKnown(type, value));
    // A conditional takes its type from a branch that is null or unknown too.
    if (type.text == "set")
        return value.withShape(Shape::Set);
    if (type.text == "list" || type.text == "map")
        return value.withShape(Shape::Uniform);
    return value;
}

bool isPrimitiveType(const Expression& type) {
    return type.text == "string" || type.text == "number" || type.text == "bool";
}

} // namespace rehearse::hcl
