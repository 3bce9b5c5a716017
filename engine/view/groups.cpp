#include "engine/view/groups.h"

#include "engine/base/text.h"

#include <algorithm>

namespace rehearse {
namespace {

constexpr std::string_view modulePrefix = "module.";

/// Whether the dot before another module is at `at`. The dot in a step's own prefix is not, even in `module.module.x`.
bool endsStep(std::string_view path, std::size_t stepStart, std::size_t at) {
    if (path[at] != '.' || at < stepStart + modulePrefix.size())
        return false;
    return path.substr(at + 1).starts_with(modulePrefix);
}

/// The steps of a module's path. A key in quotes may hold anything, dots too.
std::vector<std::string_view> stepsOf(std::string_view path) {
    std::vector<std::string_view> steps;
    std::size_t stepStart = 0;
    bool isQuoted = false;
    for (std::size_t at = 0; at < path.size(); ++at) {
        if (isQuoted && path[at] == '\\') {
            ++at;
        } else if (path[at] == '"') {
            isQuoted = !isQuoted;
        } else if (!isQuoted && endsStep(path, stepStart, at)) {
            steps.push_back(path.substr(stepStart, at - stepStart));
            stepStart = at + 1;
        }
    }
    if (!path.empty())
        steps.push_back(path.substr(stepStart));
    return steps;
}

/// `app[*]` for `app["eu"]`.
std::string nameOfAllInstances(const std::string& name) {
    return name.substr(0, name.find('[')) + "[*]";
}

/// `app` for `module.app`, and `data/db` for `plan["data/db"]`. Any other step keeps its name.
std::string nameOfStep(std::string_view step) {
    if (step.starts_with(modulePrefix))
        return printable(step.substr(modulePrefix.size()));
    constexpr std::string_view start = "plan[\"";
    constexpr std::string_view end = "\"]";
    if (step.starts_with(start) && step.ends_with(end) && step.size() > start.size() + end.size() + 1)
        step = step.substr(start.size(), step.size() - start.size() - end.size());
    return printable(step);
}

/// Adds the groups along a module's path, and gives the place of what lies in the innermost.
std::string addModules(const std::string& path, std::vector<Group>& groups) {
    std::string place;
    std::size_t start = 0;
    for (const std::string_view step : stepsOf(path)) {
        const std::size_t end = start + step.size();
        const std::string name = nameOfStep(step);

        const std::size_t bracket = step.find('[');
        if (step.starts_with(modulePrefix) && bracket != std::string_view::npos)
            groups.push_back({path.substr(0, start + bracket), Group::Kind::Modules, nameOfAllInstances(name), place});
        groups.push_back({path.substr(0, end), Group::Kind::Module, name, place});

        place = placeWithin(place, name);
        start = end + 1;
    }
    return place;
}

bool isInstanceOfBlock(const Model& model, const Resource& resource) {
    // In a catalog, brackets hold a title and not a key.
    if (!model.traits.addressesHoldModules)
        return false;
    return contains(resource.name, "[") && resource.address.ends_with(resource.name);
}

Group groupOfInstances(const Resource& resource, const std::string& place) {
    const std::size_t nameStart = resource.address.size() - resource.name.size();
    const std::size_t bracket = resource.name.find('[');
    return {.key = resource.address.substr(0, nameStart + bracket),
            .kind = Group::Kind::Instances,
            .name = printable(resource.name.substr(0, bracket)) + "[*]",
            .place = place};
}

bool isInGroup(const Model& model, const Resource& resource, const std::string& key) {
    // This rules most out before their groups are worked out.
    if (!resource.module.starts_with(key) && !resource.address.starts_with(key))
        return false;
    return std::ranges::count(groupsOf(model, resource), key, &Group::key) > 0;
}

} // namespace

std::string Group::title() const {
    return times > 1 ? name + " × " + groupedDigits(times) : name;
}

std::vector<Group> groupsOf(const Model& model, const Resource& resource) {
    std::vector<Group> groups;
    const std::string place = addModules(resource.module, groups);
    if (isInstanceOfBlock(model, resource))
        groups.push_back(groupOfInstances(resource, place));
    return groups;
}

std::vector<ResourceId> resourcesIn(const Model& model, const std::string& key) {
    std::vector<ResourceId> members;
    for (const ResourceId id : model.resources.ids())
        if (isInGroup(model, model.resources[id], key))
            members.push_back(id);
    return members;
}

std::vector<ResourceId> resourcesNamed(const Loaded& loaded, const std::string& address) {
    std::vector<ResourceId> found = loaded.graph.book.findAll(address);
    if (found.empty())
        return resourcesIn(loaded.model, address);
    return found;
}

std::string placeWithin(const std::string& place, const std::string& name) {
    if (place.empty() || name.empty())
        return place + name;
    return place + "/" + name;
}

std::string placeOf(const Resource& resource) {
    std::string place;
    for (const std::string_view step : stepsOf(resource.module))
        place = placeWithin(place, nameOfStep(step));
    return place;
}

std::string innermostModuleOf(const Resource& resource) {
    const std::vector<std::string_view> steps = stepsOf(resource.module);
    return steps.empty() ? "" : nameOfStep(steps.back());
}

std::size_t moduleDepthOf(const Resource& resource) {
    return stepsOf(resource.module).size();
}

std::vector<std::string> shortFormsOf(const std::string& place) {
    const std::vector<std::string_view> steps = split(place, '/');
    const auto keyed = std::ranges::find_if(steps, [](std::string_view step) { return step.ends_with(']'); });
    const bool isKeyFurtherIn = keyed != steps.begin() && keyed != steps.end();

    // Steps are dropped from the end, but not the first, nor the first with a key.
    const auto lastKept = isKeyFurtherIn ? keyed : steps.begin();
    std::vector<std::string> forms{place};
    for (auto end = steps.end() - 1; end > lastKept; --end)
        forms.push_back(join({steps.begin(), end}, "/") + "/…");

    if (isKeyFurtherIn) {
        std::string keyedAlone = "…/" + std::string(*keyed);
        if (keyed + 1 != steps.end())
            keyedAlone += "/…";
        forms.push_back(std::move(keyedAlone));
    }
    return forms;
}

} // namespace rehearse
