#include "engine/base/containers.h"
#include "engine/study/remedies/judging.h"
#include "engine/study/remedies/proposals.h"

#include <fmt/format.h>
#include <map>

namespace rehearse {
namespace {

using mending::Difference;
using mending::Proposal;
using mending::Proposals;
using mending::Situation;

class RemedySearch {
public:
    RemedySearch(const Rehearsal& rehearsal, const Review& review, ApplyOptions options,
                 const IsStillWanted& isStillWanted)
        : start_(rehearsal), startReview_(review), options_(std::move(options)), isStillWanted_(isStillWanted),
          source_(rehearsal.loaded->sources) {
        options_.playsRefusals = false;
    }

    Remedies run() {
        tryEach(proposeUnlinks(now()));
        tryTogether(proposeListShifts(now()));
        tryTogether(proposeMoves(now()));
        repeatWhileItHelps(mending::proposeCreateFirst);
        tryEach(proposeDeferring(now()));
        repeatWhileItHelps(mending::proposeLinks);
        tryFewerAtOnce();
        tryEach(proposeTwoSteps(now()));
        tryEach(proposeTurns(now()));
        tryEach(proposeForgetting(now()));
        tryEach(proposeUnprotecting(now()));
        return finish();
    }

private:
    Situation now() { return best_ ? Situation{best_->rehearsal, best_->review, source_} : asGiven(); }
    Situation asGiven() { return {start_, startReview_, source_}; }
    bool isGivenUp() const { return isStillWanted_ && !isStillWanted_(); }

    Reviewed rehearse(const Amendments& amendments) const {
        ApplyOptions options = options_;
        if (amendments.parallelism)
            options.parallelism.reset();
        return simulateAndReview(amended(*start_.loaded, amendments), options);
    }

    /// One remedy can clear the way for another, or bring on what another removes.
    void repeatWhileItHelps(Proposals (*propose)(const Situation&)) {
        constexpr int mostPasses = 4;
        for (int pass = 0; pass < mostPasses; ++pass) {
            const std::size_t before = recommended_.size();
            tryEach(propose(now()));
            if (recommended_.size() == before)
                return;
        }
    }

    /// A rehearsal for each, while that is quick.
    void tryEach(Proposals proposals) {
        constexpr std::size_t fewAnyway = 4;
        constexpr std::size_t mostResourcesRehearsed = 6000;
        if (proposals.size() > fewAnyway &&
            proposals.size() * start_.model().resourceCount() > mostResourcesRehearsed &&
            startReview_.obstacle != Obstacle::Cycle) {
            tryTogether(std::move(proposals));
            return;
        }
        for (Proposal& proposal : proposals)
            tryTogether({std::move(proposal)});
    }

    /// One rehearsal for all. If that shows harm, those are taken out that it is found at, or else each half is tried.
    void tryTogether(Proposals proposals) {
        constexpr int mostSplits = 12;
        if (proposals.empty() || isGivenUp())
            return;
        const bool standsAlone = proposals[0].remedy.standsAlone;
        Amendments all = standsAlone ? Amendments() : accepted_;
        for (const Proposal& proposal : proposals)
            all.add(proposal.remedy.amendments);
        Reviewed trial = rehearse(all);
        const Situation before = standsAlone ? asGiven() : now();
        const Difference difference = mending::compareRuns(before.rehearsal, before.review, trial);

        if (proposals.size() > 1 && !difference.harms.empty()) {
            if (++splits_ > mostSplits)
                return;
            auto [harmless, suspect] = splitBySuspicion(std::move(proposals), difference);
            tryTogether(std::move(harmless));
            tryTogether(std::move(suspect));
            return;
        }
        shareOut(difference, before, proposals);
        const auto isIdle = [&](const Proposal& proposal) { return !achievesAnything(proposal.remedy, difference); };
        const bool hadIdleOnes = std::erase_if(proposals, isIdle) > 0;
        if (proposals.empty())
            return;
        const bool restsOnLuck = proposals[0].remedy.kind == RemedyKind::Parallelism && difference.removed.empty();
        if (restsOnLuck)
            proposals[0].remedy.costs.emplace_back("The order is no contract, and in an unlucky one nothing serves.");
        if (!difference.harms.empty() || proposals[0].isOnlyAnOffer || restsOnLuck) {
            offer(std::move(proposals));
            return;
        }
        for (Proposal& proposal : proposals) {
            accepted_.add(proposal.remedy.amendments);
            proposal.remedy.isRecommended = true;
            offered_.erase({proposal.remedy.kind, proposal.remedy.address, proposal.remedy.to});
            recommended_.push_back(std::move(proposal.remedy));
        }
        best_ = hadIdleOnes ? rehearse(accepted_) : std::move(trial);
    }

    static bool achievesAnything(const Remedy& remedy, const Difference& difference) {
        const bool isGainInItself = remedy.kind == RemedyKind::Moved || remedy.kind == RemedyKind::Parallelism;
        return !remedy.removes.empty() || isGainInItself || difference.opensACycle;
    }

    static std::pair<Proposals, Proposals> splitBySuspicion(Proposals proposals, const Difference& difference) {
        std::unordered_set<std::string> harmed;
        for (const Difference::Said& harm : difference.harms)
            harmed.insert(harm.addresses.begin(), harm.addresses.end());
        auto middle = std::stable_partition(proposals.begin(), proposals.end(), [&](const Proposal& proposal) {
            return std::ranges::none_of(proposal.concerns, [&](const std::string& at) { return harmed.contains(at); });
        });
        if (middle == proposals.begin() || middle == proposals.end())
            middle = proposals.begin() + std::ssize(proposals) / 2;
        return {Proposals(proposals.begin(), middle), Proposals(middle, proposals.end())};
    }

    /// Gives each remedy its part of what they did together.
    void shareOut(const Difference& difference, const Situation& before, Proposals& proposals) const {
        std::unordered_map<std::string_view, Remedy*> remedyAt;
        for (Proposal& proposal : proposals)
            for (const std::string& address : proposal.concerns)
                remedyAt.emplace(address, &proposal.remedy);
        const auto findRemedyAt = [&](const std::string& address) -> Remedy* {
            if (proposals.size() == 1)
                return &proposals[0].remedy;
            if (Remedy* const* own = lookUp(remedyAt, address))
                return *own;
            // What an echo is spared is owed to the remedy for what it reads.
            const ResourceId id = before.loaded.graph.book.find(address);
            for (const Neighbour need : id == none ? std::vector<Neighbour>() : before.loaded.graph.edges.needsOf(id))
                if (Remedy* const* near = lookUp(remedyAt, before.model.nameOf(need.node)))
                    return *near;
            return nullptr;
        };
        for (const Remedy::Removed& removed : difference.removed)
            if (Remedy* remedy = findRemedyAt(removed.address))
                remedy->removes.push_back({removed.kind, asItIsGiven(removed.address, before)});

        constexpr std::size_t mostHarmsTold = 2;
        std::vector<Difference::Said> costs = difference.harms;
        costs.resize(std::min(costs.size(), mostHarmsTold));
        append(costs, difference.costs);
        for (const Difference::Said& cost : costs) {
            std::unordered_set<Remedy*> bearers;
            for (const std::string& address : cost.addresses)
                bearers.insert(findRemedyAt(address));
            if (proposals.size() == 1)
                bearers = {&proposals[0].remedy};
            bearers.erase(nullptr);
            for (Remedy* remedy : bearers) {
                remedy->costs.push_back(cost.sentence);
                if (cost.tellsOfAPoolStillDown)
                    remedy->leavesAPoolDown = true;
            }
        }
    }

    /// An instance that an earlier remedy has given a key is known to the user by its index.
    std::string asItIsGiven(const std::string& address, const Situation& before) const {
        if (start_.graph().book.find(address) != none)
            return address;
        const std::string& movedFrom = before.rehearsal.changeOf(before.loaded.graph.book.find(address)).movedFrom;
        return movedFrom.empty() ? address : movedFrom;
    }

    void offer(Proposals proposals) {
        for (Proposal& proposal : proposals) {
            Remedy& remedy = proposal.remedy;
            const OfferKey key{remedy.kind, remedy.address, remedy.to};
            offered_[key] = std::move(remedy);
        }
    }

    /// In the order that is played.
    static std::size_t countOutages(const Review& review) {
        const auto isPlayed = [](const Finding& finding) {
            return finding.kind == FindingKind::Outage && !finding.dependsOnOrder;
        };
        return static_cast<std::size_t>(std::ranges::count_if(review.findings, isPlayed));
    }

    /// The largest limit that spares as much as one at a time does. Nothing if that spares nothing.
    std::optional<std::size_t> findLargestLimit(const Situation& from, const Amendments& amendments) const {
        const std::shared_ptr<const Loaded> input = amended(*start_.loaded, amendments);
        const auto outagesAt = [&](std::size_t limit) {
            ApplyOptions options = options_;
            options.parallelism = limit;
            options.triesOtherOrders = false;
            return countOutages(simulateAndReview(input, options).review);
        };
        const std::size_t fewest = outagesAt(1);
        if (fewest >= countOutages(from.review))
            return std::nullopt;
        std::size_t good = 1;
        std::size_t bad = from.rehearsal.operations.count();
        while (bad - good > 1 && !isGivenUp()) {
            const std::size_t limit = std::min(good * good + 1, (good + bad) / 2); // Most pools are small.
            (outagesAt(limit) <= fewest ? good : bad) = limit;
        }
        return good;
    }

    /// Where other remedies have ended the outages, it is offered in their place.
    void tryFewerAtOnce() {
        const bool standsAlone = !now().review.finds(FindingKind::Outage);
        const Situation from = standsAlone ? asGiven() : now();
        if (!start_.model().traits.isItsOwnPlatform || !from.review.finds(FindingKind::Outage))
            return;
        // The search takes a dozen rehearsals or more, which a mere alternative is not worth in a large record.
        constexpr std::size_t mostOperationsForAnOffer = 5000;
        if (standsAlone && from.rehearsal.operations.count() > mostOperationsForAnOffer)
            return;
        const std::optional<std::size_t> limit = findLargestLimit(from, standsAlone ? Amendments() : accepted_);
        if (!limit)
            return;
        const auto outage = std::ranges::find(from.review.findings, FindingKind::Outage, &Finding::kind);
        const Remedy remedy{.kind = RemedyKind::Parallelism,
                            .address = from.model.resources[outage->resource].block,
                            .title = fmt::format("Apply {} at a time", *limit),
                            .summary =
                                fmt::format("Apply with --parallelism {}, the most that keeps some serving.", *limit),
                            .standsAlone = standsAlone,
                            .amendments = {.parallelism = limit}};
        tryTogether({{.remedy = remedy, .isOnlyAnOffer = standsAlone}});
    }

    Remedies finish() {
        const Situation end = now();
        Remedies remedies{
            .list = std::move(recommended_), .verdict = startReview_.verdict, .verdictAfter = end.review.verdict};
        for (auto& [key, remedy] : offered_)
            remedies.list.push_back(std::move(remedy));
        for (std::size_t index = 0; index < remedies.list.size(); ++index)
            for (const Remedy::Removed& removed : remedies.list[index].removes)
                remedies.byFinding[removed.address].push_back(index);
        for (const Finding& finding : end.review.findings)
            if (!isWarning(finding.kind))
                remedies.remaining.push_back({finding.kind, end.model.nameOf(finding.resource)});
        return remedies;
    }

    /// Kind, address and other end.
    using OfferKey = std::tuple<RemedyKind, std::string, std::string>;

    const Rehearsal& start_;
    const Review& startReview_;
    ApplyOptions options_;
    const IsStillWanted& isStillWanted_;
    WrittenSource source_;
    /// Those of the recommended remedies, and the rehearsal with them.
    Amendments accepted_;
    std::optional<Reviewed> best_;
    std::vector<Remedy> recommended_;
    std::map<OfferKey, Remedy> offered_;
    int splits_ = 0;
};

} // namespace

Remedies findRemedies(const Rehearsal& rehearsal, const Review& review, const ApplyOptions& options,
                      const IsStillWanted& isStillWanted) {
    const bool isPast = review.obstacle == Obstacle::Replay;
    if (isPast || review.obstacle == Obstacle::Errors || review.obstacle == Obstacle::NoChange)
        return {.verdict = review.verdict, .verdictAfter = review.verdict};
    return RemedySearch(rehearsal, review, options, isStillWanted).run();
}

} // namespace rehearse
