#include "engine/view/outline.h"

#include "engine/base/text.h"
#include "engine/view/progress.h"
#include "engine/view/view.h"

#include <algorithm>
#include <fmt/core.h>
#include <limits>

namespace rehearse {
namespace {

using GroupKey = std::pair<int, std::string>;

GroupKey roundGroupOf(const Rehearsal& rehearsal, NodeId id) {
    constexpr int last = std::numeric_limits<int>::max();
    const int round = rehearsal.isPlanned() ? firstRoundOf(rehearsal, id) : rehearsal.graph().roundOf[id];
    if (round >= 0)
        return {round, fmt::format("Round {}", round)};
    if (rehearsal.isPlanned() && !outcomeOf(rehearsal, id))
        return {last, "Unchanged"};
    return {last - 1, rehearsal.trace.runs.empty() ? "Blocked" : "Skipped"};
}

} // namespace

std::vector<OutlineGroup> outlineOf(const Rehearsal& rehearsal, Grouping grouping, std::string_view search) {
    const std::string wanted = lowered(search);
    const std::vector<std::string_view> words = split(wanted, ' ');
    std::map<GroupKey, OutlineGroup> groups;
    for (NodeId id = 0; id < rehearsal.model().resourceCount(); ++id) {
        const Resource& resource = rehearsal.model().resources[id];
        const std::string text = lowered(resource.address) + " " + std::string(nameOf(rehearsal.changeOf(id).action));
        if (!std::ranges::all_of(words, [&](std::string_view word) { return contains(text, word); }))
            continue;
        const GroupKey key = grouping == Grouping::ByRound ? roundGroupOf(rehearsal, id)
                             : resource.module.empty()     ? GroupKey{0, "Top level"}
                                                           : GroupKey{1, resource.module};

        const bool isInside = !resource.module.empty() && resource.address.starts_with(resource.module + ".");
        const std::string label =
            isInside && grouping == Grouping::ByModule ? resource.address.substr(resource.module.size() + 1)
            : isInside ? fmt::format("{}/{}", placeOf(resource), resource.address.substr(resource.module.size() + 1))
                       : resource.address;
        groups.try_emplace(key, OutlineGroup{key.second}).first->second.entries.emplace_back(id, label);
    }
    std::vector<OutlineGroup> ordered;
    ordered.reserve(groups.size());
    for (auto& [key, group] : groups)
        ordered.push_back(std::move(group));
    return ordered;
}

} // namespace rehearse
