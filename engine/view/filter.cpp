#include "engine/view/filter.h"

#include "engine/base/text.h"

#include <fmt/format.h>
#include <utility>

namespace rehearse {
namespace {

void spread(const EdgeIndex& edges, std::vector<NodeId> frontier, bool toNeeds, std::size_t hops,
            std::vector<bool>& isReached) {
    std::vector<bool> isSeen(edges.order().size());
    std::vector<NodeId> next;
    for (std::size_t hop = 0; hop < hops && !frontier.empty(); ++hop, frontier = std::exchange(next, {}))
        while (!frontier.empty()) {
            const NodeId node = frontier.back();
            frontier.pop_back();
            for (const Neighbour entry : toNeeds ? edges.entriesOf(node) : edges.entriesTo(node)) {
                const bool isVertex = entry.node < edges.vertexCount();
                if (isVertex && (entry.kinds.orders() || hop == 0))
                    isReached[entry.node] = true;
                // An attachment orders nothing, so what lies beyond it is not waited for. A hub is no hop.
                if (entry.kinds.orders() && !isSeen[entry.node]) {
                    isSeen[entry.node] = true;
                    (isVertex ? next : frontier).push_back(entry.node);
                }
            }
        }
}

} // namespace

std::vector<bool> nodesInFocus(const EdgeIndex& edges, const std::vector<NodeId>& targets, const Focus& focus) {
    std::vector<bool> isShown(edges.vertexCount());
    for (const NodeId node : targets)
        isShown[node] = true;
    for (const bool toNeeds : {true, false})
        if (focus.side != (toNeeds ? Focus::Side::Dependents : Focus::Side::Needs))
            spread(edges, targets, toNeeds, focus.hops.value_or(isShown.size()), isShown);
    return isShown;
}

std::string describeFilter(const View& view, const ViewOptions& options) {
    if (!view.filteredEdges)
        return {};
    std::string text = "only what changes";
    if (const std::optional<Focus>& focus = options.focus)
        text = fmt::format("{} with {}{}{}", printable(focus->address),
                           focus->side == Focus::Side::Needs        ? "what it waits for"
                           : focus->side == Focus::Side::Dependents ? "what waits for it"
                                                                    : "what it waits for and what waits for it",
                           focus->hops ? ", within " + counted(*focus->hops, "hop") : "",
                           options.changesOnly ? ", only what changes" : "");
    return fmt::format("{}: {} of {}", text, groupedDigits(view.shownCount), view.describeCount(view.nodes.size()));
}

} // namespace rehearse
