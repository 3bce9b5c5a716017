#include "engine/layout/pieces.h"

#include "engine/base/containers.h"

#include <map>
#include <numeric>
#include <utility>

namespace rehearse {
namespace {

constexpr std::size_t pieceSize = 100;
// A bundle this wide says little about who belongs together.
constexpr std::size_t hubWidth = 20;

std::vector<Arc> localEdges(const View& view) {
    std::vector<Arc> edges;
    for (const Bundle& bundle : view.bundles)
        if (bundle.sources.size() < hubWidth && bundle.targets.size() < hubWidth)
            for (std::size_t i = 0; i < std::max(bundle.sources.size(), bundle.targets.size()); ++i)
                edges.push_back({bundle.sources[i % bundle.sources.size()], bundle.targets[i % bundle.targets.size()]});
    // Cards that follow each other in one module belong together, even with no edge between them.
    for (NodeId card = 1; card < view.cards.size(); ++card)
        if (!view.cards[card].place.empty() && view.cards[card].place == view.cards[card - 1].place)
            edges.push_back({card - 1, card});
    return edges;
}

class Groups {
public:
    explicit Groups(std::size_t count) : leader_(count), size_(count, 1) {
        std::iota(leader_.begin(), leader_.end(), 0);
    }

    NodeId leaderOf(NodeId card) {
        while (leader_[card] != card)
            card = leader_[card] = leader_[leader_[card]];
        return card;
    }

    /// Merges neighbours, those with the most shared edges for their degrees first. False if none could be.
    bool mergeOnce(const std::vector<Arc>& edges) {
        std::map<Arc, double> shared;
        std::vector<double> degree(leader_.size());
        for (const Arc edge : edges) {
            const auto [a, b] = std::minmax({leaderOf(edge.from), leaderOf(edge.to)});
            ++degree[a];
            ++degree[b];
            if (a != b && size_[a] + size_[b] <= pieceSize)
                ++shared[{a, b}];
        }
        std::vector<std::pair<double, Arc>> ranked;
        ranked.reserve(shared.size());
        for (const auto& [pair, count] : shared)
            ranked.emplace_back(-count / (degree[pair.from] * degree[pair.to]), pair);
        std::ranges::sort(ranked);
        // A group's best partner may be taken. It then waits for the next pass rather than settle for a worse one.
        std::vector<bool> seen(leader_.size());
        for (const auto& [score, pair] : ranked) {
            if (!seen[pair.from] && !seen[pair.to]) {
                leader_[pair.to] = pair.from;
                size_[pair.from] += size_[pair.to];
            }
            seen[pair.from] = seen[pair.to] = true;
        }
        return !ranked.empty();
    }

private:
    std::vector<NodeId> leader_;
    std::vector<std::size_t> size_;
};

/// Slides each piece to where the edges between pieces are shortest in all, since a long edge crosses many others.
void shortenEdges(const std::vector<Arc>& edges, std::size_t cardCount, std::vector<std::vector<NodeId>>& pieces) {
    constexpr long furthestSlide = 64;
    std::vector<NodeId> pieceOf(cardCount);
    for (NodeId piece = 0; piece < pieces.size(); ++piece)
        for (const NodeId card : pieces[piece])
            pieceOf[card] = piece;
    std::vector<std::map<NodeId, long>> ties(pieces.size());
    for (const Arc edge : edges)
        if (const NodeId a = pieceOf[edge.from], b = pieceOf[edge.to]; a != b)
            ties[b][a] = ++ties[a][b];
    std::vector<NodeId> order(pieces.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<long> placeOf(order.begin(), order.end());
    // Swaps a piece with its neighbour, and gives how much longer the edges become.
    const auto step = [&](NodeId piece, long way) {
        const NodeId other = order[static_cast<std::size_t>(placeOf[piece] + way)];
        long growth = 0;
        for (const auto& [mover, passed] : {std::pair(piece, other), {other, piece}})
            for (const auto& [partner, count] : ties[mover])
                if (partner != passed)
                    growth +=
                        count * std::ssize(pieces[passed]) *
                        (std::abs(placeOf[passed] - placeOf[partner]) - std::abs(placeOf[mover] - placeOf[partner]));
        std::swap(order[static_cast<std::size_t>(placeOf[piece])], order[static_cast<std::size_t>(placeOf[other])]);
        std::swap(placeOf[piece], placeOf[other]);
        return growth;
    };
    for (int pass = 0; pass < 4; ++pass)
        for (NodeId piece = 0; piece < pieces.size(); ++piece)
            for (const long way : {-1L, 1L}) {
                const long room = ties[piece].empty() ? 0
                                  : way < 0           ? placeOf[piece]
                                                      : std::ssize(order) - 1 - placeOf[piece];
                std::pair<long, long> best(0, placeOf[piece]);
                for (long growth = 0, steps = 0; steps < std::min(room, furthestSlide); ++steps)
                    if (growth += step(piece, way); growth < best.first)
                        best = {growth, placeOf[piece]};
                while (placeOf[piece] != best.second)
                    step(piece, -way);
            }
    std::vector<std::vector<NodeId>> ordered;
    ordered.reserve(order.size());
    for (const NodeId piece : order)
        ordered.push_back(std::move(pieces[piece]));
    pieces = std::move(ordered);
}

} // namespace

std::vector<std::vector<NodeId>> cutIntoPieces(const View& view, const std::vector<bool>& only) {
    const NodeId count = countOf(view.cards);
    const auto isLeftOut = [&](NodeId card) { return !only.empty() && !only[card]; };
    std::vector<NodeId> all(count);
    std::iota(all.begin(), all.end(), 0);
    std::erase_if(all, isLeftOut);
    if (all.size() <= mostShownWhole)
        return {all};
    std::vector<Arc> edges = localEdges(view);
    std::erase_if(edges, [&](Arc edge) { return isLeftOut(edge.from) || isLeftOut(edge.to); });
    Groups groups(count);
    for (int pass = 0; pass < 200 && groups.mergeOnce(edges);)
        ++pass;

    std::vector<std::vector<NodeId>> members(count);
    for (const NodeId card : all)
        members[groups.leaderOf(card)].push_back(card);
    std::vector<Arc> between;
    for (const Arc edge : edges) {
        between.push_back({groups.leaderOf(edge.from), groups.leaderOf(edge.to)});
        between.push_back({between.back().to, between.back().from});
    }
    sortUnique(between);
    const Digraph neighbours(count, between);

    std::vector<std::vector<NodeId>> pieces;
    for (NodeId first = 0; first < count; ++first)
        for (std::vector<NodeId> todo{first}; !todo.empty();) {
            const NodeId leader = todo.back();
            todo.pop_back();
            if (members[leader].empty())
                continue;
            pieces.push_back(std::exchange(members[leader], {}));
            todo.insert(todo.end(), neighbours.next(leader).rbegin(), neighbours.next(leader).rend());
        }
    shortenEdges(edges, count, pieces);
    return pieces;
}

} // namespace rehearse
