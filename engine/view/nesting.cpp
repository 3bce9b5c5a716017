#include "engine/view/nesting.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/view/progress.h"
#include "engine/view/reasons.h"

#include "engine/view/short_names.h"
#include <fmt/format.h>
#include <utility>

namespace rehearse {
namespace {

using Gathering = Detail::Gathering;

constexpr int mostBands = 5;

/// "svc#_web_#" for "svc12_web_3".
std::string withoutNumbers(std::string_view name) {
    std::string pattern;
    for (const char c : name) {
        if (c < '0' || c > '9')
            pattern += c;
        else if (!pattern.ends_with('#'))
            pattern += '#';
    }
    return pattern;
}

std::vector<Group> modulesOf(const Model& model, const Resource& resource) {
    std::vector<Group> groups = groupsOf(model, resource);
    if (!groups.empty() && groups.back().kind == Group::Kind::Instances)
        groups.pop_back();
    return groups;
}

Group gatheredGroup(const std::string& within, std::string_view by, const std::string& name) {
    return {.key = fmt::format("{} {} in {}", by, name, within), .kind = Group::Kind::Gathered, .name = name};
}

} // namespace

Nesting::Nesting(const Rehearsal& rehearsal, const Review& review, const View& view, const std::vector<bool>& isShown,
                 const std::vector<int>& depthOf, const ViewOptions& options)
    : rehearsal_(rehearsal), view_(view), depthOf_(depthOf), options_(options),
      commonProvider_(commonProviderOf(rehearsal.model())) {
    for (const Finding& finding : review.findings)
        worstFindings_.emplace(finding.resource, finding.kind);
    for (NodeId node = 0; node < view.nodes.size(); ++node)
        if (isShown[node])
            depthsInABand_ = std::max(depthsInABand_, depthOf[node] / mostBands + 1);
    findTwins(isShown);
}

std::string Nesting::fateOf(NodeId id) const {
    const ViewNode& node = view_.nodes[id];
    std::string fate = std::string(rehearsal_.changeOf(node.resource).glyph()) + node.reason;
    if (const FindingKind* finding = lookUp(worstFindings_, node.resource))
        fate += nameOf(*finding);
    if (const std::optional<Outcome> outcome = outcomeOf(rehearsal_, node.resource))
        fate += nameOf(*outcome);
    if (node.operation != none)
        fate += nameOf(rehearsal_.operations.list[node.operation].verb);
    return fate + node.title.substr(std::min(printable(resourceOf(id).name).size(), node.title.size()));
}

/// Instances of a module are twins if they show the same blocks with the same fates.
void Nesting::findTwins(const std::vector<bool>& isShown) {
    struct Instance {
        const Resource* member = nullptr;
        std::size_t content = 0;
    };
    std::unordered_map<std::string_view, Instance> instances;
    for (NodeId node = 0; node < view_.nodes.size(); ++node) {
        if (!isShown[node])
            continue;
        const Resource& resource = resourceOf(node);
        showsModules_ = showsModules_ || !resource.module.empty();
        if (!contains(resource.module, "["))
            continue;
        Instance& instance = instances[resource.module];
        instance.member = &resource;
        instance.content += std::hash<std::string>()(resource.block + fateOf(node));
    }

    std::map<std::string, std::string> callOf;
    for (const auto& [module, instance] : instances) {
        const std::vector<Group> groups = modulesOf(rehearsal_.model(), *instance.member);
        for (std::size_t i = 1; i < groups.size(); ++i)
            if (groups[i - 1].kind == Group::Kind::Modules && !options_.isOpenedByHand(groups[i].key)) {
                contents_[groups[i].key] += instance.content;
                callOf[groups[i].key] = groups[i - 1].key;
            }
    }
    for (const auto& [instance, call] : callOf)
        if (!options_.isOpenedByHand(keyOfEachOf(call)))
            ++twinCounts_[{call, contents_[instance]}];
}

Nesting::Home Nesting::homeOf(const Resource& resource) const {
    std::vector<Group> groups = modulesOf(rehearsal_.model(), resource);
    Home home;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (groups[i].kind == Group::Kind::Modules)
            continue;
        Group module = std::move(groups[i]);
        std::string step = module.name;
        const std::size_t* content = lookUp(contents_, module.key);
        const std::size_t* twins = content ? lookUp(twinCounts_, std::pair(groups[i - 1].key, *content)) : nullptr;
        if (twins && *twins > 1) {
            module.key = groups[i - 1].key;
            module.name.erase(module.name.find('['));
            module.times = *twins;
            step = fmt::format("{}[{}]", module.name, *content);
            home.times *= *twins;
            home.keyOfEach = keyOfEachOf(module.key);
        }
        home.identity += "/" + step;
        module.identity = home.identity;
        home.modules.push_back(std::move(module));
    }
    return home;
}

std::string Nesting::topicOf(const Resource& resource) const {
    if (!rehearsal_.model().traits.knowsItsStart)
        return printable(resource.name.substr(0, resource.name.find_first_of("_-", 1)));
    const bool isOfCommonProvider = resource.type.starts_with(commonProvider_);
    const std::string type = resource.type.substr(isOfCommonProvider ? commonProvider_.size() : 0);
    return printable(type.substr(0, type.find('_'))) + "*";
}

Group Nesting::bandOf(NodeId node) const {
    const int band = depthOf_[node] / depthsInABand_;
    return gatheredGroup("", "band", fmt::format("layer {}", band + 1));
}

void Nesting::addGathered(NodeId node, const Home& home, std::vector<Group>& groups) const {
    const Gathering gathering = view_.detail.gathering;
    const Resource& resource = resourceOf(node);
    if (gathering == Gathering::Rest && resource.module.empty())
        groups.push_back(showsModules_ ? gatheredGroup("", "all", "top level") : bandOf(node));

    const std::string within = groups.empty() ? "" : groups.back().key;
    const bool isByType = gathering >= Gathering::Type && !rehearsal_.model().traits.knowsItsStart;
    if (isByType)
        groups.push_back(gatheredGroup(within, "type", printable(resource.type)));
    else if (gathering >= Gathering::Topic)
        groups.push_back(gatheredGroup(within, "topic", topicOf(resource)));
    else
        return;
    if (!home.identity.empty())
        groups.back().identity = home.identity + " " + groups.back().name;
}

Group Nesting::stackOf(NodeId node, const Home& home, const std::string& within) const {
    const Resource& resource = resourceOf(node);
    const bool hasKeys = rehearsal_.model().traits.addressesHoldModules;
    std::string name = printable(hasKeys ? blockNameOf(resource) : resource.name);
    std::string key = keyOfEachOf(resource.block);
    if (view_.detail.gathering >= Gathering::Numbered && !options_.isOpenedByHand(resource.address)) {
        const std::string pattern = withoutNumbers(name);
        const std::string keyOfPattern = keyOfEachOf(resource.type + "." + pattern);
        if (pattern != name && !options_.isOpenedByHand(keyOfPattern)) {
            name = pattern;
            key = keyOfPattern;
        }
    }
    if (options_.isOpenedByHand(key))
        name = printable(resource.name);
    if (name == printable(resource.name))
        key = home.keyOfEach; // Only its twins are left to be like it.

    const std::string_view mode = resource.isData ? "data" : "";
    return {.key = key,
            .kind = Group::Kind::Alike,
            .name = name,
            .identity = fmt::format("{} {} {} {} {}", within, mode, resource.type, name, fateOf(node)),
            .times = home.times};
}

std::vector<Group> Nesting::groupsAround(NodeId node) {
    const Resource& resource = resourceOf(node);
    if (std::exchange(lastModule_, resource.module) != resource.module)
        lastHome_ = homeOf(resource);
    const Home& home = lastHome_;
    std::vector<Group> groups = home.modules;
    if (!options_.isOpenedByHand(resource.address))
        addGathered(node, home, groups);

    std::string within;
    if (!groups.empty())
        within = groups.back().identity.empty() ? groups.back().key : groups.back().identity;
    groups.push_back(stackOf(node, home, within));
    return groups;
}

} // namespace rehearse
