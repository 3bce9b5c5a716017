#include "engine/layout/walk.h"

#include "engine/base/containers.h"

#include <cmath>

namespace rehearse {
namespace {

std::vector<NodeId> otherEnds(const View& view, NodeId card, bool toNeeds) {
    std::vector<NodeId> ends;
    for (const NodeId node : view.cards[card].nodes)
        for (const Neighbour other : toNeeds ? view.shownEdges().needsOf(node) : view.shownEdges().dependentsOf(node))
            ends.push_back(view.nodes[other.node].card);
    sortUnique(ends);
    std::erase(ends, card);
    return ends;
}

std::vector<NodeId> cardsInColumn(const View& view, std::size_t column) {
    std::vector<NodeId> cards;
    for (NodeId card = 0; card < view.cards.size(); ++card)
        if (view.cards[card].column == column)
            cards.push_back(card);
    return cards;
}

} // namespace

NodeId Walk::take(const View& view, const Layout& layout, NodeId from, Step step) {
    if (from != at_)
        *this = {};
    if (view.cards.empty())
        return noNode;
    const auto placeOf = [&](NodeId card) { return std::pair(layout.cards[card].y, layout.cards[card].x); };
    if (from == noNode)
        return at_ = std::ranges::min(cardsInColumn(view, 0), {}, placeOf);
    if (step == Step::Up || step == Step::Down) {
        std::vector<NodeId> cards = choices_.size() > 1 ? choices_ : cardsInColumn(view, view.cards[from].column);
        std::ranges::sort(cards, {}, placeOf);
        const auto next = std::ranges::find(cards, from) - cards.begin() + (step == Step::Up ? -1 : 1);
        return next < 0 || next >= std::ssize(cards) ? noNode : at_ = cards[static_cast<std::size_t>(next)];
    }
    std::vector<NodeId> ends = otherEnds(view, from, step == Step::ToNeed);
    if (ends.empty())
        return noNode;
    at_ = has(ends, origin_) ? origin_ : std::ranges::min(ends, {}, [&](NodeId card) {
        return std::hypot(layout.cards[card].x - layout.cards[from].x, layout.cards[card].y - layout.cards[from].y);
    });
    origin_ = from;
    choices_ = std::move(ends);
    return at_;
}

} // namespace rehearse
