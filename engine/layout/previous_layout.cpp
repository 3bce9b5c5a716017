#include "engine/layout/previous_layout.h"

#include "engine/base/containers.h"
#include "engine/layout/spacing.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

namespace rehearse {
namespace {

// How much may change for the previous layout still to be of use.
constexpr std::size_t fewestKeptCards = 2;
constexpr std::size_t newCardsAlwaysAllowed = 3;
constexpr std::size_t keptCardsPerNewCard = 6;

// How much more the lines may climb than those of a fresh layout.
constexpr double climbFactorAllowed = 1.3;
constexpr double extraClimbAllowed = 150;

// What is put this far from something else ends up just below it, once overlaps are removed.
constexpr double justBelow = 1;

/// How far the lines climb and fall in all, which is what makes a picture look tangled.
double climbOf(const View& view, const Placement& placement) {
    double climb = 0;
    for (NodeId id = 0; id < view.bundles.size(); ++id) {
        const Span span = spanOf(view, view.bundles[id]);
        const std::vector<double>& crossings = placement.crossings[id];
        double afterLeft = placement.cards[span.right->front()];
        double beforeRight = placement.cards[span.left->front()];
        if (!crossings.empty()) {
            afterLeft = crossings.front();
            beforeRight = crossings.back();
        }

        for (const CardId card : *span.left)
            climb += std::abs(placement.cards[card] - afterLeft);
        for (std::size_t i = 1; i < crossings.size(); ++i)
            climb += std::abs(crossings[i] - crossings[i - 1]);
        for (const CardId card : *span.right)
            climb += std::abs(placement.cards[card] - beforeRight);
    }
    return climb;
}

/// Empty for a card that is no fold.
std::string_view foldKeyOf(const Card& card) {
    if (!card.fold)
        return {};
    return card.fold->group.key;
}

/// Whether a card has come out of a fold that is now open. It may itself be a fold further in.
bool hasComeOutOf(std::string_view formerKey, std::string_view ownKey, const std::set<std::string_view>& keysNow) {
    if (formerKey.empty() || keysNow.contains(formerKey))
        return false;
    return ownKey.empty() || ownKey.size() > formerKey.size();
}

/// What a bundle is known again by. The cards are those of the previous view.
struct BundleMark {
    CardId firstSource = none;
    CardId firstTarget = none;
    EdgeKinds kinds{};
    std::size_t waypointCount = 0;
    auto operator<=>(const BundleMark&) const = default;
};

class Rearranger {
public:
    Rearranger(const PreviousLayout& previousLayout, const View& view, const CardHeights& heights)
        : before_(previousLayout), view_(view), heights_(heights), isPlaced_(view.cards.size()),
          isUnfolded_(view.cards.size()), anchorWidth_(view.cards.size(), std::numeric_limits<std::size_t>::max()) {
        result_.cards.resize(view.cards.size());
        result_.crossings.resize(view.bundles.size());
    }

    std::optional<Placement> run(const KeepGoing& keepGoing) {
        keepCards();
        if (hasTooMuchChanged())
            return std::nullopt;
        keepWaypoints();
        if (openedFold_ != none) {
            const std::optional<Placement> unfolded = place(view_, heights_, keepGoing, isUnfolded_);
            if (!unfolded)
                return std::nullopt;
            insertUnfolded(*unfolded);
        }
        placeNewCards();
        placeNewWaypoints();
        if (keptCount_ < before_.view.cards.size())
            closeGaps(heights_, result_);
        removeOverlaps(view_, heights_, result_);

        const bool hasFoldingChanged = openedFold_ != none || hasNewFold_;
        if (!hasFoldingChanged && view_.cards.size() <= mostShownWhole)
            startAfreshIfTangled();
        return std::move(result_);
    }

private:
    void keepCards() {
        std::set<std::string_view> keysNow;
        for (const Card& card : view_.cards)
            keysNow.insert(foldKeyOf(card));

        for (const CardId id : view_.cards.ids()) {
            const CardId former = before_.cameFrom[id];
            if (former == none) {
                ++newCount_;
                continue;
            }
            const std::string_view formerKey = foldKeyOf(before_.view.cards[former]);
            const std::string_view ownKey = foldKeyOf(view_.cards[id]);
            if (hasComeOutOf(formerKey, ownKey, keysNow)) {
                noteUnfolded(id, former);
                continue;
            }
            if (!ownKey.empty() && ownKey != formerKey)
                hasNewFold_ = true;
            else
                ++keptCount_;
            isPlaced_[id] = true;
            result_.cards[id] = before_.layout.cards[former].y + heights_[id] / 2;
        }
    }

    void noteUnfolded(CardId id, CardId fold) {
        isUnfolded_[id] = true;
        openedKeys_.insert(foldKeyOf(before_.view.cards[fold]));
        if (openedFold_ == none || fold < openedFold_)
            openedFold_ = fold;
    }

    bool hasTooMuchChanged() const {
        const std::size_t mostNew = newCardsAlwaysAllowed + keptCount_ / keptCardsPerNewCard;
        return keptCount_ < fewestKeptCards || openedKeys_.size() > 1 || newCount_ > mostNew;
    }

    /// Those that cross a column.
    std::map<BundleMark, NodeId> formerBundles() const {
        std::map<BundleMark, NodeId> bundles;
        for (NodeId id = 0; id < before_.view.bundles.size(); ++id) {
            const Bundle& bundle = before_.view.bundles[id];
            const std::size_t waypointCount = before_.layout.crossings[id].size();
            if (waypointCount > 0)
                bundles[{bundle.sources[0], bundle.targets[0], bundle.kinds, waypointCount}] = id;
        }
        return bundles;
    }

    void keepWaypoints() {
        const std::map<BundleMark, NodeId> former = formerBundles();
        for (NodeId id = 0; id < view_.bundles.size(); ++id) {
            const Bundle& bundle = view_.bundles[id];
            if (isUnfolded_[bundle.targets[0]])
                continue;
            const BundleMark mark{.firstSource = before_.cameFrom[bundle.sources[0]],
                                  .firstTarget = before_.cameFrom[bundle.targets[0]],
                                  .kinds = bundle.kinds,
                                  .waypointCount = spanOf(view_, bundle).waypointCount()};
            const NodeId* same = lookUp(former, mark);
            if (same)
                result_.crossings[id] = before_.layout.crossings[*same];
        }
    }

    /// What lies below the fold makes room for what comes out of it.
    void insertUnfolded(const Placement& unfolded) {
        const Box& fold = before_.layout.cards[openedFold_];
        const double levelWithFold = fold.middle() + justBelow;
        const double growth = std::max(unfolded.height - fold.height, 0.0);
        moveAll(result_, [&](double y) { return y > levelWithFold ? y + growth : y; });

        for (const CardId id : view_.cards.ids()) {
            if (!isUnfolded_[id])
                continue;
            result_.cards[id] = fold.y + unfolded.cards[id];
            isPlaced_[id] = true;
        }
        for (NodeId id = 0; id < view_.bundles.size(); ++id) {
            if (unfolded.crossings[id].empty())
                continue;
            result_.crossings[id] = unfolded.crossings[id];
            for (double& y : result_.crossings[id])
                y += fold.y;
        }
    }

    /// Beside a neighbour, or else below the card before it.
    void placeNewCards() {
        double belowPrevious = 0;
        for (const CardId id : view_.cards.ids()) {
            if (!isPlaced_[id])
                result_.cards[id] = belowPrevious;
            belowPrevious = result_.cards[id] + justBelow;
        }
        for (const Bundle& bundle : view_.bundles) {
            placeBeside(bundle.targets, bundle.sources);
            placeBeside(bundle.sources, bundle.targets);
        }
    }

    /// The two are the ends of a bundle. The narrowest bundle wins, since a hub says little about where a card belongs.
    void placeBeside(const std::vector<CardId>& cards, const std::vector<CardId>& neighbours) {
        const auto anchor = std::ranges::find_if(neighbours, [&](CardId card) { return isPlaced_[card]; });
        if (anchor == neighbours.end())
            return;
        const std::size_t width = cards.size() + neighbours.size();
        for (const CardId card : cards) {
            if (isPlaced_[card] || width >= anchorWidth_[card])
                continue;
            anchorWidth_[card] = width;
            result_.cards[card] = result_.cards[*anchor] + justBelow;
        }
    }

    void placeNewWaypoints() {
        for (NodeId id = 0; id < view_.bundles.size(); ++id) {
            if (!result_.crossings[id].empty())
                continue;
            const Span span = spanOf(view_, view_.bundles[id]);
            const double y = result_.cards[farthestCardOf(view_, span)] + justBelow;
            result_.crossings[id].assign(span.waypointCount(), y);
        }
    }

    /// A small graph is quick to place afresh, and edit after edit must not wear its picture down.
    void startAfreshIfTangled() {
        std::optional<Placement> fresh = place(view_, heights_, {});
        const double mostClimb = climbFactorAllowed * climbOf(view_, *fresh) + extraClimbAllowed;
        if (climbOf(view_, result_) > mostClimb)
            result_ = std::move(*fresh);
    }

    const PreviousLayout& before_;
    const View& view_;
    const CardHeights& heights_;
    IdVector<CardId, bool> isPlaced_;
    IdVector<CardId, bool> isUnfolded_;
    /// For a new card: how many cards the bundle has that it was placed by.
    IdVector<CardId, std::size_t> anchorWidth_;
    /// The groups that are no longer folded, and the first of their cards in the previous view.
    std::set<std::string_view> openedKeys_;
    CardId openedFold_ = none;
    bool hasNewFold_ = false;
    std::size_t keptCount_ = 0;
    std::size_t newCount_ = 0;
    Placement result_;
};

} // namespace

std::optional<Placement> placeAfter(const PreviousLayout& previousLayout, const View& view, const CardHeights& heights,
                                    const KeepGoing& keepGoing) {
    return Rearranger(previousLayout, view, heights).run(keepGoing);
}

} // namespace rehearse
