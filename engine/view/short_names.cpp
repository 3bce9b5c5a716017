#include "engine/view/short_names.h"

#include "engine/base/text.h"
#include "engine/view/groups.h"
#include "engine/view/reasons.h"

#include "engine/view/outline.h"
#include <fmt/format.h>
#include <map>
#include <set>

namespace rehearse {
namespace {

std::string providerOf(const Resource& resource) {
    return resource.type.substr(0, resource.type.find('_') + 1);
}

/// The names of its modules. A key stays only where all of the set have the same.
std::vector<std::string> modulesOfSet(const Model& model, const std::vector<ResourceId>& set) {
    std::vector<std::string> names;
    for (const Group& group : groupsOf(model, model.resources[set[0]])) {
        if (group.kind != Group::Kind::Module)
            continue;
        const auto liesInIt = [&](ResourceId id) { return model.resources[id].module.starts_with(group.key); };
        names.push_back(std::ranges::all_of(set, liesInIt) ? group.name : group.name.substr(0, group.name.find('[')));
    }
    return names;
}

} // namespace

std::string shortNameOfPool(const Rehearsal& rehearsal, const Capacity& pool) {
    const ResourceId owner = rehearsal.operations.pools[pool.wiring].owner;
    if (owner == none || rehearsal.model().nameOf(owner) != pool.name)
        return pool.name;
    return labelOf(rehearsal.model().resources[owner], Grouping::ByRound);
}

std::string commonProviderOf(const Model& model) {
    if (!model.traits.knowsItsStart)
        return {};
    // Without it, its one resource would be called "data".
    constexpr std::string_view builtIn = "terraform_";
    std::set<std::string_view> types;
    std::map<std::string, std::size_t> typeCounts{{"", 1}};
    for (const Resource& resource : model.resources)
        if (types.insert(resource.type).second && providerOf(resource) != builtIn)
            ++typeCounts[providerOf(resource)];
    return std::ranges::max_element(typeCounts, {}, [](const auto& entry) { return entry.second; })->first;
}

std::vector<std::string> shortNamesOf(const Model& model, const std::vector<std::vector<ResourceId>>& sets) {
    std::vector<std::vector<std::string>> modules;
    std::ptrdiff_t sharedSteps = 0;
    for (const std::vector<ResourceId>& set : sets) {
        modules.push_back(modulesOfSet(model, set));
        const std::ptrdiff_t alike = std::ranges::mismatch(modules.front(), modules.back()).in1 - modules[0].begin();
        sharedSteps = modules.size() == 1 ? alike : std::min(sharedSteps, alike);
    }

    for (std::ptrdiff_t step = 0; step < sharedSteps; ++step)
        if (contains(modules[0][static_cast<std::size_t>(step)], "[") || sets.size() == 1 || model.roots.size() > 1)
            sharedSteps = step;

    const std::string provider = commonProviderOf(model);
    std::vector<std::string> names;
    for (std::size_t i = 0; i < sets.size(); ++i) {
        const Resource& first = model.resources[sets[i][0]];
        const std::string_view type =
            std::string_view(first.type).substr(providerOf(first) == provider ? provider.size() : 0);
        std::string name = fmt::format("{}{}.", first.isData ? "data." : "", type);
        if (sets[i].size() == 1)
            name += first.name;
        else
            name += fmt::format("{} × {}", blockNameOf(first), groupedDigits(sets[i].size()));
        const std::string place = join({modules[i].begin() + sharedSteps, modules[i].end()}, "/");
        names.push_back(placeWithin(place, printable(name)));
    }
    return names;
}

} // namespace rehearse
