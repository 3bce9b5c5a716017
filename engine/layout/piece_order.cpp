#include "engine/layout/piece_order.h"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace rehearse {
namespace {

constexpr int slidingPasses = 4;
constexpr long furthestSlide = 64;

// What one step adds to a piece's position.
constexpr long upwards = -1;
constexpr long downwards = 1;

class PieceSlider {
public:
    PieceSlider(const CardPieces& pieces, const std::vector<CardTie>& ties, std::size_t cardCount)
        : pieces_(pieces), tieCounts_(pieces.size()) {
        const IdVector<CardId, PieceId> pieceOf = indexPieces(pieces, cardCount);
        IdVector<PieceId, std::map<PieceId, long>> counts(pieces.size());
        for (const CardTie tie : ties) {
            const PieceId first = pieceOf[tie.first];
            const PieceId second = pieceOf[tie.second];
            if (first == second)
                continue;
            ++counts[first][second];
            ++counts[second][first];
        }
        for (const PieceId piece : pieces.ids()) {
            tieCounts_[piece].assign(counts[piece].begin(), counts[piece].end());
            positionOf_.push_back(std::ssize(order_));
            order_.push_back(piece);
        }
    }

    std::vector<PieceId> findOrder() {
        for (int pass = 0; pass < slidingPasses; ++pass)
            for (const PieceId piece : pieces_.ids()) {
                if (tieCounts_[piece].empty())
                    continue;
                slideToBest(piece, upwards);
                slideToBest(piece, downwards);
            }
        return order_;
    }

private:
    /// Tries each position that way, and goes back to the best.
    void slideToBest(PieceId piece, long way) {
        const long steps = std::min(roomFor(piece, way), furthestSlide);
        long growth = 0;
        long leastGrowth = 0;
        long bestPosition = positionOf_[piece];
        for (long step = 0; step < steps; ++step) {
            const PieceId other = neighbourOf(piece, way);
            growth += growthOnPassing(piece, other) + growthOnPassing(other, piece);
            swapPositions(piece, other);
            if (growth < leastGrowth) {
                leastGrowth = growth;
                bestPosition = positionOf_[piece];
            }
        }
        while (positionOf_[piece] != bestPosition)
            swapPositions(piece, neighbourOf(piece, -way));
    }

    long roomFor(PieceId piece, long way) const {
        if (way == upwards)
            return positionOf_[piece];
        return std::ssize(order_) - 1 - positionOf_[piece];
    }

    PieceId neighbourOf(PieceId piece, long way) const {
        return order_[static_cast<std::size_t>(positionOf_[piece] + way)];
    }

    /// How much longer the ties of `mover` become, in cards, if it changes places with its neighbour.
    long growthOnPassing(PieceId mover, PieceId passed) const {
        long growth = 0;
        for (const auto& [partner, count] : tieCounts_[mover]) {
            if (partner == passed)
                continue;
            const long before = std::abs(positionOf_[mover] - positionOf_[partner]);
            const long after = std::abs(positionOf_[passed] - positionOf_[partner]);
            growth += count * (after - before);
        }
        return growth * std::ssize(pieces_[passed]);
    }

    void swapPositions(PieceId piece, PieceId other) {
        std::swap(positionOf_[piece], positionOf_[other]);
        order_[static_cast<std::size_t>(positionOf_[piece])] = piece;
        order_[static_cast<std::size_t>(positionOf_[other])] = other;
    }

    const CardPieces& pieces_;
    /// How many ties each piece has with each other one.
    IdVector<PieceId, std::vector<std::pair<PieceId, long>>> tieCounts_;
    std::vector<PieceId> order_;
    IdVector<PieceId, long> positionOf_;
};

} // namespace

CardPieces orderForShortTies(CardPieces pieces, const std::vector<CardTie>& ties, std::size_t cardCount) {
    const std::vector<PieceId> order = PieceSlider(pieces, ties, cardCount).findOrder();
    CardPieces ordered;
    ordered.reserve(order.size());
    for (const PieceId piece : order)
        ordered.push_back(std::move(pieces[piece]));
    return ordered;
}

} // namespace rehearse
