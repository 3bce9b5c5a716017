#include "engine/readers/record/subnets.h"

#include "engine/base/limits.h"
#include "engine/readers/record/evaluation.h"

#include <cmath>
#include <fmt/format.h>

namespace rehearse::record {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

/// The `distribute_across_azs` of each network that has one.
std::vector<FieldId> findZoneSettings(const Declarations& declarations) {
    std::vector<FieldId> settings;
    for (const Owner& resource : declarations.resources) {
        if (resource.type != "vpc" && resource.type != "network")
            continue;
        const FieldId setting = resource.findField("distribute_across_azs");
        if (setting != none)
            settings.push_back(setting);
    }
    return settings;
}

/// 0 if the setting is wrong, which is reported.
std::uint32_t readZoneCount(const FieldSlot& setting, Diagnostics& diagnostics) {
    if (!setting.value || setting.value->isNull())
        return 0;
    const SourceRange where = setting.expression().range;
    const double* count = setting.value->number();
    if (count && *count > limits::zones) {
        diagnostics.push_back(makeError(Stage::Parse, Code::Limit, "distribute_across_azs is above the limit of 64",
                                        "Lower it.", where, setting.ownerAddress));
        return 0;
    }
    const bool isWholeNumber = count && *count >= 0 && *count == std::floor(*count);
    if (!isWholeNumber) {
        diagnostics.push_back(makeError(Stage::Value, Code::TypeMismatch,
                                        "distribute_across_azs must be a whole number that is known before apply",
                                        "For example: distribute_across_azs = 3", where, setting.ownerAddress));
        return 0;
    }
    return static_cast<std::uint32_t>(*count);
}

/// `network = TYPE.NAME`. A subnet reads its network's id as a written one would, so it is replaced with the network.
syntax::Attribute networkField(const Owner& network, SourceRange cause) {
    Expression address{Kind::Path, cause, network.type};
    address.parts.push_back({Kind::Attribute, cause, network.name});
    return {.name = {"network", cause}, .value = std::move(address)};
}

void declareSubnet(Declarations& declarations, ResourceId networkId, const std::string& suffix, SourceRange cause,
                   Diagnostics& diagnostics) {
    const Owner& network = declarations.resources[networkId];
    const std::string name = fmt::format("{}-{}-subnet-{}", network.type, network.name, suffix);
    const std::string address = "subnet." + name;
    const ResourceId id(countOf(declarations.resources));
    const auto [entry, isNew] = declarations.resourceAt.emplace(address, id);
    if (!isNew) {
        const Owner& written = declarations.resources[entry->second];
        diagnostics.push_back(
            duplicateOf(address, cause, written.where, "This name is taken by an injected subnet. Rename yours."));
    }

    const FieldId field =
        declarations.fields.add({.written = networkField(network, cause), .resource = id, .ownerAddress = address});
    declarations.resources.push_back({
        .type = "subnet",
        .name = name,
        .address = address,
        .where = cause,
        .block = cause,
        .fields = {field},
        .fieldAt = {{declarations.fields[field].name(), field}},
    });
}

void declareSubnets(Declarations& declarations, const ZonedNetwork& zoned, SourceRange cause,
                    Diagnostics& diagnostics) {
    for (const std::string_view side : {"public", "private"})
        for (std::uint32_t zone = 0; zone < zoned.zoneCount; ++zone)
            declareSubnet(declarations, zoned.network, fmt::format("{}-{}", side, zone), cause, diagnostics);
}

/// From its name to the end of its value.
SourceRange wholeRangeOf(const FieldSlot& field) {
    SourceRange range = field.written.name.range;
    range.end = field.expression().range.end;
    return range;
}

} // namespace

std::vector<ZonedNetwork> injectSubnets(Declarations& declarations, const Types& types, Diagnostics& diagnostics) {
    std::vector<FieldId> settings = findZoneSettings(declarations);
    if (settings.empty())
        return {};

    // The number may be computed, so this needs an evaluation of its own. The real one reports what is wrong.
    Diagnostics ignored;
    Paths paths(declarations, types, ignored);
    evaluateFields(declarations, paths, ignored);

    std::size_t total = declarations.resources.size();
    for (const FieldId id : settings) {
        total += std::size_t{2} * readZoneCount(declarations.fields[id], ignored);
        if (total > limits::resources) {
            diagnostics.push_back(makeError(Stage::Parse, Code::Limit,
                                            "with these subnets there are more than the limit of 1,000,000 resources",
                                            "Use fewer zones.", wholeRangeOf(declarations.fields[id])));
            settings.clear();
            break;
        }
    }

    std::vector<ZonedNetwork> networks;
    for (const FieldId id : settings) {
        const FieldSlot& setting = declarations.fields[id];
        const ZonedNetwork zoned{
            .network = setting.resource,
            .firstSubnet = ResourceId(countOf(declarations.resources)),
            .zoneCount = readZoneCount(setting, diagnostics),
        };
        if (zoned.zoneCount == 0)
            continue;
        networks.push_back(zoned);
        declareSubnets(declarations, zoned, wholeRangeOf(setting), diagnostics);
    }
    for (FieldSlot& field : declarations.fields)
        field.value.reset();
    return networks;
}

} // namespace rehearse::record
