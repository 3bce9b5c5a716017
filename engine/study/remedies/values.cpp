#include "engine/study/remedies/values.h"

#include "engine/base/containers.h"
#include "engine/base/digest.h"

namespace rehearse::mending {
namespace {

Value entryOf(const Value& map, const std::string& key) {
    const Value* entry = map.find(key);
    return entry ? *entry : Value();
}

Value itemOf(const Value& list, std::size_t index) {
    return list.list() && index < list.list()->size() ? (*list.list())[index] : Value();
}

/// Each entry or item of `value`, changed with the help of the one at the same place in `other`.
Value zipped(const Value& value, const Value& other, Value (*change)(const Value&, const Value&)) {
    if (value.map()) {
        Value::Map entries;
        for (const auto& [key, entry] : *value.map())
            entries.emplace_back(key, change(entry, entryOf(other, key)));
        return Value(std::move(entries));
    }
    if (!value.list())
        return value;
    Value::List items;
    for (const Value& item : *value.list())
        items.push_back(change(item, itemOf(other, items.size())));
    return Value(std::move(items));
}

} // namespace

std::uint64_t looseLikenessOf(const Value& value) {
    if (value.number() && *value.number() == 0)
        return 0;
    if (!value.list() && !value.map())
        return likenessOf(value);
    std::uint64_t likeness = 0;
    if (value.list()) {
        if (value.list()->size() == 1 && value.list()->front().map()) // A nested block.
            return looseLikenessOf(value.list()->front());
        for (const Value& item : *value.list())
            likeness = digestOfAll(likeness, looseLikenessOf(item));
        return likeness;
    }
    for (const auto& [key, entry] : *value.map())
        if (const std::uint64_t own = looseLikenessOf(entry); own != 0)
            likeness += digestOfAll(key, own);
    return likeness;
}

Value filledIn(const Value& value, const Value& known) {
    if (value.unknown())
        return known;
    return value.holdsUnknown() ? zipped(value, known, filledIn) : value;
}

Value withoutUnknownsOf(const Value& shape, const Value& value) {
    if (shape.unknown())
        return {};
    if (!shape.holdsUnknown())
        return value;
    return zipped(value, shape,
                  [](const Value& part, const Value& ofShape) { return withoutUnknownsOf(ofShape, part); });
}

std::uint64_t digestOfUnknowns(const Value& value) {
    if (value.unknown() || !value.holdsUnknown())
        return value.holdsUnknown();
    std::uint64_t digest = 2;
    if (value.list()) {
        for (const Value& item : *value.list())
            digest = digestOfAll(digest, digestOfUnknowns(item));
    } else if (value.map()) {
        for (const auto& [key, entry] : *value.map())
            if (entry.holdsUnknown())
                digest += digestOfAll(key, digestOfUnknowns(entry));
    }
    return digest;
}

void forEachScalar(const Value& value, const std::function<void(const Value&)>& visit) {
    if (value.list()) {
        for (const Value& item : *value.list())
            forEachScalar(item, visit);
    } else if (value.map()) {
        for (const auto& [key, entry] : *value.map())
            forEachScalar(entry, visit);
    } else if (!value.unknown() && (value.isMasked() || !isEmptyValue(value))) {
        visit(value);
    }
}

bool holdsMasked(const Value& value) {
    bool isFound = false;
    forEachScalar(value, [&](const Value& scalar) { isFound = isFound || scalar.isMasked(); });
    return isFound;
}

Value asOneValue(const Fields& fields) {
    Value::Map entries;
    for (const Field& field : fields)
        entries.emplace_back(field.name, field.value);
    return Value(std::move(entries));
}

bool mayBeConfigured(const Resource& resource, const std::string& field) {
    return !resource.configuredFields || std::ranges::binary_search(*resource.configuredFields, field);
}

Fields wantedFieldsOf(const Resource& resource) {
    Fields fields = resource.after->fields;
    if (!resource.before)
        return fields;
    for (Field& field : fields)
        if (!mayBeConfigured(resource, field.name) && field.value == resource.before->field(field.name))
            field.value = Value(Value::Unknown());
    return fields;
}

FieldChange* planField(Resource& resource, Change& change, const std::string& field, const Value& value) {
    resource.after->set(field, value);
    std::erase_if(change.fields, [&](const FieldChange& old) { return old.name == field; });
    const Value before = resource.before ? resource.before->field(field) : Value();
    if (!value.holdsUnknown() && likenessOf(before) == likenessOf(value))
        return nullptr;
    return &change.fields.emplace_back(FieldChange{field, before, value});
}

} // namespace rehearse::mending
