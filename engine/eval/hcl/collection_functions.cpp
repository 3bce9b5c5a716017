#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/eval/hcl/functions.h"

#include <unordered_set>

namespace rehearse::hcl {
namespace {

Value lengthOf(const Arguments& call) {
    const Value& value = call[0];
    if (value.text())
        return Value(static_cast<double>(charactersOf(*value.text()).size()));
    return Value(static_cast<double>(value.map() ? value.map()->size() : itemsOf(value).size()));
}

Value toSet(const Arguments& call) {
    if (call[0].isNull() || call[0].unknown())
        return call[0].withShape(Shape::Set);
    return derivedFrom(call[0], makeSet(itemsOf(call[0])));
}

Value toList(const Arguments& call) {
    return call[0].isNull() ? call[0] : makeList(itemsOf(call[0]));
}

/// False if an item is unknown, and so may be a list.
bool flattenInto(const Value& list, Value::List& items) {
    for (const Value& member : itemsOf(list)) {
        const Value item = derivedFrom(list, member);
        if (item.unknown())
            return false;
        if (!item.list())
            items.push_back(item);
        else if (!flattenInto(item, items))
            return false;
    }
    return true;
}

Value flatten(const Arguments& call) {
    Value::List items;
    return flattenInto(call[0], items) ? Value(std::move(items)) : unknownFrom(call[0]);
}

Value concatenate(const Arguments& call) {
    Value::List items;
    for (const Value& list : call.values)
        append(items, sequenceOf(list));
    const bool areAllLists = std::ranges::count(call.values, Shape::Uniform, &Value::shape) == std::ssize(call.values);
    return areAllLists ? makeList(std::move(items)) : Value(std::move(items));
}

std::size_t findItem(const Value::List& items, const Value& wanted) {
    const auto found = std::ranges::find_if(items, [&](const Value& item) { return areEqual(item, wanted); });
    return static_cast<std::size_t>(found - items.begin());
}

Value containsItem(const Arguments& call) {
    return Value(findItem(itemsOf(call[0]), call[1]) < itemsOf(call[0]).size());
}

Value indexOfItem(const Arguments& call) {
    const std::size_t index = findItem(sequenceOf(call[0]), call[1]);
    if (index == itemsOf(call[0]).size())
        throw Refusal{"an `index` of an item that is not there"};
    return Value(static_cast<double>(index));
}

Value elementAt(const Arguments& call) {
    const Value::List& items = sequenceOf(call[0]);
    const std::int64_t count = std::ssize(items);
    if (count == 0)
        throw Refusal{"an `element` of an empty list"};
    return items[static_cast<std::size_t>((call.whole(1) % count + count) % count)];
}

Value slice(const Arguments& call) {
    const Value::List& items = sequenceOf(call[0]);
    const std::int64_t begin = call.whole(1);
    const std::int64_t end = call.whole(2);
    if (begin < 0 || begin > end || end > std::ssize(items))
        throw Refusal{"a `slice` beyond the end of its list"};
    return Value(Value::List(items.begin() + begin, items.begin() + end)).withShape(call[0].shape());
}

Value onlyItem(const Arguments& call) {
    const Value::List& items = itemsOf(call[0]);
    if (items.size() > 1)
        throw Refusal{"a `one` of several items"};
    return items.empty() ? Value() : items[0];
}

Value reversed(const Arguments& call) {
    const Value::List& items = itemsOf(call[0]);
    return Value(Value::List(items.rbegin(), items.rend()))
        .withShape(call[0].shape() == Shape::Plain ? Shape::Plain : Shape::Uniform);
}

Value sortedTexts(const Arguments& call) {
    std::vector<std::string> texts;
    for (const Value& item : itemsOf(call[0]))
        texts.push_back(textOf(item));
    std::ranges::sort(texts);
    return listOfTexts(texts);
}

Value distinct(const Arguments& call) {
    std::unordered_set<std::uint64_t> seen;
    Value::List items;
    for (const Value& item : unified(itemsOf(call[0])))
        if (seen.insert(item.fingerprint()).second)
            items.push_back(item);
    return makeList(std::move(items));
}

Value compact(const Arguments& call) {
    std::vector<std::string> texts;
    for (const Value& item : itemsOf(call[0]))
        if (!item.isNull() && !textOf(item).empty())
            texts.push_back(textOf(item));
    return listOfTexts(texts);
}

Value coalesce(const Arguments& call) {
    for (const Value& value : unified({call.values.begin(), call.values.end()}))
        if (!value.isNull() && !(value.text() && value.text()->empty()))
            return value;
    throw Refusal{"a `coalesce` of nothing but null and empty strings"};
}

Value coalesceLists(const Arguments& call) {
    for (const Value& list : call.values)
        if (list.unknown() || (!list.isNull() && !itemsOf(list).empty()))
            return list;
    throw Refusal{"a `coalescelist` of nothing but empty lists"};
}

Value chunks(const Arguments& call) {
    const Value::List items = unified(itemsOf(call[0]));
    if (call.whole(1) < 0)
        throw Refusal{"a `chunklist` of a negative size"};
    const std::ptrdiff_t size = call.whole(1) == 0 ? std::ssize(items) : call.whole(1);
    Value::List lists;
    for (std::ptrdiff_t at = 0; at < std::ssize(items); at += size)
        lists.push_back(makeList({items.begin() + at, items.begin() + std::min(at + size, std::ssize(items))}));
    return makeList(std::move(lists));
}

/// One item that is `deciding` settles the whole, though others are unknown.
Value isAnyItem(bool deciding, const Value& list) {
    const auto decides = [&](const Value& item) {
        return !item.unknown() && (!item.isNull() && flagOf(item)) == deciding;
    };
    const bool isDecided = std::ranges::any_of(itemsOf(list), decides);
    if (!isDecided && list.holdsUnknown())
        return unknownFrom(list);
    return Value(isDecided == deciding).withSensitivity(list.holdsSensitive());
}

Value setUnion(const Arguments& call) {
    Value::List items;
    for (const Value& set : call.values)
        append(items, itemsOf(set));
    return makeSet(std::move(items));
}

/// The items of the first set that are in all of the others, or in none.
Value filteredBySets(const Arguments& call, bool keepsThoseIn) {
    Value::List sets;
    for (const Value& set : call.values)
        sets.push_back(makeSet(itemsOf(set)));
    sets = unified(std::move(sets));
    Value::List items = itemsOf(sets[0]);
    for (const Value& other : Values(sets).subspan(1)) {
        std::unordered_set<std::uint64_t> held;
        for (const Value& item : itemsOf(other))
            held.insert(item.fingerprint());
        std::erase_if(items, [&](const Value& item) { return held.contains(item.fingerprint()) != keepsThoseIn; });
    }
    return makeSet(std::move(items));
}

Value setProduct(const Arguments& call) {
    double count = 1;
    double weightOfARow = 0;
    for (const Value& factor : call.values) {
        const auto size = static_cast<double>(itemsOf(factor).size());
        count *= size;
        weightOfARow += static_cast<double>(factor.weight()) / std::max(size, 1.0);
    }
    call.willMake(count * weightOfARow);

    std::vector<Value::List> rows(count > 0 ? 1 : 0);
    for (const Value& factor : call.values) {
        const Value::List items = unified(itemsOf(factor));
        std::vector<Value::List> longer;
        for (const Value::List& row : rows)
            for (const Value& item : items)
                longer.emplace_back(row).push_back(item);
        rows = std::move(longer);
    }
    Value::List tuples(rows.begin(), rows.end());
    if (std::ranges::count(call.values, Shape::Set, &Value::shape) > 0)
        return makeSet(std::move(tuples));
    return Value(std::move(tuples)).withShape(Shape::Uniform);
}

} // namespace

Functions collectionFunctions() {
    static constexpr Function table[] = {
        {"length", 1, 1, lengthOf, Needs::Shapes},
        {"toset", 1, 1, toSet, Needs::Nothing},
        {"tolist", 1, 1, toList, Needs::Shapes},
        {"flatten", 1, 1, flatten, Needs::Shapes},
        {"concat", 1, Function::any, concatenate, Needs::Shapes},
        {"contains", 2, 2, containsItem},
        {"index", 2, 2, indexOfItem},
        {"element", 2, 2, elementAt, Needs::Shapes},
        {"slice", 3, 3, slice, Needs::Shapes},
        {"one", 1, 1, onlyItem, Needs::Shapes},
        {"reverse", 1, 1, reversed, Needs::Shapes},
        {"sort", 1, 1, sortedTexts},
        {"distinct", 1, 1, distinct},
        {"compact", 1, 1, compact},
        {"coalesce", 1, Function::any, coalesce, Needs::Nothing},
        {"coalescelist", 1, Function::any, coalesceLists, Needs::Nothing},
        {"chunklist", 2, 2, chunks, Needs::Shapes},
        {"anytrue", 1, 1, [](const Arguments& call) { return isAnyItem(true, call[0]); }, Needs::Shapes},
        {"alltrue", 1, 1, [](const Arguments& call) { return isAnyItem(false, call[0]); }, Needs::Shapes},
        {"setunion", 1, Function::any, setUnion},
        {"setintersection", 1, Function::any, [](const Arguments& call) { return filteredBySets(call, true); }},
        {"setsubtract", 2, 2, [](const Arguments& call) { return filteredBySets(call, false); }},
        {"setproduct", 2, Function::any, setProduct, Needs::Shapes},
        {"sensitive", 1, 1, [](const Arguments& call) { return call[0].withSensitivity(true); }, Needs::Nothing},
        {"nonsensitive", 1, 1, [](const Arguments& call) { return call[0].withSensitivity(false); }, Needs::Nothing},
    };
    return table;
}

} // namespace rehearse::hcl
