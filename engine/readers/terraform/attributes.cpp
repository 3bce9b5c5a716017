#include "engine/readers/terraform/attributes.h"

#include "engine/base/containers.h"
#include "engine/base/limits.h"

#include <map>
#include <span>

namespace rehearse::terraform {
namespace {

std::optional<std::size_t> indexIn(Json step) {
    const double index = step.number().value_or(-1);
    if (index < 0 || index > static_cast<double>(limits::fileBytes))
        return std::nullopt;
    return static_cast<std::size_t>(index);
}

/// A key on the way may be a secret.
FieldPath pathOf(const std::vector<Json>& steps, const Secrets& secrets) {
    FieldPath path;
    for (const Json step : steps) {
        const std::optional<std::size_t> index = indexIn(step);
        if (index)
            path.steps.emplace_back(*index);
        else
            path.steps.emplace_back(secrets.maskedWords(step.toValue().asText()));
    }
    return path;
}

/// Absent where nothing is marked, which makes the look-ups in it free.
Json unlessBlank(Json marks) {
    return marks.holdsTrue() ? marks : Json();
}

Json marksOfAttribute(Json marks, std::string_view name) {
    return marks.isTrue() ? marks : marks[name];
}

struct AttributeChange {
    Json before{};
    Json after{};
    Json unknown{};
    std::vector<FieldPath> forcingPaths{};
};

std::map<std::string_view, AttributeChange> attributesOfChange(Json change, const Secrets& secrets) {
    std::map<std::string_view, AttributeChange> attributes;
    const auto collect = [&](Json values, Json AttributeChange::*side) {
        for (const auto& [name, value] : values.members())
            if (!value.isNull())
                attributes[name].*side = value;
    };
    collect(change["before"], &AttributeChange::before);
    collect(change["after"], &AttributeChange::after);
    collect(change["after_unknown"], &AttributeChange::unknown);
    for (const Json& path : change["replace_paths"].items()) {
        const std::vector<Json> steps = path.items();
        if (!steps.empty())
            attributes[steps[0].text()].forcingPaths.push_back(pathOf(steps, secrets));
    }
    return attributes;
}

void addUnlessNull(std::vector<Field>& fields, std::string_view name, const Value& value) {
    if (!value.isNull())
        fields.push_back({std::string(name), value});
}

/// A raw state writes a step as {"value": "name"}, or as {"value": {"value": 0}} for a key.
Json keyOfStep(Json step) {
    const Json key = step["value"];
    return key.isObject() ? key["value"] : key;
}

/// A raw state writes an attribute of no fixed type as {"value": …, "type": …}, which its paths leave out.
bool carriesItsType(Json value) {
    return value["value"] && value["type"] && value.members().size() == 2;
}

Json partAt(Json value, Json key) {
    if (key.isText())
        return value[key.text()];
    const std::vector<Json> items = value.items();
    const std::size_t index = indexIn(key).value_or(items.size());
    return index < items.size() ? items[index] : Json();
}

/// Where the path cannot be followed, all that lies below is masked.
Value withPathMasked(const Value& value, std::span<const Json> path) {
    if (value.isNull())
        return value;
    if (path.empty())
        return Secrets::maskOf(value);
    const Json key = keyOfStep(path[0]);
    const std::optional<std::size_t> index = indexIn(key);
    if (value.list() && index && *index < value.list()->size()) {
        Value::List items = *value.list();
        items[*index] = withPathMasked(items[*index], path.subspan(1));
        return Value(std::move(items));
    }
    if (key.isText() && value.find(key.text())) {
        Value::Map entries = *value.map();
        for (auto& [name, entry] : entries)
            if (name == key.text())
                entry = withPathMasked(entry, path.subspan(1));
        return value.shownAs(Value(std::move(entries)));
    }
    return Secrets::maskOf(value);
}

} // namespace

Value plannedValue(Json value, Json unknown) {
    static const Value notYetKnown{Value::Unknown()};
    if (!unknown.holdsTrue())
        return value.toValue();
    if (unknown.isTrue())
        return notYetKnown;
    if (value.isArray() && unknown.isArray()) {
        const std::vector<Json> known = value.items();
        std::vector<Json> marks = unknown.items();
        marks.resize(known.size());
        Value::List items;
        for (std::size_t i = 0; i < known.size(); ++i)
            items.push_back(plannedValue(known[i], marks[i]));
        return Value(std::move(items));
    }
    if (value.isObject() && unknown.isObject()) {
        Value::Map entries;
        for (const auto& [key, member] : value.members())
            entries.emplace_back(key, plannedValue(member, unknown[key]));
        for (const auto& [key, mark] : unknown.members())
            if (mark.isTrue() && !value[key])
                entries.emplace_back(key, notYetKnown);
        return Value(std::move(entries));
    }
    return value.toValue();
}

ChangedValues valuesOfChange(Json change, const Secrets& secrets) {
    const Json allMarksBefore = unlessBlank(change["before_sensitive"]);
    const Json allMarksAfter = unlessBlank(change["after_sensitive"]);
    ChangedValues values;
    for (auto& [name, attribute] : attributesOfChange(change, secrets)) {
        const Json marksBefore = marksOfAttribute(allMarksBefore, name);
        const Json marksAfter = marksOfAttribute(allMarksAfter, name);
        Value before = attribute.before.toValue();
        Value after = plannedValue(attribute.after, attribute.unknown);
        if (before == after) {
            const Json marks = marksAfter.holdsTrue() ? marksAfter : marksBefore;
            if (marksBefore.holdsTrue() != marksAfter.holdsTrue() && !before.isNull())
                values.newlyMarked.emplace_back(name);
            before = secrets.masked(before, marks);
            after = before;
        } else {
            before = secrets.masked(before, marksBefore);
            after = secrets.masked(after, marksAfter);
            values.differences.push_back({std::string(name), before, after, std::move(attribute.forcingPaths)});
        }
        addUnlessNull(values.before, name, before);
        addUnlessNull(values.after, name, after);
    }
    return values;
}

std::vector<Field> fieldsOf(Json attributes, Json marks, const Secrets& secrets) {
    const Json allMarks = unlessBlank(marks);
    std::vector<Field> fields;
    for (const auto& [name, value] : attributes.members())
        if (!value.isNull())
            fields.push_back({std::string(name), secrets.masked(value.toValue(), marksOfAttribute(allMarks, name))});
    if (!std::ranges::is_sorted(fields, {}, &Field::name))
        std::ranges::stable_sort(fields, {}, &Field::name);
    return fields;
}

std::vector<Field> fieldsOf(const StateObject& object, const Secrets& secrets) {
    std::vector<Field> fields = fieldsOf(object.attributes, object.sensitiveMarks, secrets);
    for (const Json path : object.sensitivePaths.items()) {
        const std::vector<Json> steps = path.items();
        if (steps.empty())
            continue;
        const auto field = std::ranges::find(fields, keyOfStep(steps[0]).text(), &Field::name);
        if (field != fields.end())
            field->value = withPathMasked(field->value, std::span(steps).subspan(1));
    }
    return fields;
}

Json attributeAt(Json attributes, Json path) {
    Json reached;
    Json whole = attributes;
    for (const Json step : path.items()) {
        const Json part = partAt(whole, keyOfStep(step));
        if (!part)
            break;
        reached = carriesItsType(part) ? part["value"] : part;
        whole = reached;
    }
    return reached;
}

} // namespace rehearse::terraform
