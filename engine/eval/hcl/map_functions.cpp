#include "engine/eval/hcl/functions.h"
#include "engine/eval/hcl/types.h"

namespace rehearse::hcl {
namespace {

/// An object whose attributes are not all known may override any that came before it.
Value merge(const Arguments& call) {
    Entries entries;
    bool isSensitive = false;
    bool isOpen = false;
    bool areAllMaps = call.size() > 0;
    for (const Value& map : call.values) {
        if (map.unknown())
            return unknownFrom(map);
        isSensitive = isSensitive || map.isSensitive();
        areAllMaps = areAllMaps && map.shape() == Shape::Uniform;
        if (map.shape() == Shape::Open) {
            entries.clear();
            isOpen = true;
        }
        if (!map.isNull())
            for (const auto& [key, entry] : entriesOf(map))
                entries[key] = entry;
    }
    const Shape closedShape = areAllMaps ? Shape::Uniform : Shape::Plain;
    return makeMap(entries, isOpen ? Shape::Open : closedShape).withSensitivity(isSensitive);
}

Value lookUpKey(const Arguments& call) {
    const Value& map = call[0];
    if (map.unknown() || call[1].unknown())
        return unknownFrom(call.values.first(2));
    entriesOf(map);
    const Value* entry = map.find(call.text(1));
    if (!entry && map.shape() == Shape::Open)
        entry = map.find("");
    if (!entry && call.size() < 3)
        throw Refusal{"a `lookup` of a key that is not there"};
    Value found = entry ? *entry : call[2];
    if (!entry && map.shape() == Shape::Uniform && !map.map()->empty())
        found = unified({found, map.map()->front().second})[0];
    return derivedFrom(map, derivedFrom(call[1], found));
}

Value keysOfMap(const Arguments& call) {
    Value::List keys;
    for (const auto& [key, entry] : entriesOf(call[0]))
        keys.emplace_back(key);
    return Value(std::move(keys)).withShape(call[0].shape());
}

Value valuesOfMap(const Arguments& call) {
    Value::List values;
    for (const auto& [key, entry] : entriesOf(call[0]))
        values.push_back(entry);
    return Value(std::move(values)).withShape(call[0].shape());
}

Value toMap(const Arguments& call) {
    return convertTo({.kind = syntax::Expression::Kind::Path, .text = "map"}, call[0]);
}

Value zipMap(const Arguments& call) {
    if (call[0].holdsUnknown())
        return unknownFrom(call[0]);
    const Value::List& keys = itemsOf(call[0]);
    const Value::List& values = sequenceOf(call[1]);
    if (keys.size() != values.size())
        throw Refusal{"a `zipmap` of two lists of different lengths"};
    Entries entries;
    for (std::size_t i = 0; i < keys.size(); ++i)
        entries[textOf(keys[i])] = values[i];
    return makeMap(entries, call[1].shape()).withSensitivity(call[0].holdsSensitive());
}

Value transpose(const Arguments& call) {
    std::map<std::string, std::vector<std::string>> keysByItem;
    double weight = 0;
    for (const auto& [key, list] : entriesOf(call[0])) {
        weight += static_cast<double>(key.size() * itemsOf(list).size());
        call.willMake(weight);
        for (const Value& item : itemsOf(list))
            keysByItem[textOf(item)].push_back(key);
    }
    Entries entries;
    for (const auto& [item, keys] : keysByItem)
        entries[item] = listOfTexts(keys);
    return makeMap(entries, Shape::Uniform);
}

} // namespace

Functions mapFunctions() {
    static constexpr Function table[] = {
        {"merge", 0, Function::any, merge, Needs::Nothing},
        {"lookup", 2, 3, lookUpKey, Needs::Nothing},
        {"keys", 1, 1, keysOfMap, Needs::Shapes},
        {"values", 1, 1, valuesOfMap, Needs::Shapes},
        {"tomap", 1, 1, toMap, Needs::Shapes},
        {"zipmap", 2, 2, zipMap, Needs::Shapes},
        {"transpose", 1, 1, transpose},
    };
    return table;
}

} // namespace rehearse::hcl
