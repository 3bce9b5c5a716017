#include "engine/layout/placement.h"

#include "engine/graphviz/graphviz.h"
#include "engine/layout/pieces.h"

#include <algorithm>
#include <limits>
#include <map>
#include <unordered_map>

namespace rehearse {
namespace {

constexpr double wideCardMargin = 22;
constexpr std::size_t mostWithRoomToSpare = 24;

constexpr double pieceGap = 20;
constexpr std::size_t mostPairsForDot = 48;

class Placer {
public:
    Placer(const View& view, const std::vector<double>& cardHeights, const std::vector<bool>& only)
        : view_(view), heights_(cardHeights), pieces_(cutIntoPieces(view, only)), pieceOf_(view.cards.size(), noNode),
          nodeOf_(view.cards.size()), bundlesOf_(pieces_.size()), skyline_(view.columnCount) {
        result_.cards.resize(view.cards.size());
        result_.crossings.resize(view.bundles.size());
        for (NodeId piece = 0; piece < pieces_.size(); ++piece)
            for (const NodeId card : pieces_[piece])
                pieceOf_[card] = piece;
        for (NodeId id = 0; id < view.bundles.size(); ++id)
            shareOut(id);
    }

    std::optional<Placement> run(const KeepGoing& keepGoing) {
        for (NodeId piece = 0; piece < pieces_.size(); ++piece) {
            if (keepGoing && !keepGoing(static_cast<double>(piece) / static_cast<double>(pieces_.size())))
                return std::nullopt;
            placePiece(piece);
        }
        sortAlike();
        return std::move(result_);
    }

private:
    /// The part of a bundle that lies in one piece.
    struct Share {
        NodeId bundle = 0;
        /// The piece that holds its farthest card also holds its waypoints.
        bool hasWaypoints = false;
        std::vector<NodeId> left{}, right{};
    };

    /// Cards with the same lines can change places at no cost, and read best in the order of their names.
    void sortAlike() {
        std::vector<std::vector<NodeId>> lines(view_.cards.size());
        for (NodeId id = 0; id < view_.bundles.size(); ++id)
            for (const NodeId side : {0U, 1U})
                for (const NodeId card : side == 0 ? view_.bundles[id].sources : view_.bundles[id].targets)
                    lines[card].push_back(2 * id + side);
        std::map<std::tuple<std::size_t, double, std::vector<NodeId>>,
                 std::pair<std::vector<NodeId>, std::vector<double>>>
            alike;
        for (NodeId card = 0; card < view_.cards.size(); ++card)
            if (pieceOf_[card] != noNode) {
                auto& [cards, places] = alike[{view_.cards[card].column, heights_[card], std::move(lines[card])}];
                cards.push_back(card);
                places.push_back(result_.cards[card]);
            }
        for (auto& [likeness, set] : alike) {
            std::ranges::sort(set.second);
            for (std::size_t i = 0; i < set.first.size(); ++i)
                result_.cards[set.first[i]] = set.second[i];
        }
    }

    void shareOut(NodeId id) {
        const Span span = spanOf(view_, view_.bundles[id]);
        if (span.first == span.last)
            return;

        const auto shareIn = [&](NodeId card) -> Share& {
            std::vector<Share>& shares = bundlesOf_[pieceOf_[card]];
            return shares.empty() || shares.back().bundle != id ? shares.emplace_back(Share{id}) : shares.back();
        };
        for (const NodeId card : *span.left)
            if (pieceOf_[card] != noNode)
                shareIn(card).left.push_back(card);
        for (const NodeId card : *span.right)
            if (pieceOf_[card] != noNode)
                shareIn(card).right.push_back(card);
        if (const NodeId farthest = farthestCardOf(view_, span); pieceOf_[farthest] != noNode) {
            shareIn(farthest).hasWaypoints = true;
            result_.crossings[id].resize(span.columnsCrossed());
        }
    }

    void addEdges(const Share& share, LayeredGraph& graph) {
        const Span span = spanOf(view_, view_.bundles[share.bundle]);
        // For each gutter, the nodes on its two sides. A waypoint is on both sides of its column.
        std::vector<std::pair<std::vector<NodeId>, std::vector<NodeId>>> gutters(span.last - span.first);
        for (const NodeId card : share.left)
            gutters[view_.cards[card].column - span.first].first.push_back(nodeOf_[card]);
        for (const NodeId card : share.right)
            gutters[view_.cards[card].column - span.first - 1].second.push_back(nodeOf_[card]);
        for (std::size_t i = 1; share.hasWaypoints && i < gutters.size(); ++i) {
            gutters[i - 1].second.push_back(countOf(graph.nodes));
            gutters[i].first.push_back(countOf(graph.nodes));
            graph.nodes.push_back({span.first + i, waypointHeight});
            slots_.push_back(&result_.crossings[share.bundle][i - 1]);
        }
        const auto connect = [&](NodeId left, NodeId right) {
            const int waypoints = (graph.nodes[left].height == waypointHeight ? 1 : 0) +
                                  (graph.nodes[right].height == waypointHeight ? 1 : 0);
            graph.edges.push_back({left, right, waypoints == 2 ? 8 : 2});
        };
        for (const auto& [left, right] : gutters) {
            const std::size_t pairs = left.size() * right.size();
            // All pairs of a wide bundle would cost dot dearly and tell it no more than one edge for each card.
            for (std::size_t i = 0; i < (pairs <= mostPairsForDot ? pairs : std::max(left.size(), right.size())); ++i)
                connect(left[i % left.size()], right[pairs <= mostPairsForDot ? i / left.size() : i % right.size()]);
        }
    }

    void placePiece(NodeId piece) {
        LayeredGraph graph;
        slots_.clear();
        for (const NodeId card : pieces_[piece]) {
            nodeOf_[card] = countOf(graph.nodes);
            graph.nodes.push_back(
                {view_.cards[card].column,
                 heights_[card] + (view_.cards.size() <= mostWithRoomToSpare ? wideCardMargin : cardMargin)});
            slots_.push_back(&result_.cards[card]);
        }
        for (const Share& share : bundlesOf_[piece])
            addEdges(share, graph);
        if (graph.nodes.empty())
            return;
        const std::vector<double> middles = graph.nodes.size() == 1 ? std::vector{0.0} : placeWithDot(graph, lineGap);

        double shift = -std::numeric_limits<double>::infinity();
        for (std::size_t i = 0; i < middles.size(); ++i)
            shift = std::max(shift, skyline_[graph.nodes[i].column] - (middles[i] - graph.nodes[i].height / 2));
        for (std::size_t i = 0; i < middles.size(); ++i) {
            *slots_[i] = middles[i] + shift;
            const double bottom = *slots_[i] + graph.nodes[i].height / 2;
            double& skyline = skyline_[graph.nodes[i].column];
            skyline = std::max(skyline, bottom + (middles.size() == 1 ? lineGap : pieceGap));
            result_.height = std::max(result_.height, bottom);
        }
    }

    const View& view_;
    const std::vector<double>& heights_;
    std::vector<std::vector<NodeId>> pieces_;
    std::vector<NodeId> pieceOf_;
    std::vector<NodeId> nodeOf_;
    std::vector<std::vector<Share>> bundlesOf_;
    /// How far down each column is taken.
    std::vector<double> skyline_;
    /// Where the height of each node of the current piece goes.
    std::vector<double*> slots_;
    Placement result_;
};

} // namespace

bool runsBackwards(const View& view, const Bundle& bundle) {
    return view.cards[bundle.sources[0]].column > view.cards[bundle.targets[0]].column;
}

Span spanOf(const View& view, const Bundle& bundle) {
    const auto column = [&](NodeId card) { return view.cards[card].column; };
    const bool backwards = runsBackwards(view, bundle);
    Span span{backwards ? &bundle.targets : &bundle.sources, backwards ? &bundle.sources : &bundle.targets, 0, 0,
              backwards};
    span.first = column(std::ranges::min(*span.left, {}, column));
    span.last = column(std::ranges::max(*span.right, {}, column));
    return span;
}

NodeId farthestCardOf(const View& view, const Span& span) {
    return *std::ranges::find(*span.right, span.last, [&](NodeId card) { return view.cards[card].column; });
}

std::optional<Placement> place(const View& view, const std::vector<double>& cardHeights, const KeepGoing& keepGoing,
                               const std::vector<bool>& only) {
    return Placer(view, cardHeights, only).run(keepGoing);
}

} // namespace rehearse
