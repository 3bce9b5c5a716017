#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/view/bundles.h"
#include "engine/view/cards.h"
#include "engine/view/column_filling.h"
#include "engine/view/filter.h"
#include "engine/view/folding.h"
#include "engine/view/frames.h"
#include "engine/view/nesting.h"
#include "engine/view/reasons.h"
#include "engine/view/the_change.h"
#include "engine/view/unfiltered_view.h"
#include "engine/view/view.h"

#include "engine/view/depths.h"
#include <algorithm>

// `makeView`: from a rehearsal to cards and bundles, step by step.

namespace rehearse {
namespace {

/// Filters, then folds, then leaves out what follows from the rest.
class ViewBuilder {
public:
    ViewBuilder(const Rehearsal& rehearsal, const ViewOptions& options, const Account& account, const Detail& detail)
        : rehearsal_(rehearsal), options_(options), review_(account.review), reasons_(account.reasons),
          view_(unfilteredView(rehearsal, options)), isShown_(view_.nodes.size(), true) {
        view_.detail = detail;
    }

    std::optional<View> build(std::size_t mostCards) {
        filter();
        if (options_.atAGlance && !view_.showsOperations && !reasons_.empty())
            addReasons();
        group(mostCards);
        if (tree_ && tree_->cardCount() > mostCards)
            return std::nullopt;

        fold();
        if (view_.shownCount > mostShownWhole || options_.directEdgesOnly || isTangledSummary())
            keepDirectEdges();

        const NodeColumns columns = assignColumns();
        assignCards(rehearsal_, drawnEdges(), columns, std::move(folds_), view_);
        bundleEdges(rehearsal_.graph(), drawnEdges(), view_);
        if (options_.atAGlance)
            arrangeForAGlance();
        return std::move(view_);
    }

private:
    bool isOfTheChange() const { return options_.changesOnly && !view_.showsOperations; }
    bool nestsAtAGlance() const { return options_.atAGlance && options_.folding != Folding::None; }

    void filter() {
        findFocus();
        if (isOfTheChange())
            keepChanges();
        depths_ = findDepths(view_.shownEdges()); // Before the focus, which keeps each resource in its own round.
        if (view_.showsOperations && view_.nodes.size() <= mostShownWhole && !rehearsal_.trace.runs.empty())
            depths_ = withRoundsAsDepths(view_.shownEdges(), rehearsal_.trace, depths_);
        if (hasFocus_)
            keepFocus();
        view_.shownCount = static_cast<std::size_t>(std::count(isShown_.begin(), isShown_.end(), true));
    }

    void addReasons() {
        for (ViewNode& node : view_.nodes) {
            if (!isShown_[node.resource])
                continue;
            node.reason = reasons_[node.resource];
            const bool isCreated = rehearsal_.changeOf(node.resource).action == Action::Create;
            if (node.reason.empty() && isCreated && isOfTheChange())
                node.reason = "new";
        }
    }

    void group(std::size_t mostCards) {
        if (nestsAtAGlance()) {
            Nesting nesting(rehearsal_, review_, view_, isShown_, depths_.ofNode, options_);
            tree_.emplace(
                isShown_, [&](NodeId node) { return nesting.groupsAround(node); }, options_, view_.detail, mostCards);
        } else if (options_.folding != Folding::None || !options_.isOpen.empty()) {
            const Model& model = rehearsal_.model();
            const auto groupsAround = [&](NodeId node) {
                return groupsOf(model, model.resources[view_.nodes[node].resource]);
            };
            tree_.emplace(isShown_, groupsAround, options_, std::nullopt);
            if (options_.folding == Folding::Auto && isSmallAndDense())
                tree_->foldModules(options_);
        }
    }

    bool isSmallAndDense() const {
        constexpr std::size_t mostEdgesLegible = 500;
        return view_.nodes.size() <= mostShownWhole && view_.shownEdges().order().arcCount() > mostEdgesLegible;
    }

    /// Where cards stand for many, or order passes through what is left out, nearly each would have a line to each.
    bool isTangledSummary() const {
        const bool isSummary = view_.detail.foldsAnything() || isOfTheChange();
        constexpr std::size_t edgesPerTwoCards = 3;
        return nestsAtAGlance() && isSummary &&
               2 * countEdges(drawnEdges()).all > edgesPerTwoCards * tree_->cardCount();
    }

    void arrangeForAGlance() {
        dropCommonProvider(rehearsal_.model(), view_);
        if (!nestsAtAGlance())
            return;
        assignFrames(rehearsal_.model(), *tree_, isOfTheChange(), view_);

        // The columns of a whole record are its rounds, which is what it is there to show.
        const bool isWholeRecord =
            !rehearsal_.model().traits.knowsItsStart && !isOfTheChange() && !view_.detail.foldsAnything();
        view_.isPacked = !isWholeRecord && !view_.showsOperations && view_.cards.size() <= mostShownWhole;
        if (view_.isPacked && !hasTitles(columnTitles(rehearsal_, view_)))
            fillColumns(Detail::unlimited, view_);
        if (view_.isPacked && view_.detail.mostInColumn != Detail::unlimited)
            fillColumns(view_.detail.mostInColumn, view_);
    }

    void findFocus() {
        if (!options_.focus)
            return;
        const std::vector<ResourceId> named = resourcesNamed(*rehearsal_.loaded, options_.focus->address);
        hasFocus_ = !named.empty();
        for (const ResourceId resource : named)
            append(focused_, view_.nodesOf(rehearsal_, resource));
    }

    void keepChanges() {
        if (options_.atAGlance)
            isShown_ = findTheChange(rehearsal_, review_, options_, view_.detail);
        else
            isShown_ = findChanged(rehearsal_);
        for (const NodeId node : focused_)
            isShown_[node] = true;
        view_.filteredEdges = view_.edges.merged(leaders(), /*passesOn=*/true);
    }

    void keepFocus() {
        isShown_ = nodesInFocus(view_.shownEdges(), focused_, *options_.focus);
        view_.filteredEdges = view_.shownEdges().merged(leaders(), /*passesOn=*/false);
    }

    /// A focused resource or block stays out of every fold, but a focused module folds like any other.
    std::vector<NodeId> pinnedNodes() const {
        if (!options_.focus)
            return {};
        const bool isModule = rehearsal_.graph().book.findAll(options_.focus->address).empty();
        if (isModule)
            return {};
        return focused_;
    }

    void fold() {
        // A real cycle must not be lost among those that only folding closes.
        const bool keepsWhole = view_.detail.keepsGroupsWhole && rehearsal_.graph().cycles.empty();
        if (tree_)
            folds_ = findFolds(rehearsal_, view_, *tree_, pinnedNodes(), keepsWhole);
        if (folds_.empty())
            return;
        simplifiedEdges_ = view_.shownEdges().merged(leaders(), /*passesOn=*/false);
        if (keepsWhole)
            view_.edgesBack = simplifyTo(withoutEdgesBack(*simplifiedEdges_, folds_, depths_));
        if (spansSeveralDepths(folds_, depths_))
            depths_ = findDepths(*simplifiedEdges_);
    }

    void keepDirectEdges() {
        const bool areDirectAlready = view_.showsOperations && folds_.empty();
        if (areDirectAlready)
            return;
        view_.edgesLeftOut = simplifyTo(drawnEdges().reduced());
    }

    /// Gives how many edges that leaves out.
    std::size_t simplifyTo(EdgeIndex fewer) {
        const std::size_t before = countEdges(drawnEdges()).all;
        simplifiedEdges_ = std::move(fewer);
        return before - countEdges(drawnEdges()).all;
    }

    const EdgeIndex& drawnEdges() const {
        if (simplifiedEdges_)
            return *simplifiedEdges_;
        return view_.shownEdges();
    }

    /// By node: the one that stands for it, which is itself or the first of its fold; `noNode` if it is filtered out.
    std::vector<NodeId> leaders() const {
        std::vector<NodeId> leaderOf(view_.nodes.size(), noNode);
        for (NodeId node = 0; node < leaderOf.size(); ++node)
            if (isShown_[node])
                leaderOf[node] = node;
        for (const FoldedNodes& folded : folds_)
            for (const NodeId node : folded.nodes)
                leaderOf[node] = folded.nodes[0];
        return leaderOf;
    }

    /// A column for each depth that has a card.
    NodeColumns assignColumns() {
        const std::vector<NodeId> leaderOf = leaders();
        for (const NodeId leader : leaderOf)
            if (leader != noNode)
                view_.depths.push_back(static_cast<std::size_t>(depths_.ofNode[leader]));
        sortUnique(view_.depths);
        view_.columnCount = view_.depths.size();
        view_.firstBlockedColumn = columnAt(depths_.firstBlocked);

        NodeColumns columns(leaderOf.size());
        for (NodeId node = 0; node < leaderOf.size(); ++node)
            if (leaderOf[node] != noNode)
                columns[node] = columnAt(depths_.ofNode[leaderOf[node]]);
        return columns;
    }

    std::size_t columnAt(int depth) const {
        const auto found = std::ranges::lower_bound(view_.depths, static_cast<std::size_t>(depth));
        return static_cast<std::size_t>(found - view_.depths.begin());
    }

    const Rehearsal& rehearsal_;
    const ViewOptions& options_;
    const Review& review_;
    const Reasons& reasons_;
    View view_;
    std::vector<bool> isShown_;
    std::vector<NodeId> focused_;
    /// `focused_` does not tell: in a view of operations, a focus on a resource with none leaves nothing.
    bool hasFocus_ = false;
    Depths depths_;
    /// Nothing where nothing is to be folded.
    std::optional<GroupTree> tree_;
    std::vector<FoldedNodes> folds_;
    /// The shown edges once they are folded or reduced.
    std::optional<EdgeIndex> simplifiedEdges_;
};

} // namespace

View makeView(const Rehearsal& rehearsal, const ViewOptions& options) {
    return makeView(rehearsal, options, {Review(), Reasons()}, Detail()).value();
}

std::optional<View> makeView(const Rehearsal& rehearsal, const ViewOptions& options, const Account& account,
                             const Detail& detail, std::size_t mostCards) {
    return ViewBuilder(rehearsal, options, account, detail).build(mostCards);
}

} // namespace rehearse
