#include "engine/readers/record/overlay_reader.h"

#include "engine/base/containers.h"

#include <filesystem>
#include <fmt/format.h>

namespace rehearse::record {
namespace {

using syntax::Attribute;
using syntax::Block;

std::vector<std::string> verbsAnd(std::vector<std::string> others) {
    for (std::size_t i = 0; i < verbCount; ++i)
        others.emplace_back(nameOf(static_cast<Verb>(i)));
    return others;
}

/// Reports the fields and nested blocks that are not known, and gives the rest.
std::vector<const Attribute*> knownFields(const Block& block, const std::vector<std::string>& known,
                                          Settings& settings) {
    std::vector<const Attribute*> fields;
    for (const Attribute& field : block.body.attributes)
        has(known, field.name.text) ? fields.push_back(&field)
                                    : settings.reportUnknown(field.name, block.keyword.text, known);
    for (const Block& nested : block.body.blocks)
        settings.reportUnknown(nested.keyword, block.keyword.text, known);
    return fields;
}

Behavior readBehavior(const Sources& sources, const Block& block, Settings& settings) {
    Behavior behavior{.target = block.labels[0].text, .where = block.labels[0].range};
    for (const Attribute* field : knownFields(block, verbsAnd({"replace_on", "holds_data", "rollback"}), settings)) {
        const std::string& name = field->name.text;
        if (name == "replace_on") {
            behavior.replaceOn = settings.names(*field);
        } else if (name == "holds_data") {
            behavior.holdsData = settings.flagOrText(*field, "its data");
        } else if (name == "rollback") {
            behavior.rollback = settings.flag(*field);
        } else if (const std::optional<double> seconds = settings.seconds(*field)) {
            const Place place = sources.locate(field->name.range);
            behavior.durations[static_cast<std::size_t>(*verbNamed(name))] =
                Duration::from(*seconds, Duration::Basis::Declared,
                               fmt::format("{}:{}", std::filesystem::path(place.path).filename().string(), place.line));
        }
    }
    return behavior;
}

void readPool(const Block& block, Settings& settings, std::vector<NamedPool>& pools) {
    auto pool = std::ranges::find(pools, block.labels[0].text, &NamedPool::name);
    if (pool == pools.end())
        pool = pools.insert(pools.end(), {block.labels[0].text});
    for (const Attribute* field : knownFields(block, {"members"}, settings))
        append(pool->members, settings.mentions(*field));
}

void readWhatIf(const Block& block, Settings& settings, std::vector<WhatIf>& whatIfs) {
    const Mention target{block.labels[0].text, block.labels[0].range};
    for (const Attribute* field : knownFields(block, verbsAnd({"replace", "create_first", "changed"}), settings)) {
        const std::string& name = field->name.text;
        if (const std::optional<Verb> verb = verbNamed(name)) {
            if (const std::optional<double> seconds = settings.seconds(*field))
                whatIfs.push_back({WhatIf::Kind::Duration, target, verb, *seconds});
        } else if (settings.flag(*field).value_or(false)) {
            whatIfs.push_back({name == "replace"   ? WhatIf::Kind::Replace
                               : name == "changed" ? WhatIf::Kind::Drift
                                                   : WhatIf::Kind::CreateFirst,
                               target});
        }
    }
}

} // namespace

Overlay readOverlay(const Sources& sources, const std::vector<Block>& blocks, Settings& settings) {
    Overlay overlay;
    for (const Block& block : blocks) {
        if (block.keyword.text == "behavior")
            overlay.behaviors.push_back(readBehavior(sources, block, settings));
        else if (block.keyword.text == "pool")
            readPool(block, settings, overlay.pools);
        else if (block.keyword.text == "what_if")
            readWhatIf(block, settings, overlay.whatIfs);
        else if (block.keyword.text == "requirement")
            for (const Attribute* field : knownFields(block, {"needs"}, settings))
                overlay.requirements.push_back(
                    {{block.labels[0].text, block.labels[0].range}, settings.mentions(*field)});
        else if (block.keyword.text == "apply")
            for (const Attribute* field : knownFields(block, {"destroy_order"}, settings))
                overlay.destroyOrder = settings.mentions(*field);
    }
    return overlay;
}

} // namespace rehearse::record
