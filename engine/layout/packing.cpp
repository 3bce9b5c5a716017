#include "engine/layout/packing.h"

#include "engine/base/containers.h"

#include <algorithm>
#include <limits>

namespace rehearse {
namespace {

// Above a card, its badge needs room; below a fold, the sheets behind it.
constexpr double gapBetweenCards = 16;
constexpr double gapBesideLine = 7;
constexpr double roomForSheets = 6;
constexpr int straighteningPasses = 4;

/// A card, a waypoint or a frame.
struct Item {
    std::size_t firstColumn = 0;
    std::size_t lastColumn = 0;
    double height = 0;
    /// Where Graphviz put it. It decides only the order.
    double rank = 0;
    /// For a waypoint: where its height is to be written.
    double* middle = nullptr;
    bool isLine = false;
    /// Items, as their indices.
    std::vector<std::size_t> neighbours{};
    std::vector<std::size_t> contents{};
    std::size_t parent = 0;
    /// From the top of the room in its parent.
    double top = 0;

    bool sharesColumnWith(const Item& other) const {
        return firstColumn <= other.lastColumn && other.firstColumn <= lastColumn;
    }
};

double gapBetween(const Item& one, const Item& other) {
    return one.isLine || other.isLine ? gapBesideLine : gapBetweenCards;
}

/// The first item is the whole picture. Then come the frames, the cards and the waypoints.
class Packer {
public:
    Packer(const View& view, const CardHeights& heights, Placement& placement) : view_(view), placement_(placement) {
        items_.push_back({.lastColumn = view.columnCount});
        for (const Frame& frame : view.frames)
            add({.firstColumn = view.columnCount}, indexOf(frame.parent));
        for (const CardId id : view.cards.ids())
            addCard(id, heights[id]);
        for (NodeId bundle = 0; bundle < view.bundles.size(); ++bundle)
            addLines(bundle);
    }

    FrameExtents run() {
        for (std::size_t frame = view_.frames.size() + 1; frame-- > 0;)
            stack(items_[frame]);
        for (int pass = 0; pass < straighteningPasses; ++pass)
            for (std::size_t frame = 0; frame <= view_.frames.size(); ++frame)
                straighten(items_[frame]);

        for (const CardId card : view_.cards.ids())
            placement_.cards[card] = topOf(indexOf(card)) + (items_[indexOf(card)].height - sheetsOf(card)) / 2;
        for (std::size_t index = 0; index < items_.size(); ++index)
            if (items_[index].isLine)
                *items_[index].middle = middleOf(index);
        placement_.height = items_[0].height;

        FrameExtents extents;
        for (const FrameId frame : view_.frames.ids()) {
            const Item& item = items_[indexOf(frame)];
            const double top = topOf(indexOf(frame));
            extents.push_back({item.firstColumn, item.lastColumn, top, top + item.height});
        }
        return extents;
    }

private:
    static std::size_t indexOf(FrameId frame) { return frame == none ? 0 : std::size_t{frame} + 1; }
    std::size_t indexOf(CardId card) const { return 1 + view_.frames.size() + card; }
    double sheetsOf(CardId card) const { return view_.cards[card].fold ? roomForSheets : 0; }

    std::size_t add(Item item, std::size_t parent) {
        item.parent = parent;
        items_[parent].contents.push_back(items_.size());
        items_.push_back(std::move(item));
        return items_.size() - 1;
    }

    void addCard(CardId id, double height) {
        const Card& card = view_.cards[id];
        add({card.column, card.column, height + sheetsOf(id), placement_.cards[id]}, indexOf(card.frame));
        for (FrameId frame = card.frame; frame != none; frame = view_.frames[frame].parent) {
            Item& around = items_[indexOf(frame)];
            around.firstColumn = std::min(around.firstColumn, card.column);
            around.lastColumn = std::max(around.lastColumn, card.column);
        }
    }

    /// The innermost frame around either end that reaches over the column.
    std::size_t homeOfWaypoint(const Span& span, std::size_t column) const {
        for (const CardId end : {rightmostOf(view_, *span.right), leftmostOf(view_, *span.left)})
            for (std::size_t frame = items_[indexOf(end)].parent; frame != 0; frame = items_[frame].parent)
                if (items_[frame].firstColumn <= column && column <= items_[frame].lastColumn)
                    return frame;
        return 0;
    }

    void addLines(NodeId bundle) {
        const Span span = spanOf(view_, view_.bundles[bundle]);
        if (span.isInOneColumn())
            return;
        std::vector<std::vector<std::size_t>> leftOfGutter(span.gutterCount());
        std::vector<std::vector<std::size_t>> rightOfGutter(span.gutterCount());
        for (const CardId card : *span.left)
            leftOfGutter[span.gutterAfter(view_.cards[card])].push_back(indexOf(card));
        for (const CardId card : *span.right)
            rightOfGutter[span.gutterBefore(view_.cards[card])].push_back(indexOf(card));
        for (std::size_t i = 0; i < span.waypointCount(); ++i) {
            const std::size_t column = span.first + 1 + i;
            double& crossing = placement_.crossings[bundle][i];
            const std::size_t waypoint =
                add({column, column, 0, crossing, &crossing, true}, homeOfWaypoint(span, column));
            rightOfGutter[i].push_back(waypoint);
            leftOfGutter[i + 1].push_back(waypoint);
        }
        for (std::size_t gutter = 0; gutter < span.gutterCount(); ++gutter) {
            for (const std::size_t left : leftOfGutter[gutter])
                append(items_[left].neighbours, rightOfGutter[gutter]);
            for (const std::size_t right : rightOfGutter[gutter])
                append(items_[right].neighbours, leftOfGutter[gutter]);
        }
    }

    bool isWholePicture(const Item& item) const { return &item == items_.data(); }
    double roomAbove(const Item& around) const { return isWholePicture(around) ? 0 : frame::titleHeight; }
    double roomBelow(const Item& around) const { return isWholePicture(around) ? 0 : frame::padding; }

    /// Each goes as high as those before it allow. What is inside it has been stacked already.
    void stack(Item& around) {
        std::ranges::stable_sort(around.contents, {}, [&](std::size_t index) { return items_[index].rank; });
        double bottom = 0;
        for (std::size_t position = 0; position < around.contents.size(); ++position) {
            Item& item = items_[around.contents[position]];
            item.top = highestTop(around, position);
            bottom = std::max(bottom, item.top + item.height);
            around.rank += item.rank / static_cast<double>(around.contents.size());
        }
        around.height = roomAbove(around) + bottom + roomBelow(around);
    }

    double highestTop(const Item& around, std::size_t position) const {
        const Item& item = items_[around.contents[position]];
        double top = 0;
        for (const std::size_t index : std::span(around.contents).first(position))
            if (const Item& above = items_[index]; above.sharesColumnWith(item))
                top = std::max(top, above.top + above.height + gapBetween(above, item));
        return top;
    }

    double lowestTop(const Item& around, std::size_t position) const {
        const Item& item = items_[around.contents[position]];
        double bottom = around.height - roomAbove(around) - roomBelow(around);
        for (const std::size_t index : std::span(around.contents).subspan(position + 1))
            if (const Item& below = items_[index]; below.sharesColumnWith(item))
                bottom = std::min(bottom, below.top - gapBetween(item, below));
        return bottom - item.height;
    }

    double topOf(std::size_t index) const {
        double top = 0;
        for (; index != 0; index = items_[index].parent)
            top += items_[index].top + roomAbove(items_[items_[index].parent]);
        return top;
    }

    double middleOf(std::size_t index) const { return topOf(index) + items_[index].height / 2; }

    bool liesIn(std::size_t index, std::size_t around) const {
        while (index != around && index != 0)
            index = items_[index].parent;
        return index == around;
    }

    /// How far each line that leaves the item would have it move.
    void collectPulls(std::size_t index, std::size_t moved, std::vector<double>& pulls) const {
        for (const std::size_t neighbour : items_[index].neighbours)
            if (!liesIn(neighbour, moved))
                pulls.push_back(middleOf(neighbour) - middleOf(index));
        for (const std::size_t inner : items_[index].contents)
            collectPulls(inner, moved, pulls);
    }

    /// From the bottom up, since all start at the top.
    void straighten(const Item& around) {
        for (std::size_t position = around.contents.size(); position-- > 0;) {
            const std::size_t index = around.contents[position];
            std::vector<double> pulls;
            collectPulls(index, index, pulls);
            if (pulls.empty())
                continue;
            std::ranges::sort(pulls);
            const double median = (pulls[(pulls.size() - 1) / 2] + pulls[pulls.size() / 2]) / 2;
            const double wanted = std::min(items_[index].top + median, lowestTop(around, position));
            items_[index].top = std::max(wanted, highestTop(around, position));
        }
    }

    const View& view_;
    Placement& placement_;
    std::vector<Item> items_;
};

} // namespace

FrameExtents pack(const View& view, const CardHeights& heights, Placement& placement) {
    return Packer(view, heights, placement).run();
}

} // namespace rehearse
