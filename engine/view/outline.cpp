#include "engine/view/outline.h"

#include "engine/view/groups.h"
#include "engine/view/progress.h"

#include <fmt/format.h>
#include <limits>

namespace rehearse {
namespace {

constexpr int unchanged = std::numeric_limits<int>::max();
constexpr int heldUp = unchanged - 1;

int roundGroupOf(const Rehearsal& rehearsal, NodeId id, bool isPlanned) {
    const int round = isPlanned ? firstRoundOf(rehearsal, id) : rehearsal.graph().roundOf[id];
    return round >= 0 ? round : isPlanned && !outcomeOf(rehearsal, id) ? unchanged : heldUp;
}

std::string titleOfRound(const Rehearsal& rehearsal, int round) {
    return round == unchanged             ? "Unchanged"
           : round != heldUp              ? fmt::format("Round {}", round)
           : rehearsal.trace.runs.empty() ? "Blocked"
                                          : "Skipped";
}

} // namespace

std::vector<OutlineGroup> outlineOf(const Rehearsal& rehearsal, Grouping grouping, const Query& query) {
    const bool byRound = grouping == Grouping::ByRound;
    const bool isPlanned = rehearsal.isPlanned();
    std::map<std::pair<int, std::string_view>, std::vector<NodeId>> groups;
    for (NodeId id = 0; id < rehearsal.model().resourceCount(); ++id)
        if (query.matches(rehearsal, id))
            groups[{byRound ? roundGroupOf(rehearsal, id, isPlanned) : 0,
                    byRound ? std::string_view() : rehearsal.model().resources[id].module}]
                .push_back(id);
    std::vector<OutlineGroup> ordered;
    ordered.reserve(groups.size());
    for (auto& [key, resources] : groups)
        ordered.push_back({byRound              ? titleOfRound(rehearsal, key.first)
                           : key.second.empty() ? "Top level"
                                                : std::string(key.second),
                           std::move(resources)});
    return ordered;
}

std::string labelOf(const Resource& resource, Grouping grouping) {
    if (resource.module.empty() || !resource.address.starts_with(resource.module + "."))
        return resource.address;
    return (grouping == Grouping::ByModule ? "" : placeOf(resource) + "/") +
           resource.address.substr(resource.module.size() + 1);
}

} // namespace rehearse
