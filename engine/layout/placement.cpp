#include "engine/layout/placement.h"

#include "engine/layout/pieces.h"

#include <algorithm>
#include <limits>
#include <map>

namespace rehearse {
namespace {

constexpr double wideCardMargin = 22;
constexpr std::size_t mostWithRoomToSpare = 24;
constexpr double pieceGap = 20;

constexpr std::size_t mostPairsForDot = 48;
// The heavier an edge, the harder dot tries to keep it level.
constexpr int usualWeight = 2;
constexpr int weightBetweenWaypoints = 8;

/// The part of a bundle that lies in one piece.
struct BundleShare {
    NodeId bundle = 0;
    Span span{};
    /// The piece that holds its farthest card also holds its waypoints.
    bool hasWaypoints = false;
    std::vector<CardId> left{};
    std::vector<CardId> right{};
};

/// The nodes of dot's graph that a bundle joins across one gutter. A waypoint is on both sides of its column.
struct GutterNodes {
    std::vector<NodeId> left{};
    std::vector<NodeId> right{};
};

/// One piece, as dot is given it.
class PieceGraph {
public:
    explicit PieceGraph(LayeredGraph& graph) : graph_(graph) {}

    /// `middle` is where the node's height is to be written.
    NodeId addNode(std::size_t column, double height, double& middle) {
        graph_.nodes.push_back({column, height});
        middles_.push_back(&middle);
        return countOf(graph_.nodes) - 1;
    }

    void connect(const GutterNodes& gutter) {
        const std::size_t lefts = gutter.left.size();
        const std::size_t rights = gutter.right.size();
        if (lefts * rights <= mostPairsForDot) {
            for (const NodeId right : gutter.right)
                for (const NodeId left : gutter.left)
                    addEdge(left, right);
            return;
        }
        // All pairs of a wide bundle would cost dot dearly and tell it no more than one edge for each card.
        for (std::size_t i = 0; i < std::max(lefts, rights); ++i)
            addEdge(gutter.left[i % lefts], gutter.right[i % rights]);
    }

    /// Places the piece as high as it fits below `takenUntil`, by column, and takes its room. Gives its bottom.
    double placeBelow(const Middles& middles, std::vector<double>& takenUntil) const {
        const bool isLoneCard = graph_.nodes.size() == 1;
        const double gapAfter = isLoneCard ? lineGap : pieceGap;
        const double shift = shiftToClear(middles, takenUntil);

        double lowest = 0;
        for (std::size_t i = 0; i < middles.size(); ++i) {
            const LayeredGraph::Node& node = graph_.nodes[i];
            *middles_[i] = middles[i] + shift;
            const double bottom = *middles_[i] + node.height / 2;
            takenUntil[node.column] = std::max(takenUntil[node.column], bottom + gapAfter);
            lowest = std::max(lowest, bottom);
        }
        return lowest;
    }

private:
    bool isWaypoint(NodeId node) const { return graph_.nodes[node].height == waypointHeight; }

    void addEdge(NodeId left, NodeId right) {
        LayeredGraph::Edge edge{.left = left, .right = right, .weight = usualWeight};
        if (isWaypoint(left) && isWaypoint(right))
            edge.weight = weightBetweenWaypoints;
        graph_.edges.push_back(edge);
    }

    double shiftToClear(const std::vector<double>& middles, const std::vector<double>& takenUntil) const {
        double shift = -std::numeric_limits<double>::infinity();
        for (std::size_t i = 0; i < middles.size(); ++i) {
            const LayeredGraph::Node& node = graph_.nodes[i];
            const double top = middles[i] - node.height / 2;
            shift = std::max(shift, takenUntil[node.column] - top);
        }
        return shift;
    }

    LayeredGraph& graph_;
    std::vector<double*> middles_;
};

/// Cards that agree in all of this can change places at no cost.
struct CardRole {
    std::size_t column = 0;
    double height = 0;
    std::vector<NodeId> bundlesOut{};
    std::vector<NodeId> bundlesIn{};
    auto operator<=>(const CardRole&) const = default;
};

IdVector<CardId, CardRole> findRoles(const View& view, const CardHeights& heights) {
    IdVector<CardId, CardRole> roles;
    for (const CardId card : view.cards.ids())
        roles.push_back({.column = view.cards[card].column, .height = heights[card]});
    for (NodeId id = 0; id < view.bundles.size(); ++id) {
        for (const CardId card : view.bundles[id].sources)
            roles[card].bundlesOut.push_back(id);
        for (const CardId card : view.bundles[id].targets)
            roles[card].bundlesIn.push_back(id);
    }
    return roles;
}

/// Deals the places of some cards out among them again, from the top down.
void placeInOrder(const std::vector<CardId>& cards, Placement& placement) {
    std::vector<double> middles;
    middles.reserve(cards.size());
    for (const CardId card : cards)
        middles.push_back(placement.cards[card]);
    std::ranges::sort(middles);
    for (std::size_t i = 0; i < cards.size(); ++i)
        placement.cards[cards[i]] = middles[i];
}

class Placer {
public:
    Placer(const View& view, const CardHeights& heights, const IdVector<CardId, bool>& only)
        : view_(view), heights_(heights), pieces_(cutIntoPieces(view, only)),
          pieceOf_(indexPieces(pieces_, view.cards.size())), sharesOf_(pieces_.size()), nodeOf_(view.cards.size()),
          takenUntil_(view.columnCount) {
        result_.cards.resize(view.cards.size());
        result_.crossings.resize(view.bundles.size());
        for (NodeId bundle = 0; bundle < view.bundles.size(); ++bundle)
            shareOut(bundle);
    }

    std::optional<Placement> run(const KeepGoing& keepGoing) {
        std::vector<LayeredGraph> forDot(pieces_.size());
        IdVector<PieceId, PieceGraph> graphs;
        for (const PieceId piece : pieces_.ids())
            graphs.push_back(makeGraph(piece, forDot[piece]));
        const std::optional<std::vector<Middles>> middles = placeWithDot(forDot, lineGap, keepGoing);
        if (!middles)
            return std::nullopt;
        for (const PieceId piece : pieces_.ids()) {
            const double bottom = graphs[piece].placeBelow((*middles)[piece], takenUntil_);
            result_.height = std::max(result_.height, bottom);
        }
        sortAlike();
        return std::move(result_);
    }

private:
    bool isPlaced(CardId card) const { return pieceOf_[card] != none; }

    BundleShare& shareWith(CardId card, NodeId bundle, const Span& span) {
        std::vector<BundleShare>& shares = sharesOf_[pieceOf_[card]];
        if (shares.empty() || shares.back().bundle != bundle)
            shares.push_back({bundle, span});
        return shares.back();
    }

    void shareOut(NodeId bundle) {
        const Span span = spanOf(view_, view_.bundles[bundle]);
        if (span.isInOneColumn() || span.isBypass())
            return;
        for (const CardId card : *span.left)
            if (isPlaced(card))
                shareWith(card, bundle, span).left.push_back(card);
        for (const CardId card : *span.right)
            if (isPlaced(card))
                shareWith(card, bundle, span).right.push_back(card);

        const CardId farthest = farthestCardOf(view_, span);
        if (isPlaced(farthest)) {
            shareWith(farthest, bundle, span).hasWaypoints = true;
            result_.crossings[bundle].resize(span.waypointCount());
        }
    }

    PieceGraph makeGraph(PieceId piece, LayeredGraph& forDot) {
        const bool hasRoomToSpare = view_.cards.size() <= mostWithRoomToSpare;
        const double aroundCard = hasRoomToSpare ? wideCardMargin : cardMargin;

        PieceGraph graph(forDot);
        for (const CardId card : pieces_[piece])
            nodeOf_[card] = graph.addNode(view_.cards[card].column, heights_[card] + aroundCard, result_.cards[card]);
        for (const BundleShare& share : sharesOf_[piece])
            addShare(share, graph);
        return graph;
    }

    void addShare(const BundleShare& share, PieceGraph& graph) {
        const Span& span = share.span;
        std::vector<GutterNodes> gutters(span.gutterCount());
        for (const CardId card : share.left)
            gutters[span.gutterAfter(view_.cards[card])].left.push_back(nodeOf_[card]);
        for (const CardId card : share.right)
            gutters[span.gutterBefore(view_.cards[card])].right.push_back(nodeOf_[card]);

        if (share.hasWaypoints) {
            std::vector<double>& crossings = result_.crossings[share.bundle];
            for (std::size_t i = 0; i < crossings.size(); ++i) {
                const NodeId waypoint = graph.addNode(span.first + 1 + i, waypointHeight, crossings[i]);
                gutters[i].right.push_back(waypoint);
                gutters[i + 1].left.push_back(waypoint);
            }
        }
        for (const GutterNodes& gutter : gutters)
            graph.connect(gutter);
    }

    /// Cards with the same lines read best in the order of their names.
    void sortAlike() {
        IdVector<CardId, CardRole> roles = findRoles(view_, heights_);
        std::map<CardRole, std::vector<CardId>> cardsByRole;
        for (const CardId card : view_.cards.ids())
            if (isPlaced(card))
                cardsByRole[std::move(roles[card])].push_back(card);
        for (const auto& [role, cards] : cardsByRole)
            placeInOrder(cards, result_);
    }

    const View& view_;
    const CardHeights& heights_;
    CardPieces pieces_;
    IdVector<CardId, PieceId> pieceOf_;
    IdVector<PieceId, std::vector<BundleShare>> sharesOf_;
    /// Each card's node in the graph of its piece.
    IdVector<CardId, NodeId> nodeOf_;
    /// How far down each column is taken.
    std::vector<double> takenUntil_;
    Placement result_;
};

} // namespace

std::optional<Placement> place(const View& view, const CardHeights& heights, const KeepGoing& keepGoing,
                               const IdVector<CardId, bool>& only) {
    return Placer(view, heights, only).run(keepGoing);
}

} // namespace rehearse
