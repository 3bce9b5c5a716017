#include "engine/trace/scheduler.h"

#include "engine/trace/broken_resources.h"
#include "engine/trace/causes.h"
#include "engine/trace/quota_room.h"
#include "engine/trace/rollback.h"
#include "engine/trace/summary.h"

#include <algorithm>
#include <queue>
#include <set>

namespace rehearse {
namespace {

/// SplitMix64's finaliser. The standard library's distributions differ between platforms; this does not.
std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// The operation with the lowest key comes first, and of several the one with the lowest id.
template <class Key>
using OperationQueue =
    std::priority_queue<std::pair<Key, OperationId>, std::vector<std::pair<Key, OperationId>>, std::greater<>>;

/// Plays one apply. An operation is *ready* once all that it waits for is over, *running* once it has a slot, and
/// *over* once it has ended or is skipped. A gate is over as soon as all that it waits for is.
class Scheduler {
public:
    Scheduler(const Operations& operations, const Scheduling& scheduling, const Faults& faults)
        : operations_(operations), scheduling_(scheduling), faults_(faults), runs_(operations.count()),
          waitsLeft_(operations.nodeCount), causeOf_(operations.nodeCount, none), room_(operations, faults) {
        if (faults.policy == Policy::Continue)
            broken_.emplace(operations, *faults.edges);
    }

    Trace::Runs run() {
        releaseFirstNodes();
        for (int round = 0; !lanesWithReady_.empty() || !running_.empty(); ++round) {
            if (haltedBy_ != none)
                skipAllReady();
            startReady(round);
            if (running_.empty())
                break;
            finishNext();
            while (mustFinishAnother())
                finishNext();
        }
        return std::move(runs_);
    }

    /// Whether a ready operation ever had to wait for a slot. If none did, ties did not matter.
    bool wasCrowded() const { return wasCrowded_; }

private:
    void releaseFirstNodes() {
        for (NodeId node = 0; node < operations_.nodeCount; ++node)
            waitsLeft_[node] = countOf(operations_.order.next(node));
        for (NodeId node = 0; node < operations_.nodeCount; ++node) {
            if (operations_.order.next(node).empty())
                release(node);
            passOnWhatIsOver();
        }
    }

    /// All that the node waits for is over.
    void release(NodeId node) {
        const bool isToRun = operations_.isOperation(node) && causeOf_[node] == none;
        if (!isToRun) {
            over_.push_back(node);
            return;
        }
        const std::size_t lane = operations_.list[OperationId(node)].lane;
        lanes_.resize(std::max(lanes_.size(), lane + 1));
        if (lanes_[lane].ready.empty())
            lanesWithReady_.insert(lane);
        lanes_[lane].ready.emplace(tieBreakOf(node), OperationId(node));
    }

    OperationId takeReady(std::size_t lane) {
        const OperationId id = lanes_[lane].ready.top().second;
        lanes_[lane].ready.pop();
        if (lanes_[lane].ready.empty())
            lanesWithReady_.erase(lane);
        return id;
    }

    std::uint64_t tieBreakOf(NodeId node) const {
        if (!scheduling_.shuffle)
            return 0;
        return scramble(scramble(*scheduling_.shuffle + 1) + node);
    }

    void skipAllReady() {
        while (!lanesWithReady_.empty())
            conclude(takeReady(*lanesWithReady_.begin()), haltedBy_);
    }

    void startReady(int round) {
        std::vector<OperationId> starting;
        for (auto next = lanesWithReady_.begin(); next != lanesWithReady_.end();) {
            const std::size_t index = *next++; // It may leave the set.
            for (Lane& lane = lanes_[index]; !lane.ready.empty() && hasSlotBeside(lane.runningCount);
                 ++lane.runningCount)
                starting.push_back(takeReady(index));
        }
        if (!lanesWithReady_.empty())
            wasCrowded_ = true;

        const double others = static_cast<double>(running_.size() + starting.size()) - 1;
        const double slowdown = 1 + scheduling_.contention * others * others;
        for (const OperationId id : starting)
            start(id, round, operations_.list[id].duration.seconds * slowdown);
    }

    bool hasSlotBeside(std::size_t taken) const {
        return scheduling_.parallelism == Scheduling::noLimit || taken < scheduling_.parallelism;
    }

    /// How it will end is settled here, but only takes effect in `finishNext`.
    void start(OperationId id, int round, double seconds) {
        running::BrokenResources::Effect effect;
        if (broken_)
            effect = broken_->effectOn(id, runs_);
        const bool fitsQuota = room_.claim(id);

        Run run{.start = now_, .end = now_ + seconds, .round = round, .outcome = Outcome::Failed};
        if (effect.cause != none) {
            run.cause = effect.cause;
        } else if (!fitsQuota || faults_.fails.contains(id)) {
            run.cause = id;
        } else {
            run.outcome = Outcome::Applied;
            run.againstBroken = effect.isTiedToBroken;
        }
        runs_[id] = run;
        running_.emplace(run.end, id);
    }

    /// Before anything new starts, a round must end whole. The eager schedule waits only for what ends at this moment.
    bool mustFinishAnother() const {
        if (running_.empty())
            return false;
        return scheduling_.schedule == Schedule::Rounds || running_.top().first <= now_;
    }

    void finishNext() {
        const OperationId id = running_.top().second;
        running_.pop();
        --lanes_[operations_.list[id].lane].runningCount;
        const Run& run = runs_[id];
        now_ = run.end;
        room_.release(id, run.outcome);

        const bool failureHalts = faults_.policy == Policy::Halt || faults_.policy == Policy::Rollback;
        if (failureHalts && run.outcome == Outcome::Failed && haltedBy_ == none)
            haltedBy_ = id;
        conclude(id, run.cause);
    }

    /// The operation is over. `cause` is `none` if it was applied.
    void conclude(OperationId id, OperationId cause) {
        causeOf_[id] = cause;
        over_.push_back(id);
        passOnWhatIsOver();
    }

    /// The list grows on the way, which keeps long chains of gates and skips off the stack.
    void passOnWhatIsOver() {
        for (std::size_t i = 0; i < over_.size(); ++i) {
            const NodeId node = over_[i];
            if (operations_.isOperation(node) && causeOf_[node] != none)
                noteNotApplied(OperationId(node));
            tellFollowers(node);
        }
        over_.clear();
    }

    void noteNotApplied(OperationId id) {
        if (!runs_[id].ran())
            runs_[id] = skippedBecauseOf(runs_, causeOf_[id]);
        if (broken_)
            broken_->noteNotApplied(id, causeOf_[id]);
    }

    void tellFollowers(NodeId node) {
        const OperationId cause = causeOf_[node];
        for (const NodeId follower : operations_.followers.next(node)) {
            if (cause != none && passesSkipOn({follower, node}))
                causeOf_[follower] = earlierCause(runs_, causeOf_[follower], cause);
            --waitsLeft_[follower];
            if (waitsLeft_[follower] == 0)
                release(follower);
        }
    }

    bool passesSkipOn(Arc wait) const { return !broken_ || broken_->passesSkipOn(wait); }

    const Operations& operations_;
    const Scheduling& scheduling_;
    const Faults& faults_;
    Trace::Runs runs_;
    /// These two are by node.
    std::vector<NodeId> waitsLeft_;
    std::vector<OperationId> causeOf_;
    running::QuotaRoom room_;
    /// Only under the policy to continue.
    std::optional<running::BrokenResources> broken_;
    OperationId haltedBy_ = none;

    /// The operations that share one limit on parallelism.
    struct Lane {
        /// By tie-break.
        OperationQueue<std::uint64_t> ready{};
        std::size_t runningCount = 0;
    };
    std::vector<Lane> lanes_;
    std::set<std::size_t> lanesWithReady_;
    /// By end.
    OperationQueue<double> running_;
    /// Those whose followers do not know it yet.
    std::vector<NodeId> over_;
    double now_ = 0;
    bool wasCrowded_ = false;
};

/// At least 50 orders up to some 20,000 nodes and links, and fewer beyond, so that the answer stays instant.
std::size_t countOrdersToTry(const Operations& operations) {
    constexpr std::size_t workInAll = 1'000'000;
    constexpr std::size_t fewestOrders = 5;
    constexpr std::size_t mostOrders = 200;
    const std::size_t workOfOne = operations.nodeCount + operations.waits.size() + 1;
    return std::clamp(workInAll / workOfOne, fewestOrders, mostOrders);
}

double lastEndOf(const Trace::Runs& runs) {
    double seconds = 0;
    for (const Run& run : runs)
        seconds = std::max(seconds, run.end);
    return seconds;
}

} // namespace

Trace schedule(const Operations& operations, const Scheduling& scheduling, const Faults& faults) {
    Trace::Runs runs = Scheduler(operations, scheduling, faults).run();
    if (scheduling.schedule == Schedule::Eager)
        runs = withRoundsByLevel(operations, std::move(runs));
    Trace trace = summarise(operations, std::move(runs));
    if (faults.policy == Policy::Rollback && trace.count(Outcome::Failed) > 0)
        return rolledBack(operations, faults, std::move(trace));
    return trace;
}

void playOtherOrders(const Operations& operations, Scheduling scheduling, const Faults& faults,
                     const std::function<void(Trace::Runs)>& take) {
    if (scheduling.parallelism == Scheduling::noLimit || !scheduling.triesOtherOrders)
        return;
    const std::size_t orders = countOrdersToTry(operations);
    for (std::uint64_t seed = 0; seed < orders; ++seed) {
        scheduling.shuffle = seed;
        Scheduler scheduler(operations, scheduling, faults);
        take(scheduler.run());
        if (!scheduler.wasCrowded())
            return;
    }
}

SecondsRange measureSpread(const Operations& operations, const Scheduling& scheduling, const Faults& faults,
                           double seconds) {
    SecondsRange range{seconds, seconds};
    playOtherOrders(operations, scheduling, faults, [&](const Trace::Runs& runs) { range.widenTo(lastEndOf(runs)); });
    return range;
}

} // namespace rehearse
