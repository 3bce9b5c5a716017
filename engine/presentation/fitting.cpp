#include "engine/presentation/fitting.h"

#include "engine/view/column_filling.h"

#include <algorithm>
#include <utility>

namespace rehearse {
namespace {

// Above this scale names are whole, so context is given up for it. Nothing that changes is folded for it.
constexpr double comfortableScale = 0.86;
// The room is not known exactly until the window shows, so this leaves some to spare.
constexpr double leastScaleAimedAt = smallestLegibleScale + 0.06;
// A card with the gaps around it, at the least.
constexpr double roomForACard = 150.0 * 56;
// A record of so few is better seen in part than folded.
constexpr std::size_t mostNeverFolded = 20;
// Fewer cards say too little.
constexpr std::size_t fewestTelling = 4;

class Fitter {
public:
    Fitter(const Rehearsal& rehearsal, const Account& account, const ViewOptions& options, Room room)
        : rehearsal_(rehearsal), account_(account), options_(options), room_(room) {}

    FittedView run() {
        const bool isOfTheChange = options_.changesOnly && !options_.operations;
        std::vector<Detail> details = listDetails(isOfTheChange, deepestModuleOf(rehearsal_.model()));
        const std::size_t fewestOpen = details.back().openModules;
        if (options_.folding == Folding::All)
            std::erase_if(details, [&](const Detail& detail) { return detail.openModules > fewestOpen; });

        if (rehearsal_.model().traits.hasUnits) // A unit is what its user knows by name, so it folds whole.
            std::erase_if(details, [&](const Detail& detail) {
                return detail.openModules > fewestOpen && detail.gathering == Detail::Gathering::Topic;
            });

        for (const Detail& detail : details) {
            if (isGoodEnough(detail))
                break;
            consider(detail);
        }
        if (bestScale_ < smallestLegibleScale && bare_ && !hasSmallRecord())
            weigh(*bare_);
        if (bestScale_ < smallestLegibleScale && nearest_ && !hasSmallRecord())
            weigh(*nearest_);
        if (best_)
            return std::move(*best_);
        return {.view = makeView(rehearsal_, options_, account_, details.back()).value()};
    }

private:
    bool hasSmallRecord() const { return best_ && isNeverFolded(best_->view); }

    bool isNeverFolded(const View& view) const {
        const bool isSmallRecord = rehearsal_.model().traits.isItsOwnPlatform && view.shownCount <= mostNeverFolded;
        return isSmallRecord && !view.detail.foldsAnything();
    }

    bool isGoodEnough(const Detail& next) const {
        if (!best_)
            return false;
        if (!next.foldsAnything())
            return bestScale_ >= comfortableScale;
        // The last resort tells so little that anything legible is better.
        const bool isLastResort = next.gathering == Detail::Gathering::Rest;
        return bestScale_ >= (isLastResort ? smallestLegibleScale : leastScaleAimedAt) || hasSmallRecord();
    }

    void consider(const Detail& detail) {
        const double area = room_.width * room_.height / (smallestLegibleScale * smallestLegibleScale);
        const auto mostCards = std::max(static_cast<std::size_t>(area / roomForACard), mostNeverFolded);
        const std::optional<View> view = makeView(rehearsal_, options_, account_, detail, mostCards);
        if (!view || view->cards.size() > 2 * mostCards || view->cards == lastCards_)
            return;
        lastCards_ = view->cards;
        const bool saysTooLittle = detail.foldsAnything() && view->cards.size() < fewestTelling;
        if (saysTooLittle && options_.folding != Folding::All) {
            if (!bare_ && view->cards.size() > 1)
                bare_ = view;
            return;
        }

        if (cannotFit(*view) && !isNeverFolded(*view)) {
            if (!nearest_ || view->cards.size() < nearest_->cards.size())
                nearest_ = view;
            return;
        }
        double scale = weigh(*view);
        if (!view->isPacked)
            return;
        // A picture that is too tall may fit with fewer cards in each column.
        for (const std::size_t most : {8, 6, 5, 4, 3, 2}) {
            if (scale >= comfortableScale || !isTooTall_ || most >= fullestColumnOf(*view))
                continue;
            View filled = *view;
            filled.detail.mostInColumn = most;
            fillColumns(most, filled);
            if (cannotFit(filled))
                break;
            scale = weigh(filled);
        }
    }

    /// Without asking Graphviz, which takes far longer: it is too wide, or its cards alone would fill the room.
    bool cannotFit(const View& view) const {
        constexpr double leastGutter = 44;
        constexpr double leastGap = 16;
        const std::vector<double> widths = columnWidthsOf(view);
        const CardHeights heights = cardHeightsOf(view);
        double width = 0;
        double area = 0;
        for (const double column : widths)
            width += column + leastGutter;
        for (const CardId card : view.cards.ids())
            area += (cardWidthOf(view, view.cards[card]) + leastGutter) * (heights[card] + leastGap);
        const double scale = smallestLegibleScale;
        return (width - leastGutter) * scale > room_.width || area * scale * scale > room_.width * room_.height;
    }

    static std::size_t fullestColumnOf(const View& view) {
        std::vector<std::size_t> counts(view.columnCount + 1);
        for (const Card& card : view.cards)
            ++counts[card.column];
        return std::ranges::max(counts);
    }

    /// Keeps it if it comes out larger than any before. Gives its scale.
    double weigh(const View& view) {
        Layout layout = layOut(view).value();
        const double across = room_.width / std::max(layout.width, 1.0);
        const double titles = hasTitles(columnTitles(rehearsal_, view)) ? room_.forTitles : 0;
        const double down = (room_.height - titles) / std::max(layout.height, 1.0);
        const double scale = std::min(across, down);
        isTooTall_ = down < across;
        if (scale > bestScale_) {
            bestScale_ = scale;
            best_ = {view, std::move(layout)};
        }
        return scale;
    }

    const Rehearsal& rehearsal_;
    const Account& account_;
    const ViewOptions& options_;
    Room room_;
    std::optional<FittedView> best_;
    double bestScale_ = 0;
    /// One that says too little, for when nothing else fits.
    std::optional<View> bare_;
    /// Of those that cannot fit, the one with the fewest cards.
    std::optional<View> nearest_;
    /// Of the view that was last weighed.
    bool isTooTall_ = false;
    IdVector<CardId, Card> lastCards_;
};

} // namespace

std::size_t deepestModuleOf(const Model& model) {
    std::size_t deepest = 0;
    std::string_view last;
    for (const Resource& resource : model.resources)
        if (std::exchange(last, resource.module) != resource.module)
            deepest = std::max(deepest, moduleDepthOf(resource));
    return deepest;
}

FittedView fitView(const Rehearsal& rehearsal, const Account& account, const ViewOptions& options, Room room) {
    return Fitter(rehearsal, account, options, room).run();
}

} // namespace rehearse
