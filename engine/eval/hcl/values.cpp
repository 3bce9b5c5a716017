#include "engine/eval/hcl/values.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <cmath>
#include <fmt/format.h>

namespace rehearse::hcl {
namespace {

constexpr std::size_t mostCauses = 4;
constexpr double largestExactInteger = 9007199254740992.0;

void collectCauses(const Value& value, Value::Unknown& into) {
    if (!value.holdsUnknown() || into.reads.size() >= mostCauses)
        return;
    if (const Value::Unknown* unknown = value.unknown()) {
        append(into.reads, unknown->reads);
        sortUnique(into.reads);
        if (into.formula.empty())
            into.formula = unknown->formula;
    }
    if (value.list())
        for (const Value& item : *value.list())
            collectCauses(item, into);
    if (value.map())
        for (const auto& [key, entry] : *value.map())
            collectCauses(entry, into);
}

[[noreturn]] void refuseKind(const Value& value, std::string_view wanted) {
    throw Refusal{fmt::format("{} where {} is needed", value.kindName(), wanted)};
}

bool comesFirstInASet(const Value& a, const Value& b) {
    if (a.number() && b.number())
        return *a.number() < *b.number();
    if (a.text() && b.text())
        return *a.text() < *b.text();
    return std::pair(a.kindName(), a.display()) < std::pair(b.kindName(), b.display());
}

bool tellsNoType(const Value& value) {
    return value.isNull() || value.unknown();
}

Value::List membersOf(const Value& collection) {
    if (collection.list())
        return *collection.list();
    Value::List members;
    for (const auto& [key, entry] : *collection.map())
        members.push_back(entry);
    return members;
}

/// The same keys or places, with other members.
Value withMembers(const Value& collection, Value::List members, Shape shape) {
    if (shape == Shape::Set)
        return derivedFrom(collection, makeSet(std::move(members)));
    if (collection.list())
        return derivedFrom(collection, Value(std::move(members)).withShape(shape));
    Value::Map entries = *collection.map();
    for (std::size_t i = 0; i < entries.size(); ++i)
        entries[i].second = std::move(members[i]);
    return derivedFrom(collection, Value(std::move(entries)).withShape(shape));
}

bool haveTheSamePlaces(const Value& a, const Value& b) {
    if (a.shape() != Shape::Plain || b.shape() != Shape::Plain)
        return false;
    if (a.list())
        return a.list()->size() == b.list()->size();
    return std::ranges::equal(*a.map(), *b.map(), {}, &Value::Map::value_type::first, &Value::Map::value_type::first);
}

/// Tuples of one length, or objects with the same attributes, stay what they are.
void unifyPlaceByPlace(const std::vector<Value*>& collections) {
    std::vector<Value::List> members;
    members.reserve(collections.size());
    for (const Value* collection : collections)
        members.push_back(membersOf(*collection));
    for (std::size_t place = 0; place < members[0].size(); ++place) {
        Value::List column;
        for (const Value::List& row : members)
            column.push_back(row[place]);
        column = unified(std::move(column));
        for (std::size_t row = 0; row < members.size(); ++row)
            members[row][place] = column[row];
    }
    for (std::size_t row = 0; row < members.size(); ++row)
        *collections[row] = withMembers(*collections[row], std::move(members[row]), Shape::Plain);
}

void unifyAllMembers(const std::vector<Value*>& collections, Shape shape) {
    Value::List all;
    for (const Value* collection : collections)
        append(all, membersOf(*collection));
    all = unified(std::move(all));
    auto next = all.begin();
    for (Value* collection : collections) {
        const auto count = collection->list() ? std::ssize(*collection->list()) : std::ssize(*collection->map());
        *collection = withMembers(*collection, {next, next + count}, shape);
        next += count;
    }
}

void unifyCollections(const Value::List& values, const std::vector<Value*>& collections) {
    const auto any = [&](Shape shape) { return std::ranges::count(values, shape, &Value::shape) > 0; };
    const auto isLikeTheFirst = [&](const Value* other) { return haveTheSamePlaces(*collections[0], *other); };
    if (any(Shape::Open))
        return;
    if (!any(Shape::Uniform) && any(Shape::Set) && collections[0]->list())
        unifyAllMembers(collections, Shape::Set);
    else if (!any(Shape::Uniform) && std::ranges::all_of(collections, isLikeTheFirst))
        unifyPlaceByPlace(collections);
    else
        unifyAllMembers(collections, Shape::Uniform);
}

} // namespace

Value unknownBecauseOf(std::string cause) {
    return Value(Value::Unknown{.reads = {std::move(cause)}});
}

Value unknownBecauseOf(const Refusal& refusal) {
    return Value(Value::Unknown{.formula = refusal.reason});
}

Value unknownFrom(Values values) {
    Value::Unknown unknown;
    for (const Value& value : values)
        collectCauses(value, unknown);
    return Value(std::move(unknown));
}

Value unknownFrom(const Value& value) {
    return unknownFrom(Values(&value, 1));
}

Value makeOpen(Entries known, const Value& rest) {
    known[""] = rest;
    return makeMap(known, Shape::Open);
}

Value makeMap(const Entries& entries, Shape shape) {
    return Value(Value::Map(entries.begin(), entries.end())).withShape(shape);
}

Value makeList(Value::List items) {
    return Value(unified(std::move(items))).withShape(Shape::Uniform);
}

Value makeSet(Value::List items) {
    if (std::ranges::any_of(items, &Value::holdsUnknown))
        return unknownFrom(items).withShape(Shape::Set);
    const bool isSensitive = std::ranges::any_of(items, &Value::holdsSensitive);
    items = unified(std::move(items));
    std::ranges::sort(items, comesFirstInASet);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return Value(std::move(items)).withShape(Shape::Set).withSensitivity(isSensitive);
}

bool isShapeless(const Value& value) {
    return value.unknown() || value.shape() == Shape::Open;
}

Value derivedFrom(const Value& source, const Value& value) {
    return value.withSensitivity(value.isSensitive() || source.isSensitive());
}

std::string textOf(const Value& value) {
    if (!value.text() && !value.number() && !value.flag())
        refuseKind(value, "a string");
    return value.asText();
}

double numberOf(const Value& value) {
    if (value.number())
        return *value.number();
    const std::optional<double> number = value.text() ? parseNumber(*value.text()) : std::nullopt;
    if (!number)
        refuseKind(value, "a number");
    return *number;
}

std::int64_t wholeNumberOf(const Value& value) {
    const double number = numberOf(value);
    if (number != std::floor(number) || std::abs(number) > largestExactInteger)
        throw Refusal{"a number that is not whole"};
    return static_cast<std::int64_t>(number);
}

bool flagOf(const Value& value) {
    if (value.flag())
        return *value.flag();
    if (!value.text() || !has(std::array{"true", "false", "1", "0"}, *value.text()))
        refuseKind(value, "a bool");
    return *value.text() == "true" || *value.text() == "1";
}

const Value::List& itemsOf(const Value& value) {
    if (!value.list())
        refuseKind(value, "a list");
    return *value.list();
}

const Value::Map& entriesOf(const Value& value) {
    if (!value.map())
        refuseKind(value, "a map");
    return *value.map();
}

const Value::List& sequenceOf(const Value& value) {
    if (value.shape() == Shape::Set)
        throw Refusal{"a set where a list is needed"};
    return itemsOf(value);
}

bool areEqual(const Value& a, const Value& b) {
    if (a.list() && b.list())
        return a.shape() == b.shape() && std::ranges::equal(*a.list(), *b.list(), areEqual);
    if (!a.map() || !b.map())
        return a == b;
    const auto areEqualEntries = [](const auto& x, const auto& y) {
        return x.first == y.first && areEqual(x.second, y.second);
    };
    return a.shape() == b.shape() && std::ranges::equal(*a.map(), *b.map(), areEqualEntries);
}

Value::List unified(Value::List values) {
    std::vector<Value*> typed;
    for (Value& value : values)
        if (!tellsNoType(value))
            typed.push_back(&value);
    const auto count = [&](auto kind) {
        return std::ranges::count_if(typed, [&](const Value* value) { return (value->*kind)() != nullptr; });
    };
    if (typed.empty() || values.size() == 1)
        return values;
    if (count(&Value::list) == std::ssize(typed) || count(&Value::map) == std::ssize(typed))
        unifyCollections(values, typed);
    else if (count(&Value::text) > 0 && count(&Value::list) == 0 && count(&Value::map) == 0)
        for (Value* value : typed)
            *value = derivedFrom(*value, Value(value->asText()));
    return values;
}

} // namespace rehearse::hcl
