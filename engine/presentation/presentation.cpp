#include "engine/presentation/presentation.h"

#include "engine/base/containers.h"
#include "engine/layout/previous_layout.h"
#include "engine/review/reach.h"
#include "engine/view/row_summary.h"
#include "engine/view/the_change.h"

#include <future>

namespace rehearse {
namespace {

/// A block or a single resource is a pool only for the sake of counting what serves.
bool isRealPool(const Capacity& pool) {
    return pool.kind < Pool::Kind::Block;
}

std::vector<std::string> poolsToChart(const Study& study, const Alternatives& alternatives) {
    const Rehearsal& rehearsal = study.rehearsal;
    // What a remedy spares is worth its chart, though it no longer moves.
    const Rehearsal& asPlanned = study.rehearsesARemedy() ? study.before->rehearsal : rehearsal;
    std::vector<std::string> names = poolsAtStake(asPlanned, alternatives.lifecycles());
    std::stable_partition(names.begin(), names.end(), [&](const std::string& name) {
        const Capacity* pool = asPlanned.findPool(name);
        return pool && pool->losesCapacity();
    });
    for (const Capacity& pool : rehearsal.pools) {
        const bool moves = pool.timeline.size() > 1;
        if (isRealPool(pool) && moves && !has(names, pool.name))
            names.push_back(pool.name);
    }
    return names;
}

bool isToldOnCard(const Rehearsal& rehearsal, const Capacity& pool) {
    if (isRealPool(pool)) {
        const bool moves = pool.timeline.size() > 1;
        const bool staysReduced = !pool.timeline.empty() && pool.losesCapacity();
        return pool.full > 0 && (moves || staysReduced);
    }
    if (pool.kind != Pool::Kind::Single || !pool.losesCapacity())
        return false;
    // A data store serves on its own.
    const Change& change = rehearsal.changeOf(representativeOf(rehearsal, pool));
    return !change.dataLoss.empty();
}

std::unordered_map<ResourceId, std::size_t> poolsOnCards(const Rehearsal& rehearsal) {
    std::unordered_map<ResourceId, std::size_t> poolOf;
    std::size_t index = 0;
    for (const Capacity& pool : rehearsal.pools) {
        if (isToldOnCard(rehearsal, pool))
            poolOf.emplace(representativeOf(rehearsal, pool), index);
        ++index;
    }
    return poolOf;
}

std::vector<std::vector<BlockCount>> reachesOfGroups(const Rehearsal& rehearsal, const Review& review) {
    constexpr std::size_t mostGroups = 200;
    Reach reach(rehearsal);
    std::vector<std::vector<BlockCount>> reaches;
    for (std::size_t i = 0; i < std::min(review.groups.size(), mostGroups); ++i)
        reaches.push_back(countByBlock(rehearsal.model(), reach.of(review.findingsOf(review.groups[i]))));
    return reaches;
}

void spellOutReview(Presentation& shown) {
    const Rehearsal& rehearsal = shown.rehearsal();
    const Review& review = shown.study->review;
    shown.disruptions = findDisruptions(rehearsal, review);
    shown.reaches = reachesOfGroups(rehearsal, review);
    shown.gaps = groupGaps(rehearsal.model(), review);
    shown.harmless = withShortTitles(rehearsal.model(), countByBlock(rehearsal.model(), review.harmless));
}

std::unordered_map<ResourceId, Stage> findErrorsOnResources(const Rehearsal& rehearsal) {
    constexpr std::size_t mostMarked = 500;
    std::unordered_map<ResourceId, Stage> stages;
    const Diagnostics& diagnostics = rehearsal.diagnostics;
    for (const Diagnostic& diagnostic : std::span(diagnostics).first(std::min(diagnostics.size(), mostMarked))) {
        const bool isOfTheText = has(std::array{Stage::Parse, Stage::Type, Stage::Value}, diagnostic.stage);
        if (diagnostic.severity != Severity::Error || !isOfTheText)
            continue;
        const ResourceId resource = resourceAtFault(*rehearsal.loaded, diagnostic);
        if (resource != none)
            stages.emplace(resource, diagnostic.stage);
    }
    return stages;
}

std::unordered_set<ResourceId> findAtFault(const Rehearsal& rehearsal) {
    const std::vector<ResourceId>& protectedOnes = rehearsal.plan.protectedResources;
    std::unordered_set<ResourceId> atFault(protectedOnes.begin(), protectedOnes.end());
    for (const std::vector<ResourceId>& cycle : rehearsal.graph().cycles)
        atFault.insert(cycle.begin(), cycle.end());
    return atFault;
}

std::vector<bool> markCriticalPath(const Rehearsal& rehearsal) {
    std::vector<bool> isCritical(rehearsal.operations.count());
    for (const OperationId id : rehearsal.trace.criticalPath)
        isCritical[id] = true;
    return isCritical;
}

std::shared_ptr<const Alternatives> alternativesOf(const Presentation& shown, const IsStillWanted& isStillWanted = {}) {
    return std::make_shared<const Alternatives>(findAlternatives(*shown.study, shown.applyOptions, isStillWanted));
}

/// By card of one picture: the card in the other of its first node that has one.
std::vector<CardId> counterparts(const Presentation& one, const Presentation& other) {
    std::unordered_map<std::string_view, CardId> cardOf;
    for (const ViewNode& node : other.view.nodes)
        if (node.card != none)
            cardOf.emplace(nameOf(other.rehearsal(), node), node.card);

    std::vector<CardId> cards(one.view.cards.size(), none);
    for (const ViewNode& node : one.view.nodes) {
        if (node.card == none || cards[node.card] != none)
            continue;
        const CardId* counterpart = lookUp(cardOf, nameOf(one.rehearsal(), node));
        if (counterpart)
            cards[node.card] = *counterpart;
    }
    return cards;
}

/// An edit or an unfold keeps the detail, or the picture would change beyond what was done to it.
bool keepsDetail(const Presentation& shown, const Drawing& drawing) {
    const Presentation* previous = drawing.previous;
    if (!previous || drawing.afresh || !previous->viewOptions.showsTheSameAs(shown.viewOptions))
        return false;
    const auto [fewer, more] =
        std::minmax({previous->rehearsal().model().resourceCount(), shown.rehearsal().model().resourceCount()});
    const bool isAnotherChange = shown.viewOptions.changesOnly && previous->study != shown.study;
    return more <= 2 * fewer && !isAnotherChange;
}

FittedView chooseView(const Presentation& shown, const Drawing& drawing) {
    const ViewOptions& options = shown.viewOptions;
    const Account account{shown.study->review, shown.reasons};
    Detail detail;
    if (keepsDetail(shown, drawing))
        detail = drawing.previous->view.detail;
    else if (drawing.recalled)
        detail = drawing.recalled->view.detail;
    else if (options.atAGlance && options.folding != Folding::None)
        return fitView(shown.rehearsal(), account, options, drawing.room);
    return {.view = makeView(shown.rehearsal(), options, account, detail).value()};
}

/// Gives the layout, if choosing the view took one.
std::optional<Layout> chooseWhatToShow(Presentation& shown, const ViewOptions& options, const Drawing& drawing) {
    const Rehearsal& rehearsal = shown.rehearsal();
    shown.viewOptions = options;
    if (options.focus && resourcesNamed(*rehearsal.loaded, options.focus->address).empty())
        shown.viewOptions.focus.reset();
    if (drawing.choosesView && !options.focus && !options.operations && opensOnTheChange(rehearsal))
        shown.viewOptions.changesOnly = true;

    auto allRows = std::async(std::launch::async, timelineRows, std::cref(rehearsal));
    FittedView fitted = chooseView(shown, drawing);
    shown.view = std::move(fitted.view);
    shown.columnTitles = columnTitles(rehearsal, shown.view);
    shown.columnWork = ColumnWork(rehearsal, shown.view);
    shown.firstStarts = firstStartsOf(rehearsal, shown.view);

    shown.rows = allRows.get();
    const auto isFilteredOut = [&](const TimelineRow& row) {
        return shown.view.cardOf(rehearsal, row.operations[0]) == none;
    };
    std::erase_if(shown.rows, isFilteredOut);
    if (options.atAGlance)
        shown.rows = summariseRows(rehearsal, shown.study->review, std::move(shown.rows));
    for (const TimelineRow& row : shown.rows)
        shown.longestLabel = std::max(shown.longestLabel, row.label.size());
    return std::move(fitted.layout);
}

void matchCards(Presentation& shown, const Presentation& previous) {
    shown.cameFromLayout = previous.layout;
    shown.cameFrom = counterparts(shown, previous);
    shown.wentTo = counterparts(previous, shown);
}

/// Null if `keepGoing` gave up.
std::shared_ptr<const Layout> makeLayoutFor(const Presentation& shown, const Drawing& drawing) {
    const Presentation* previous = drawing.previous;
    const bool keepsPlaces =
        previous && !drawing.afresh && !shown.view.isPacked && previous->viewOptions.showsTheSameAs(shown.viewOptions);
    std::optional<Layout> layout;
    if (keepsPlaces) {
        const PreviousLayout places{previous->view, *previous->layout, shown.cameFrom};
        layout = layOut(shown.view, drawing.keepGoing, &places);
    } else {
        layout = layOut(shown.view, drawing.keepGoing, nullptr);
    }
    if (!layout)
        return nullptr;
    return std::make_shared<const Layout>(std::move(*layout));
}

/// False if `keepGoing` gave up.
bool draw(Presentation& shown, const ViewOptions& options, const Drawing& drawing) {
    std::optional<Layout> fitted = chooseWhatToShow(shown, options, drawing);

    const Presentation* previous = drawing.previous;
    if (previous && !drawing.afresh && previous->view.hasShapeOf(shown.view)) {
        shown.layout = previous->layout;
        return true;
    }
    if (previous)
        matchCards(shown, *previous);
    if (drawing.recalled && drawing.recalled->view.hasShapeOf(shown.view))
        shown.layout = drawing.recalled->layout;
    else if (fitted)
        shown.layout = std::make_shared<const Layout>(std::move(*fitted));
    else
        shown.layout = makeLayoutFor(shown, drawing);
    return shown.layout != nullptr;
}

} // namespace

std::string firstPoolToChart(const Presentation& presentation) {
    const bool isSafe = presentation.study->review.verdict == Verdict::Safe;
    for (const std::string& name : presentation.pools) {
        const Capacity* pool = presentation.rehearsal().findPool(name);
        if (!isSafe || !pool || !pool->isAssumed)
            return name;
    }
    return {};
}

std::shared_ptr<const Presentation> present(const std::shared_ptr<const Loaded>& loaded, const ApplyOptions& options,
                                            const ViewOptions& viewOptions, const Drawing& drawing) {
    auto shown = std::make_shared<Presentation>();
    shown->study = std::make_shared<const Study>(makeStudy(loaded, options, drawing.before));
    shown->applyOptions = options;
    const Rehearsal& rehearsal = shown->rehearsal();
    shown->headline = headlineOf(rehearsal, shown->study->review);
    spellOutReview(*shown);
    if (viewOptions.atAGlance)
        shown->reasons = reasonsOf(rehearsal, shown->study->review);
    shown->errorOn = findErrorsOnResources(rehearsal);
    shown->atFault = findAtFault(rehearsal);
    if (shown->study->before)
        shown->before = headlineOf(shown->study->before->rehearsal, shown->study->before->review);
    if (drawing.keepGoing && !drawing.keepGoing(0))
        return nullptr;

    shown->hasAlternatives = !drawing.graphOnly;
    if (shown->hasAlternatives)
        shown->alternatives = alternativesOf(*shown);
    else
        shown->alternatives = std::make_shared<const Alternatives>();
    shown->pools = poolsToChart(*shown->study, *shown->alternatives);
    shown->poolShownOn = poolsOnCards(rehearsal);
    shown->isCritical = markCriticalPath(rehearsal);
    shown->hasFailure = rehearsal.trace.count(Outcome::Failed) > 0;
    shown->hasUnchanged = !std::ranges::all_of(rehearsal.plan.changes, &Change::isItem);
    shown->applyEnds = endsOfApplies(rehearsal);
    shown->pace = Pace(rehearsal.trace);
    if (!drawing.isWithoutPicture && !draw(*shown, viewOptions, drawing))
        return nullptr;
    return shown;
}

std::shared_ptr<const Presentation> redraw(const ViewOptions& viewOptions, const Drawing& drawing) {
    auto shown = std::make_shared<Presentation>(*drawing.previous);
    if (!draw(*shown, viewOptions, drawing))
        return nullptr;
    return shown;
}

std::shared_ptr<const Presentation> withAlternatives(const std::shared_ptr<const Presentation>& presentation,
                                                     const Presentation* donor, const IsStillWanted& isStillWanted) {
    if (presentation->hasAlternatives)
        return presentation;
    auto complete = std::make_shared<Presentation>(*presentation);
    if (donor && donor->hasAlternatives && donor->study == presentation->study)
        complete->alternatives = donor->alternatives;
    else
        complete->alternatives = alternativesOf(*presentation, isStillWanted);
    complete->hasAlternatives = true;
    complete->pools = poolsToChart(*complete->study, *complete->alternatives);
    return complete;
}

} // namespace rehearse
