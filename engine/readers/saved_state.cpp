#include "engine/readers/saved_state.h"

#include "engine/base/files.h"
#include "engine/base/json_writer.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/input/decode.h"

#include <cmath>
#include <filesystem>
#include <fmt/format.h>
#include <set>
#include <stdexcept>

namespace rehearse {
namespace {

constexpr int version = 1;

void writeValue(JsonWriter& json, const Value& value) {
    if (const Value::Unknown* unknown = value.unknown())
        json.object([&] {
            json.field("unknown", unknown->formula);
            json.field("reads", unknown->reads);
        });
    else if (value.list())
        json.array([&] {
            for (const Value& item : *value.list())
                writeValue(json, item);
        });
    else if (value.map())
        json.object([&] {
            json.object("map", [&] {
                for (const auto& [key, entry] : *value.map()) {
                    json.key(key);
                    writeValue(json, entry);
                }
            });
        });
    else
        json.value(value);
}

void writeFields(JsonWriter& json, const std::vector<Field>& fields) {
    json.object("fields", [&] {
        for (const Field& field : fields) {
            json.key(field.name);
            writeValue(json, field.value);
        }
    });
}

void writeDeclaration(JsonWriter& json, const Declaration& declaration) {
    writeFields(json, declaration.fields);
    json.field("count", declaration.count);
    json.field("targets", declaration.targets);
    json.field("create_first", declaration.lifecycle.createFirst);
    json.field("prevent_destroy", declaration.lifecycle.preventDestroy);
    json.field("drifted", declaration.drifted);
    json.objects("units", declaration.unitStates, [&](const UnitState& unit) {
        json.field("stands", unit.stands);
        json.field("outside", unit.outside);
        if (unit.fields)
            writeFields(json, *unit.fields);
    });
    json.objects("old_copies", declaration.oldCopies, [&](const LeftCopy& copy) {
        json.field("key", copy.key);
        json.field("units", copy.units);
        json.field("needs", copy.needs);
        json.field("pools", copy.pools);
    });
}

void expect(bool holds, std::string_view what) {
    if (!holds)
        throw std::invalid_argument(std::string(what));
}

std::vector<std::string> readTexts(Json list) {
    std::vector<std::string> texts;
    for (const Json item : list.items()) {
        expect(item.isText(), "a list of names holds something else");
        texts.push_back(item.string());
    }
    return texts;
}

std::uint32_t readCount(Json json) {
    const double count = json.number().value_or(-1);
    expect(count >= 0 && count <= static_cast<double>(limits::resources) && count == std::floor(count),
           "a count is not a whole number within the limit");
    return static_cast<std::uint32_t>(count);
}

Value readValue(Json json) {
    if (json.isArray()) {
        Value::List items;
        for (const Json item : json.items())
            items.push_back(readValue(item));
        return Value(std::move(items));
    }
    if (!json.isObject())
        return json.toValue();
    if (json["unknown"])
        return Value(Value::Unknown{json["unknown"].string(), readTexts(json["reads"])});
    expect(json["map"].isObject(), "a value is neither a map nor unknown");
    Value::Map entries;
    for (const auto& [key, entry] : json["map"].members())
        entries.emplace_back(key, readValue(entry));
    return Value(std::move(entries));
}

std::vector<Field> readFields(Json json) {
    expect(json.isObject(), "a resource has no fields");
    std::vector<Field> fields;
    for (const auto& [name, value] : json.members())
        fields.push_back({std::string(name), readValue(value)});
    return fields;
}

Declaration readDeclaration(Json json) {
    Declaration declaration{readFields(json["fields"]),
                            {json["create_first"].isTrue(), json["prevent_destroy"].isTrue()}};
    declaration.drifted = json["drifted"].isTrue();
    if (json["count"] && !json["count"].isNull())
        declaration.count = readCount(json["count"]);
    if (json["targets"].isArray()) {
        declaration.targets = readTexts(json["targets"]);
        const Value::List* entries = declaration.field("targets").list();
        expect(entries && entries->size() == declaration.targets->size(), "a pool's members do not fit its targets");
    }
    for (const Json unit : json["units"].items()) {
        declaration.unitStates.push_back({.stands = unit["stands"].isTrue(), .outside = readTexts(unit["outside"])});
        if (unit["fields"])
            declaration.unitStates.back().fields = readFields(unit["fields"]);
    }
    expect(declaration.unitStates.empty() || declaration.unitStates.size() == declaration.units(),
           "a resource's units do not fit its count");
    for (const Json copy : json["old_copies"].items()) {
        expect(!copy["key"].text().empty(), "an old copy has no key");
        declaration.oldCopies.push_back({copy["key"].string(), readTexts(copy["needs"]), readTexts(copy["pools"]),
                                         static_cast<int>(readCount(copy["units"]))});
    }
    return declaration;
}

Action readAction(Json json) {
    for (const Action action :
         {Action::None, Action::Create, Action::Update, Action::Replace, Action::Destroy, Action::Read})
        if (nameOf(action) == json.text())
            return action;
    throw std::invalid_argument("an action is not known");
}

World readWorld(Json root) {
    expect(root["resources"].isArray(), "it lists no resources");
    World world{.givenMark = root["input"].string(), .givenDigest = root["input_digest"].string()};
    std::set<std::string_view> seen;
    for (const Json object : root["resources"].items()) {
        expect(!object["address"].text().empty() && seen.insert(object["address"].text()).second,
               "an address is missing or occurs twice");
        world.objects.push_back({object["address"].string(), object["type"].string(), object["name"].string(),
                                 readDeclaration(object), readTexts(object["needs"])});
    }
    for (const Json pool : root["pools"].items()) {
        world.pools.push_back({pool["name"].string()});
        for (const std::string& member : readTexts(pool["members"]))
            world.pools.back().members.push_back({member});
    }
    for (const Json left : root["remaining"].items())
        world.remainders.push_back(
            {left["address"].string(), readAction(left["action"]), readTexts(left["old_copies"])});
    return world;
}

/// Nothing is lost by writing there: it is new, empty, a device or a saved state.
bool isReplaceable(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error) || std::filesystem::is_empty(path, error))
        return true;
    Diagnostics ignored;
    const std::string text = decode(readFile(path, ignored).value_or(""), path, ignored).value_or("");
    const std::optional<JsonDocument> document = JsonDocument::parse(text);
    return document && isSavedState(document->root());
}

} // namespace

bool isSavedState(Json root) {
    return static_cast<bool>(root["rehearse_state"]);
}

std::string savedStateText(const World& world) {
    JsonWriter json;
    json.object([&] {
        json.field("rehearse_state", version);
        json.objects("resources", world.objects, [&](const World::Object& object) {
            json.field("address", object.address);
            json.field("type", object.type);
            json.field("name", object.name);
            json.field("needs", object.needs);
            writeDeclaration(json, object.declaration);
        });
        json.objects("pools", world.pools, [&](const NamedPool& pool) {
            json.field("name", pool.name);
            json.key("members");
            json.array([&] {
                for (const Mention& member : pool.members)
                    json.value(member.address);
            });
        });
        if (world.givenMark.empty())
            return;
        json.field("input", world.givenMark);
        if (!world.givenDigest.empty())
            json.field("input_digest", world.givenDigest);
        json.objects("remaining", world.remainders, [&](const World::Remainder& left) {
            json.field("address", left.address);
            json.field("action", nameOf(left.action));
            json.field("old_copies", left.oldCopies);
        });
    });
    return json.finish();
}

World readSavedState(Json root, const std::string& path, Diagnostics& diagnostics) {
    if (root["rehearse_state"].number().value_or(0) != version) {
        diagnostics.push_back(
            makeError(Stage::Call, Code::Unrecognised,
                      fmt::format("{} is a saved state of a format that this release does not know", path),
                      "Open it with the release of Rehearse that wrote it, or a later one."));
        return {};
    }
    try {
        return readWorld(root);
    } catch (const std::invalid_argument& error) {
        diagnostics.push_back(makeError(Stage::Call, Code::Unrecognised,
                                        fmt::format("the saved state {} is damaged: {}", path, error.what()),
                                        "Make it again with --save-state."));
        return {};
    }
}

bool fitsASavedState(const Model& model, Diagnostics& diagnostics) {
    std::size_t units = 0;
    for (const Resource& resource : model.resources)
        units += resource.declaration().units();
    if (units > limits::resources)
        diagnostics.push_back(makeError(Stage::Apply, Code::Limit,
                                        "the state would hold more than the limit of 1,000,000 units",
                                        "Lower a count, or save no state."));
    return units <= limits::resources;
}

bool writeSavedState(const std::string& path, const World& world, const Sources& inputs, Diagnostics& diagnostics) {
    if (!isReplaceable(path)) {
        diagnostics.push_back(wrongOption(fmt::format("{} is not a saved state, and is left as it is", path),
                                          "Choose another name, or remove that file first."));
        return false;
    }
    const std::optional<FileId> input = findAmong(inputs, path);
    const bool isTheStartingPoint = input && !inputs[*input].text.empty();
    if (isTheStartingPoint)
        return writeFile(path, savedStateText(world), diagnostics);
    return writeOutput(path, savedStateText(world), inputs, diagnostics);
}

} // namespace rehearse
