#include "engine/report/step_sentence.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/summaries.h"

#include "engine/view/groups.h"
#include "engine/view/reasons.h"
#include <cctype>
#include <cmath>
#include <fmt/format.h>
#include <functional>
#include <map>

namespace rehearse {

namespace {

constexpr std::size_t mostNamedInAStep = 2;
constexpr std::size_t mostDeedsInAStep = 3;
// Steps that take no time are set apart by less than this.
constexpr double sameMoment = 1e-3;

struct Wording {
    std::string_view toDo;
    std::string_view done;
    std::string_view after{};
};

Wording wordingOf(Verb verb) {
    switch (verb) {
    case Verb::Create:
        return {"create", "created"};
    case Verb::Update:
        return {"update", "updated"};
    case Verb::Destroy:
        return {"destroy", "destroyed"};
    case Verb::Read:
        return {"read", "read"};
    case Verb::Attach:
        return {"attach", "attached"};
    case Verb::Refresh:
        return {"refresh", "refreshed"};
    case Verb::Add:
        return {"put", "put", " into service"};
    case Verb::Remove:
        break;
    }
    return {"take", "took", " out of service"};
}

std::string asSentence(std::string text) {
    if (text.empty())
        return text;
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text + ".";
}

class StepTeller {
public:
    StepTeller(const Rehearsal& rehearsal, double since, double now, Naming naming)
        : rehearsal_(rehearsal), operations_(rehearsal.operations), runs_(rehearsal.trace.runs), since_(since),
          now_(now), naming_(naming) {}

    std::string tellEnded() const {
        const auto endsNow = [&](double end) { return (end > since_ || since_ == 0) && end <= now_; };
        const auto applied = select([&](const Run& run) { return tookEffect(run) && endsNow(run.end); });
        const auto failed = select([&](const Run& run) { return run.outcome == Outcome::Failed && endsNow(run.end); });
        const auto undone =
            select([&](const Run& run) { return run.outcome == Outcome::RolledBack && endsNow(run.undoEnd); });

        std::vector<std::string> parts;
        if (!failed.empty())
            parts.push_back("failed to " + describeDeeds(failed, &Wording::toDo));
        if (!applied.empty())
            parts.push_back(describeDeeds(applied, &Wording::done));
        if (!undone.empty())
            parts.push_back("undid " + describeDeeds(undone, &Wording::toDo));
        return asSentence(join(parts, "; "));
    }

    std::string tellNext() const {
        const auto starting = select(
            [&](const Run& run) { return run.ran() && std::abs(run.start - now_) < sameMoment && run.end > now_; });
        if (!starting.empty()) {
            const std::string_view when = now_ == 0 ? "First" : "Next";
            return fmt::format("{}: {}{}.", when, describeDeeds(starting, &Wording::toDo), describeWait(starting));
        }
        const auto running = select([&](const Run& run) { return run.ran() && run.start < now_ && now_ < run.end; });
        if (!running.empty())
            return fmt::format("Under way: {}.", describeDeeds(running, &Wording::toDo));
        const auto undoing = select([&](const Run& run) {
            return run.outcome == Outcome::RolledBack && run.undoStart <= now_ && now_ < run.undoEnd;
        });
        if (!undoing.empty())
            return fmt::format("Next: undo {}.", describeDeeds(undoing, &Wording::toDo));
        return {};
    }

private:
    static bool tookEffect(const Run& run) {
        return run.outcome == Outcome::Applied || run.outcome == Outcome::RolledBack;
    }

    std::vector<OperationId> select(const std::function<bool(const Run&)>& isWanted) const {
        std::vector<OperationId> chosen;
        for (const OperationId id : runs_.ids())
            if (isWanted(runs_[id]))
                chosen.push_back(id);
        return chosen;
    }

    /// "machine.web[2]". Of its modules only the innermost is named, since the line is short.
    std::string subjectOf(OperationId id) const {
        const Operation& operation = operations_.list[id];
        const Resource& resource = rehearsal_.model().resources[operation.resource];
        std::string name = resource.address;
        if (rehearsal_.model().traits.addressesHoldModules && !resource.module.empty())
            name = placeWithin(innermostModuleOf(resource), resource.type + "." + resource.name);
        if (operation.isOfOneUnit())
            name += fmt::format("[{}]", operation.unit);
        return name;
    }

    /// Instances of one block are counted: "aws_instance.web × 3".
    std::vector<std::string> subjectsOf(const std::vector<OperationId>& ids) const {
        const auto resourceOf = [&](OperationId id) -> const Resource& {
            return rehearsal_.model().resources[operations_.list[id].resource];
        };
        std::unordered_map<std::string_view, std::size_t> counts;
        for (const OperationId id : ids)
            if (const Resource& resource = resourceOf(id); resource.block != resource.address)
                ++counts[resource.block];
        std::vector<std::string> names;
        for (const OperationId id : ids) {
            const Resource& resource = resourceOf(id);
            const std::size_t count = resource.block == resource.address ? 1 : counts[resource.block];
            if (count == 1) {
                names.push_back(subjectOf(id));
            } else if (count > 1) {
                names.push_back(fmt::format("{}.{} × {}", resource.type, blockNameOf(resource), count));
                counts[resource.block] = 0;
            }
        }
        return names;
    }

    /// A replacement has two things of one name.
    std::string_view ageOf(OperationId id) const {
        const Operation& operation = operations_.list[id];
        if (rehearsal_.plan.changes[operation.resource].action != Action::Replace)
            return "";
        if (operation.verb == Verb::Create || operation.verb == Verb::Add)
            return "the new ";
        if (operation.verb == Verb::Destroy || operation.verb == Verb::Remove)
            return "the old ";
        return "";
    }

    std::string nameAll(const std::vector<OperationId>& ids, std::string_view age, std::size_t mostNamed) const {
        if (naming_ == Naming::CountsOnly)
            return std::to_string(ids.size());
        const std::vector<std::string> names = subjectsOf(ids);
        if (naming_ == Naming::One)
            mostNamed = 1;
        else if (names.size() == 2)
            mostNamed = 2;
        return std::string(age) + listed(names, mostNamed);
    }

    /// "create a and b, destroy c"
    std::string describeDeeds(const std::vector<OperationId>& ids, std::string_view Wording::*form) const {
        std::map<std::pair<Verb, std::string_view>, std::vector<OperationId>> subjects;
        for (const OperationId id : ids)
            subjects[{operations_.list[id].verb, ageOf(id)}].push_back(id);
        const std::size_t mostNamed = subjects.size() > 1 ? 1 : mostNamedInAStep;

        std::vector<std::string> deeds;
        for (const auto& [deed, alike] : subjects) {
            const auto [verb, age] = deed;
            const Wording words = wordingOf(verb);
            deeds.push_back(fmt::format("{} {}{}", words.*form, nameAll(alike, age, mostNamed), words.after));
        }
        if (deeds.size() > mostDeedsInAStep) {
            deeds.resize(mostDeedsInAStep);
            deeds.emplace_back("and more");
        }
        return join(deeds, ", ");
    }

    /// Of all that it waits for directly, what ends last. `none` if it waits for nothing.
    OperationId findLastNeed(OperationId id) const {
        OperationId last = none;
        std::vector<bool> isSeen(operations_.nodeCount);
        std::vector<NodeId> open{id};
        while (!open.empty()) {
            const NodeId node = open.back();
            open.pop_back();
            for (const NodeId need : operations_.order.next(node)) {
                if (isSeen[need])
                    continue;
                isSeen[need] = true;
                if (!operations_.isOperation(need))
                    open.push_back(need);
                else if (last == none || runs_[OperationId(need)].end > runs_[last].end)
                    last = OperationId(need);
            }
        }
        return last;
    }

    /// What the first of them waited for.
    std::string describeWait(const std::vector<OperationId>& starting) const {
        if (now_ == 0 || naming_ != Naming::Several)
            return {};
        const OperationId id = starting[0];
        const std::string who = starting.size() == 1 ? ", which" : "; " + subjectOf(id);
        const OperationId need = findLastNeed(id);
        const bool wasReadyEarlier = need == none || runs_[need].round + 1 < runs_[id].round;
        if (wasReadyEarlier && rehearsal_.scheduling.parallelism != Scheduling::noLimit)
            return who + " waited for a free slot";
        if (need == none)
            return {};
        if (operations_.list[need].resource == operations_.list[id].resource)
            return describeOwnWait(need);
        return who + " waited for " + subjectOf(need);
    }

    std::string describeOwnWait(OperationId need) const {
        switch (operations_.list[need].verb) {
        case Verb::Destroy:
            return ", now that the old is gone";
        case Verb::Remove:
            return ", now that the old no longer serves";
        case Verb::Create:
            return ", now that the new is made";
        case Verb::Add:
            return ", now that the new serves";
        default:
            return {};
        }
    }

    const Rehearsal& rehearsal_;
    const Operations& operations_;
    const Trace::Runs& runs_;
    double since_;
    double now_;
    Naming naming_;
};

} // namespace

std::string StepSentence::text() const {
    if (ended.empty() || next.empty())
        return ended + next;
    return ended + " " + next;
}

StepSentence describeStep(const Rehearsal& rehearsal, const Pace& pace, std::optional<double> seconds, Naming naming) {
    const Step* step = pace.stepAt(seconds.value_or(0));
    if (!step)
        return {.title = "Before the apply", .next = StepTeller(rehearsal, 0, 0, naming).tellNext()};

    const StepTeller teller(rehearsal, pace.previousStop(*seconds), *seconds, naming);
    StepSentence sentence{.title = step->title(), .ended = teller.tellEnded(), .next = teller.tellNext()};
    if (*seconds < pace.end())
        return sentence;

    const Trace& trace = rehearsal.trace;
    const bool isUnderWay = rehearsal.loaded->log && !rehearsal.loaded->log->isOver;
    if (isUnderWay)
        return sentence;
    sentence.title += trace.count(Outcome::Failed) > 0 ? ", stopped" : ", finished";
    sentence.next = fmt::format("Of the operations: {}.", describeOutcomes(trace));
    return sentence;
}

StepSentence describeStepWithin(std::size_t characters, const Rehearsal& rehearsal, const Pace& pace,
                                std::optional<double> seconds) {
    StepSentence sentence;
    for (const Naming naming : {Naming::Several, Naming::One, Naming::CountsOnly}) {
        sentence = describeStep(rehearsal, pace, seconds, naming);
        if (characterCount(sentence.text()) <= characters)
            break;
    }
    return sentence;
}

} // namespace rehearse
