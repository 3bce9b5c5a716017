#include "engine/study/remedies/judging.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace rehearse::mending {
namespace {

/// Its address, and the one that its object had.
std::vector<std::string> namesOfObject(const Rehearsal& run, ResourceId id) {
    std::vector<std::string> names{run.model().nameOf(id)};
    if (!run.changeOf(id).movedFrom.empty())
        names.push_back(run.changeOf(id).movedFrom);
    return names;
}

class FindingIndex {
public:
    FindingIndex(const Rehearsal& run, const Review& review) {
        for (const Finding& finding : review.findings) {
            for (const std::string& name : namesOfObject(run, finding.resource)) {
                found_.emplace(finding.kind, name);
                if (stopsServing(finding.kind))
                    actions_.emplace(name, run.changeOf(finding.resource).action);
            }
        }
    }

    /// In a shifted list, an object that leaves looks replaced, since another comes to its index. It ends either way.
    bool holds(const Rehearsal& run, const Finding& finding) const {
        const Action action = run.changeOf(finding.resource).action;
        const std::vector<std::string> names = namesOfObject(run, finding.resource);
        const Action* other = lookUp(actions_, names[0]);
        const bool endsEitherWay = other && std::set{action, *other} == std::set{Action::Replace, Action::Destroy};
        return holds(finding.kind, names) || (stopsServing(finding.kind) && endsEitherWay);
    }

private:
    bool holds(FindingKind kind, const std::vector<std::string>& names) const {
        return std::ranges::any_of(names, [&](const std::string& name) { return found_.contains({kind, name}); });
    }

    std::set<std::pair<FindingKind, std::string>> found_;
    /// Of those that stop serving.
    std::map<std::string, Action> actions_;
};

/// Instances of one block are named once.
class Subjects {
public:
    void add(const Rehearsal& run, ResourceId id) {
        const Resource& resource = run.model().resources[id];
        append(addresses_, namesOfObject(run, id));
        const auto [name, isNew] = nameOfBlock_.try_emplace(resource.block, resource.address);
        if (!isNew)
            name->second = resource.block;
    }

    /// `pattern` has {} for their names.
    void say(std::string_view pattern, std::vector<Difference::Said>& into) const {
        std::vector<std::string> names;
        for (const auto& [block, name] : nameOfBlock_)
            names.push_back(name);
        if (!names.empty())
            into.push_back({addresses_, fmt::format(fmt::runtime(pattern), listed(names, 3))});
    }

private:
    std::vector<std::string> addresses_;
    std::map<std::string, std::string> nameOfBlock_;
};

std::string_view patternOfWarning(FindingKind kind) {
    if (kind == FindingKind::Degraded)
        return "Fewer of {} serve meanwhile.";
    if (kind == FindingKind::Deferred)
        return "The outage of {} still comes, in the maintenance window.";
    return "It may then fail at {}.";
}

void noteNewFindings(const FindingIndex& known, const Reviewed& after, Difference& difference) {
    std::map<FindingKind, Subjects> warned;
    for (const Finding& finding : after.review.findings) {
        const std::vector<std::string> names = namesOfObject(after.rehearsal, finding.resource);
        if (known.holds(after.rehearsal, finding))
            continue;
        if (isWarning(finding.kind))
            warned[finding.kind].add(after.rehearsal, finding.resource);
        else
            difference.harms.push_back(
                {names, fmt::format("It brings a new {} at {}. {}", nameOf(finding.kind), names[0], finding.reason)});
    }
    for (const auto& [kind, subjects] : warned)
        subjects.say(patternOfWarning(kind), difference.costs);
}

void noteWhatElseChanges(const Rehearsal& before, const Review& reviewBefore, const Reviewed& after,
                         Difference& difference) {
    const Rehearsal& run = after.rehearsal;
    Subjects inheriting;
    Subjects newlyReplaced;
    Subjects newlyUpdated;
    for (const ResourceId id : run.plan.changes.ids()) {
        const ResourceId former = before.graph().book.find(run.model().nameOf(id));
        if (former == none || !before.isPlanned())
            continue;
        const Change& now = run.plan.changes[id];
        const Change& was = before.changeOf(former);
        if (now.destroys() && now.createFirstFrom != none && !was.createFirst)
            inheriting.add(run, id);
        if (now.action == Action::Replace && was.action != Action::Replace)
            newlyReplaced.add(run, id);
        if (now.action == Action::Update && was.action == Action::None)
            newlyUpdated.add(run, id);
    }
    inheriting.say("The setting spreads to {}.", difference.costs);
    newlyReplaced.say("It also replaces {}.", difference.costs);
    newlyUpdated.say("It also changes {}.", difference.costs);

    std::set<std::string_view> unassessedBefore;
    for (const NotAssessed& gap : reviewBefore.notAssessed)
        unassessedBefore.insert(before.model().nameOf(gap.resource));
    Subjects unassessed;
    for (const NotAssessed& gap : after.review.notAssessed)
        if (!unassessedBefore.contains(run.model().nameOf(gap.resource)))
            unassessed.add(run, gap.resource);
    unassessed.say("What then happens to {} is not assessed.", difference.costs);
}

/// A member that is spared is no help while its attachment still goes.
void notePoolsStillDown(const Rehearsal& before, const Review& reviewBefore, const Reviewed& after,
                        Difference& difference) {
    const auto nameOfPool = [](const Rehearsal& run, const Finding& finding) {
        const bool isDown = finding.kind == FindingKind::Outage && finding.pool && !run.plan.rejected;
        return isDown ? run.operations.pools[*finding.pool].name : "";
    };
    std::set<std::string> stillDown;
    for (const Finding& finding : after.review.findings)
        stillDown.insert(nameOfPool(after.rehearsal, finding));
    stillDown.erase("");
    const FindingIndex left(after.rehearsal, after.review);
    for (const Finding& finding : reviewBefore.findings) {
        const std::string pool = nameOfPool(before, finding);
        if (!left.holds(before, finding) && stillDown.erase(pool) > 0)
            difference.costs.push_back({.addresses = {before.model().nameOf(finding.resource)},
                                        .sentence = fmt::format("Alone, it does not keep {} serving.", pool),
                                        .tellsOfAPoolStillDown = true});
    }
}

void noteLongerTime(const Trace& before, const Trace& after, Difference& difference) {
    constexpr double noticeable = 1.2;
    if (before.seconds > 0 && after.seconds > before.seconds * noticeable)
        difference.costs.push_back({{},
                                    fmt::format("As rehearsed, it takes {} in place of {}.",
                                                formatDuration(after.seconds), formatDuration(before.seconds))});
}

bool cannotBeJudged(const Review& review) {
    return review.obstacle == Obstacle::Cycle || review.obstacle == Obstacle::Errors;
}

Difference compareCycles(const Rehearsal& before, const Reviewed& after) {
    const std::size_t cyclesLeft = after.rehearsal.graph().cycles.size();
    Difference difference{.opensACycle = cyclesLeft < before.graph().cycles.size()};
    if (cyclesLeft > 0)
        difference.costs.push_back({{}, "Another cycle remains."});
    Subjects racing;
    for (const Finding& finding : after.review.findings)
        if (finding.isARace)
            racing.add(after.rehearsal, finding.resource);
    racing.say("There is then a race at {}.", difference.harms);
    return difference;
}

} // namespace

Difference compareRuns(const Rehearsal& before, const Review& reviewBefore, const Reviewed& after) {
    if (reviewBefore.obstacle == Obstacle::Cycle)
        return compareCycles(before, after);
    Difference difference;
    if (cannotBeJudged(after.review) || (after.rehearsal.plan.rejected && !before.plan.rejected)) {
        const bool isCycle = after.review.obstacle == Obstacle::Cycle;
        difference.harms.push_back({{}, isCycle ? "It closes a cycle." : "The plan would then be refused."});
        return difference;
    }
    const FindingIndex left(after.rehearsal, after.review);
    std::set<std::pair<FindingKind, ResourceId>> listedOnce;
    for (const Finding& finding : reviewBefore.findings) {
        const std::vector<std::string> names = namesOfObject(before, finding.resource);
        if (!left.holds(before, finding) && listedOnce.emplace(finding.kind, finding.resource).second)
            difference.removed.push_back({finding.kind, names[0]});
    }
    noteNewFindings(FindingIndex(before, reviewBefore), after, difference);
    noteWhatElseChanges(before, reviewBefore, after, difference);
    notePoolsStillDown(before, reviewBefore, after, difference);
    // A run that stops at a refusal is not a quicker one.
    if (before.trace.count(Outcome::Failed) == 0)
        noteLongerTime(before.trace, after.rehearsal.trace, difference);
    return difference;
}

} // namespace rehearse::mending
