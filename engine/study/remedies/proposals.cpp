#include "engine/study/remedies/proposals.h"

#include "engine/base/containers.h"
#include "engine/study/remedies/values.h"

#include <filesystem>
#include <fmt/format.h>
#include <utility>

namespace rehearse::mending {
namespace {

std::vector<std::string> findPlainFields(const Model& model, const std::vector<ResourceId>& instances) {
    std::vector<std::string> plain;
    std::vector<std::string> masked;
    for (const ResourceId id : instances)
        for (const Field& field : model.resources[id].declaration().fields)
            (holdsMasked(field.value) ? masked : plain).push_back(field.name);
    sortUnique(plain);
    sortUnique(masked);
    std::erase_if(plain, [&](const std::string& name) { return has(masked, name); });
    return plain;
}

} // namespace

std::optional<BlockEditor> Situation::editorFor(const std::vector<ResourceId>& instances) const {
    const syntax::Block* block = source.editableBlockOf(loaded, instances[0]);
    if (!block)
        return std::nullopt;
    return BlockEditor(loaded.sources, *block, findPlainFields(model, instances));
}

bool Situation::takesRootBlocks(const std::string& side) const {
    return side.empty() || model.rootOf(side).folder;
}

std::string Situation::describePlaceOf(ResourceId resource) const {
    const std::optional<SourceRange>& where = model.resources[resource].where;
    if (!where)
        return {};
    const Place place = loaded.sources.locate(*where);
    return fmt::format(" ({}:{})", std::filesystem::path(place.path).filename().string(), place.line);
}

WrittenBlocks::WrittenBlocks(const Model& model) : model_(model) {
    for (const ResourceId id : model.resources.ids())
        instances_[keyOf(id)].push_back(id);
}

std::string WrittenBlocks::keyOf(ResourceId resource) const {
    const Resource& own = model_.resources[resource];
    if (!own.where)
        return own.block;
    return fmt::format("{}:{}", own.where->file, own.where->begin);
}

std::vector<ResourceId> WrittenBlocks::takeInstancesLike(ResourceId resource) {
    return std::exchange(instances_[keyOf(resource)], {});
}

std::vector<std::string> blocksOf(const Model& model, const std::vector<ResourceId>& resources) {
    std::vector<std::string> blocks;
    for (const ResourceId id : resources)
        blocks.push_back(model.resources[id].block);
    sortUnique(blocks);
    return blocks;
}

std::vector<std::string> addressesOf(const Model& model, const std::vector<ResourceId>& resources) {
    std::vector<std::string> addresses;
    for (const ResourceId id : resources)
        addresses.push_back(model.nameOf(id));
    return addresses;
}

Patch::RootBlock movedBlock(const Resource& resource, const std::string& from, const std::string& to) {
    return {resource.side, fmt::format("moved {{\n  from = {}\n  to   = {}\n}}\n", withoutSide(resource, from),
                                       withoutSide(resource, to))};
}

} // namespace rehearse::mending
