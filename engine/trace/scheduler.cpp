#include "engine/trace/scheduler.h"

#include "engine/trace/rollback.h"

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

template <class Key>
using MinQueue =
    std::priority_queue<std::pair<Key, OperationId>, std::vector<std::pair<Key, OperationId>>, std::greater<>>;

/// Under `continue`, the only waits that pass a skip on: between the steps of a unit, and of a remove for an add.
std::set<Arc> findBindingWaits(const Operations& operations) {
    std::set<NodeId> holdingRemoves;
    for (const Wait& wait : operations.waits)
        if (wait.rule == Rule::PoolChange && wait.from < operations.count() &&
            operations.list[wait.from].verb == Verb::Remove)
            holdingRemoves.insert({wait.from, wait.to});
    std::set<Arc> binding;
    for (const Wait& wait : operations.waits)
        if (wait.rule == Rule::SameUnit || (wait.rule == Rule::PoolChange && holdingRemoves.contains(wait.from)))
            binding.insert({wait.from, wait.to});
    return binding;
}

bool makes(Verb verb) {
    return verb == Verb::Create || verb == Verb::Update || verb == Verb::Read || verb == Verb::Refresh;
}

class Scheduler {
public:
    Scheduler(const Operations& operations, const Scheduling& scheduling, const Faults& faults)
        : operations_(operations), scheduling_(scheduling), faults_(faults), runs_(operations.count()),
          unmet_(operations.nodeCount), cause_(operations.nodeCount, noNode), room_(faults.room),
          continues_(faults.policy == Policy::Continue) {
        if (continues_) {
            binding_ = findBindingWaits(operations);
            brokenBy_.assign(faults.edges->vertexCount(), noNode);
        }
    }

    std::vector<Run> run() {
        for (NodeId node = 0; node < operations_.nodeCount; ++node)
            unmet_[node] = countOf(operations_.order.next(node));
        for (NodeId node = 0; node < operations_.nodeCount; ++node)
            if (operations_.order.next(node).empty())
                release(node);
        for (int round = 0; !ready_.empty() || !running_.empty(); ++round) {
            skipReadyIfHalted();
            startReady(round);
            if (running_.empty())
                break;
            do {
                const OperationId id = running_.top().second;
                now_ = running_.top().first;
                running_.pop();
                finish(id);
            } while (!running_.empty() && (scheduling_.schedule == Schedule::Rounds || running_.top().first <= now_));
        }
        return std::move(runs_);
    }

    /// Whether a ready operation ever had to wait for a slot. If none did, ties did not matter.
    bool wasCrowded() const { return crowded_; }

private:
    void skipReadyIfHalted() {
        while (haltedBy_ != noNode && !ready_.empty()) {
            const OperationId id = ready_.top().second;
            ready_.pop();
            cause_[id] = haltedBy_;
            passOn(id);
        }
    }

    /// What reads from a failed resource fails; what is only tied to it by hand goes ahead.
    void meetBroken(OperationId id, Run& run) const {
        const Operation& operation = operations_.list[id];
        const bool attaches = operation.verb == Verb::Attach;
        if (!attaches && !makes(operation.verb))
            return;
        for (const Neighbour need : faults_.edges->needsOf(operation.resource)) {
            const OperationId cause = brokenBy_[need.node];
            if (cause == noNode || (attaches ? !need.kinds.has(EdgeKind::Attach) : !need.kinds.orders()))
                continue;
            if (attaches || !need.kinds.has(EdgeKind::Implicit))
                run.againstBroken = true;
            else if (run.cause == noNode || runs_[cause].end < runs_[run.cause].end)
                run.cause = cause;
        }
    }

    void startReady(int round) {
        std::vector<OperationId> starting;
        for (; !ready_.empty() &&
               (scheduling_.parallelism == 0 || running_.size() + starting.size() < scheduling_.parallelism);
             ready_.pop())
            starting.push_back(ready_.top().second);
        crowded_ = crowded_ || !ready_.empty();
        const auto others = static_cast<double>(running_.size() + starting.size()) - 1;
        for (const OperationId id : starting) {
            const double seconds =
                operations_.list[id].duration.seconds * (1 + scheduling_.contention * others * others);
            Run& run = runs_[id] = {now_, now_ + seconds, round, Outcome::Applied};
            if (continues_ && anyBroken_)
                meetBroken(id, run);
            if (!claimRoom(id) || faults_.fails.contains(id) || run.cause != noNode) {
                run.outcome = Outcome::Failed;
                run.cause = run.cause == noNode ? id : run.cause;
                run.againstBroken = false;
            }
            running_.emplace(runs_[id].end, id);
        }
    }

    long* roomOf(OperationId id) {
        return faults_.quotaOf.empty() || faults_.quotaOf[id] == noNode ? nullptr : &room_[faults_.quotaOf[id]];
    }

    bool claimRoom(OperationId id) {
        long* room = roomOf(id);
        const int units = operations_.list[id].standing;
        return !room || units <= 0 || (*room -= units) >= 0;
    }

    void finish(OperationId id) {
        const bool failed = runs_[id].outcome == Outcome::Failed;
        const int units = operations_.list[id].standing;
        if (long* room = roomOf(id);
            room && failed == (units > 0)) // A failed create and an applied destroy leave nothing.
            *room += std::abs(units);
        cause_[id] = runs_[id].cause;
        if (failed && haltedBy_ == noNode && (faults_.policy == Policy::Halt || faults_.policy == Policy::Rollback))
            haltedBy_ = id;
        passOn(id);
    }

    /// All that the node waits for is over.
    void release(NodeId node) {
        if (node < operations_.count() && cause_[node] == noNode)
            ready_.emplace(scheduling_.shuffle ? scramble(scramble(*scheduling_.shuffle + 1) + node) : 0, node);
        else
            passOn(node);
    }

    void passOn(NodeId first) {
        over_.push_back(first);
        if (over_.size() > 1) // The loop below is running further up; this keeps long chains off the stack.
            return;
        for (std::size_t i = 0; i < over_.size(); ++i) {
            const NodeId node = over_[i];
            const OperationId cause = cause_[node];
            if (node < operations_.count() && !runs_[node].ran())
                runs_[node] = {runs_[cause].end, runs_[cause].end, -1, Outcome::Skipped, cause};
            if (continues_ && cause != noNode && node < operations_.count() && makes(operations_.list[node].verb)) {
                brokenBy_[operations_.list[node].resource] = cause;
                anyBroken_ = true;
            }
            for (const NodeId follower : operations_.followers.next(node)) {
                if (cause != noNode && (!continues_ || binding_.contains({follower, node})) &&
                    (cause_[follower] == noNode || runs_[cause].end < runs_[cause_[follower]].end))
                    cause_[follower] = cause;
                if (--unmet_[follower] == 0)
                    release(follower);
            }
        }
        over_.clear();
    }

    const Operations& operations_;
    const Scheduling& scheduling_;
    const Faults& faults_;
    std::vector<Run> runs_;
    std::vector<NodeId> unmet_;
    std::vector<OperationId> cause_;
    std::vector<long> room_;
    bool continues_;
    std::set<Arc> binding_;
    /// By resource: the root cause, if it was not made.
    std::vector<OperationId> brokenBy_;
    bool anyBroken_ = false;
    OperationId haltedBy_ = noNode;
    MinQueue<std::uint64_t> ready_;
    MinQueue<double> running_;
    std::vector<NodeId> over_;
    double now_ = 0;
    bool crowded_ = false;
};

} // namespace

Trace schedule(const Operations& operations, const Scheduling& scheduling, const Faults& faults) {
    Trace trace{Scheduler(operations, scheduling, faults).run()};
    if (scheduling.schedule == Schedule::Eager)
        numberRoundsByLevel(operations, trace);
    summarise(operations, trace);
    if (faults.policy == Policy::Rollback && trace.count(Outcome::Failed) > 0)
        rollBack(operations, faults, trace);
    return trace;
}

void measureSpread(const Operations& operations, Scheduling scheduling, const Faults& faults, Trace& trace) {
    if (scheduling.parallelism == 0)
        return;
    // At least 50 orders up to some 20,000 nodes and links, and fewer beyond, so that the answer stays instant.
    const std::size_t orders =
        std::clamp<std::size_t>(1'000'000 / (operations.nodeCount + operations.waits.size() + 1), 5, 200);
    for (std::uint64_t seed = 0; seed < orders; ++seed) {
        scheduling.shuffle = seed;
        Scheduler scheduler(operations, scheduling, faults);
        double seconds = 0;
        for (const Run& run : scheduler.run())
            seconds = std::max(seconds, run.end);
        trace.shortest = std::min(trace.shortest, seconds);
        trace.longest = std::max(trace.longest, seconds);
        if (!scheduler.wasCrowded())
            return;
    }
}

} // namespace rehearse
