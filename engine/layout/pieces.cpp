#include "engine/layout/pieces.h"

#include "engine/base/containers.h"
#include "engine/layout/piece_order.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace rehearse {
namespace {

constexpr std::size_t mostCardsInPiece = 100;
// dot's time grows with the square of these too. A graph that is small enough to be placed whole may have more.
constexpr std::size_t mostWaypointsInPiece = 400;
constexpr std::size_t mostWaypointsPlacedWhole = 1000;
constexpr int mostMergePasses = 200;
// A bundle this wide says little about who belongs together.
constexpr std::size_t hubWidth = 20;

/// One for each card on the wider side, and not all pairs.
void addTiesOf(const Bundle& bundle, std::vector<CardTie>& ties) {
    const std::size_t sources = bundle.sources.size();
    const std::size_t targets = bundle.targets.size();
    const std::size_t width = std::max(sources, targets);
    if (width >= hubWidth)
        return;
    for (std::size_t i = 0; i < width; ++i)
        ties.push_back({bundle.sources[i % sources], bundle.targets[i % targets]});
}

std::vector<CardTie> findTies(const View& view) {
    std::vector<CardTie> ties;
    for (const Bundle& bundle : view.bundles)
        if (!spanOf(view, bundle).isBypass())
            addTiesOf(bundle, ties);

    // Cards that follow each other in one module belong together, even with no edge between them.
    for (NodeId i = 1; i < view.cards.size(); ++i) {
        const CardId previous(i - 1);
        const CardId card(i);
        const std::string& place = view.cards[card].place;
        if (!place.empty() && place == view.cards[previous].place)
            ties.push_back({previous, card});
    }
    return ties;
}

/// By card: those that lie in its piece because of it.
IdVector<CardId, std::size_t> countWaypoints(const View& view) {
    IdVector<CardId, std::size_t> counts(view.cards.size());
    for (const Bundle& bundle : view.bundles) {
        const Span span = spanOf(view, bundle);
        counts[farthestCardOf(view, span)] += span.waypointCount();
    }
    return counts;
}

/// Pieces as they grow from single cards. Each is known by one of its cards, its leader.
class GrowingPieces {
public:
    GrowingPieces(const View& view, const std::vector<CardTie>& ties)
        : sizes_(view.cards.size()), best_(view.cards.size()) {
        const IdVector<CardId, std::size_t> waypoints = countWaypoints(view);
        for (const CardId card : view.cards.ids()) {
            leader_.push_back(card);
            sizes_[card].waypoints = waypoints[card];
        }
        for (const CardTie tie : ties) {
            ++sizes_[tie.first].ties;
            ++sizes_[tie.second].ties;
            mergers_.push_back({.first = tie.first, .second = tie.second});
        }
        renewMergers(IdVector<CardId, bool>(view.cards.size(), true));
    }

    CardId leaderOf(CardId card) {
        while (leader_[card] != card) {
            leader_[card] = leader_[leader_[card]];
            card = leader_[card];
        }
        return card;
    }

    /// False if no two could be merged.
    /// A piece's best partner may have a better one. It then waits for the next pass rather than settle for a worse.
    bool mergeNeighbours() {
        if (mergers_.empty())
            return false;
        findBestMergers();
        IdVector<CardId, bool> hasChanged(leader_.size());
        for (const Merger& merger : mergers_) {
            if (best_[merger.first] != &merger || best_[merger.second] != &merger)
                continue;
            leader_[merger.second] = merger.first;
            sizes_[merger.first].add(sizes_[merger.second]);
            hasChanged[merger.first] = true;
            hasChanged[merger.second] = true;
        }
        renewMergers(hasChanged);
        return true;
    }

private:
    struct Size {
        std::size_t cards = 1;
        std::size_t waypoints = 0;
        double ties = 0;

        void add(const Size& other) {
            cards += other.cards;
            waypoints += other.waypoints;
            ties += other.ties;
        }
    };

    /// Two leaders whose pieces could become one.
    struct Merger {
        CardId first = none;
        CardId second = none;
        double sharedTies = 1;
        /// Its shared ties, for how many the two have in all.
        double score = 0;

        std::pair<CardId, CardId> ends() const { return {first, second}; }
        bool isBetterThan(const Merger& other) const {
            return score > other.score || (score == other.score && ends() < other.ends());
        }
    };

    void findBestMergers() {
        std::ranges::fill(best_, nullptr);
        for (const Merger& merger : mergers_)
            for (const CardId end : {merger.first, merger.second})
                if (!best_[end] || merger.isBetterThan(*best_[end]))
                    best_[end] = &merger;
    }

    bool fitTogether(CardId first, CardId second) const {
        Size both = sizes_[first];
        both.add(sizes_[second]);
        return first != second && both.cards <= mostCardsInPiece && both.waypoints <= mostWaypointsInPiece;
    }

    /// Only those of pieces that have changed are looked at again. Pieces only grow, so what does not fit never will.
    void renewMergers(const IdVector<CardId, bool>& hasChanged) {
        std::vector<Merger> renewed;
        std::erase_if(mergers_, [&](const Merger& merger) {
            if (!hasChanged[merger.first] && !hasChanged[merger.second])
                return false;
            const auto [first, second] = std::minmax({leaderOf(merger.first), leaderOf(merger.second)});
            if (fitTogether(first, second))
                renewed.push_back({first, second, merger.sharedTies});
            return true;
        });
        std::ranges::sort(renewed, {}, &Merger::ends);
        for (const Merger& merger : renewed) {
            if (!mergers_.empty() && mergers_.back().ends() == merger.ends())
                mergers_.back().sharedTies += merger.sharedTies;
            else
                mergers_.push_back(merger);
            mergers_.back().score =
                mergers_.back().sharedTies / (sizes_[merger.first].ties * sizes_[merger.second].ties);
        }
    }

    IdVector<CardId, CardId> leader_;
    /// These two are by leader.
    IdVector<CardId, Size> sizes_;
    IdVector<CardId, const Merger*> best_;
    std::vector<Merger> mergers_;
};

/// Between leaders, in both directions.
Digraph graphOfPieces(const View& view, const std::vector<CardTie>& ties, GrowingPieces& grown) {
    std::vector<Arc> arcs;
    for (const CardTie tie : ties) {
        const CardId first = grown.leaderOf(tie.first);
        const CardId second = grown.leaderOf(tie.second);
        arcs.push_back({first, second});
        arcs.push_back({second, first});
    }
    sortUnique(arcs);
    return Digraph(countOf(view.cards), arcs);
}

CardPieces listDepthFirst(std::vector<CardPiece> byLeader, const Digraph& neighbours) {
    CardPieces pieces;
    std::vector<NodeId> todo;
    for (NodeId start = 0; start < byLeader.size(); ++start) {
        todo.push_back(start);
        while (!todo.empty()) {
            const NodeId leader = todo.back();
            todo.pop_back();
            if (byLeader[leader].empty())
                continue;
            pieces.push_back(std::exchange(byLeader[leader], {}));
            const std::span<const NodeId> next = neighbours.next(leader);
            todo.insert(todo.end(), next.rbegin(), next.rend());
        }
    }
    return pieces;
}

CardPieces growPieces(const View& view, const std::vector<CardId>& cards, const std::vector<CardTie>& ties) {
    GrowingPieces grown(view, ties);
    for (int pass = 0; pass < mostMergePasses; ++pass)
        if (!grown.mergeNeighbours())
            break;

    std::vector<CardPiece> byLeader(view.cards.size());
    for (const CardId card : cards)
        byLeader[grown.leaderOf(card)].push_back(card);
    return listDepthFirst(std::move(byLeader), graphOfPieces(view, ties, grown));
}

} // namespace

CardPieces cutIntoPieces(const View& view, const IdVector<CardId, bool>& only) {
    const auto counts = [&](CardId card) { return only.empty() || only[card]; };
    std::vector<CardId> cards;
    for (const CardId card : view.cards.ids())
        if (counts(card))
            cards.push_back(card);
    const IdVector<CardId, std::size_t> waypoints = countWaypoints(view);
    if (cards.size() <= mostShownWhole && std::reduce(waypoints.begin(), waypoints.end()) <= mostWaypointsPlacedWhole)
        return {cards};

    std::vector<CardTie> ties = findTies(view);
    std::erase_if(ties, [&](CardTie tie) { return !counts(tie.first) || !counts(tie.second); });
    return orderForShortTies(growPieces(view, cards, ties), ties, view.cards.size());
}

IdVector<CardId, PieceId> indexPieces(const CardPieces& pieces, std::size_t cardCount) {
    IdVector<CardId, PieceId> pieceOf(cardCount, none);
    for (const PieceId piece : pieces.ids())
        for (const CardId card : pieces[piece])
            pieceOf[card] = piece;
    return pieceOf;
}

} // namespace rehearse
