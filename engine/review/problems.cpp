#include "engine/review/problems.h"

#include "engine/base/text.h"
#include "engine/review/losses.h"

#include "engine/graph/value_cycles.h"
#include <fmt/format.h>
#include <functional>
#include <numeric>

namespace rehearse {
namespace {

std::string describeCycles(std::size_t cycles, std::size_t blocked) {
    const std::string resources = counted(blocked, "resource");
    if (cycles == 1)
        return "A cycle blocks " + resources;
    return fmt::format("{} block {}", counted(cycles, "cycle"), resources);
}

std::string describeHole(const Model& model) {
    const auto count =
        static_cast<std::size_t>(std::ranges::count(model.resources, Presence::NotOnDisk, &Resource::presence));
    if (count == 0)
        return "Incomplete graph";
    return fmt::format("Incomplete graph: {} not on disk", counted(count, model.traits.hasUnits ? "part" : "module"));
}

/// A few words for a diagnostic, and for all others with its code.
std::string shortForm(const Diagnostic& diagnostic, const Rehearsal& rehearsal) {
    const auto alike =
        static_cast<std::size_t>(std::ranges::count(rehearsal.diagnostics, diagnostic.code, &Diagnostic::code));
    switch (diagnostic.code) {
    case Code::Cycle:
        // A cycle among operations blocks no resource.
        if (rehearsal.graph().blocked.empty())
            break;
        return describeCycles(alike, countWithoutValues(rehearsal.model(), rehearsal.graph().blocked));
    case Code::PreventDestroy:
        return fmt::format("Rejected: {} is protected", diagnostic.address);
    case Code::DroppedNotification:
        if (alike == 1)
            return "Stale: " + diagnostic.address;
        return fmt::format("Stale: {} and more", diagnostic.address);
    case Code::Failed:
        if (diagnostic.message.ends_with(Faults::predicted))
            return "Refused: " + diagnostic.address;
        break;
    case Code::PartialPlan:
        return "Only a part of the change";
    case Code::NameClash:
        return "Name clash";
    case Code::IncompleteGraph:
        return describeHole(rehearsal.model());
    case Code::UnknownCount:
        return "Unknown instances in " + counted(alike, "block");
    case Code::Race:
        if (alike == 1)
            return "1 race: " + diagnostic.message;
        return counted(alike, "race") + ": some start before what they need";
    default:
        break;
    }
    if (alike == 1)
        return diagnostic.message;
    return fmt::format("{} (and {} like it)", diagnostic.message, alike - 1);
}

Tone toneOf(const Diagnostic& diagnostic) {
    if (diagnostic.severity == Severity::Error || diagnostic.code == Code::Race)
        return Tone::Bad;
    return Tone::Caution;
}

/// Whether the apply got as far as destroying it.
bool isDestroyed(const Rehearsal& rehearsal, ResourceId resource) {
    if (rehearsal.trace.runs.empty())
        return false;
    for (const OperationId id : rehearsal.operations.of(resource))
        if (rehearsal.operations.list[id].verb == Verb::Destroy && rehearsal.trace.runs[id].ran())
            return true;
    return false;
}

/// Collects at most one problem of each sort, in the order in which they are asked for.
class ProblemList {
public:
    explicit ProblemList(const Rehearsal& rehearsal) : rehearsal_(rehearsal) {}

    void addLeadingError() {
        const std::vector<std::size_t> order = byUrgency(rehearsal_.diagnostics);
        const Diagnostic* leading = order.empty() ? nullptr : &rehearsal_.diagnostics[order[0]];
        addFirst([&](const Diagnostic& diagnostic) {
            return &diagnostic == leading && leading->severity == Severity::Error;
        });
    }

    void addFirstWith(Code code) {
        addFirst([code](const Diagnostic& diagnostic) { return diagnostic.code == code; });
    }

    void addFirstOtherThan(Code code) {
        addFirst([code](const Diagnostic& diagnostic) { return diagnostic.code != code; });
    }

    void addFirstLoss() {
        const std::vector<WorstProblem> losses = listLosses(rehearsal_);
        if (!losses.empty())
            problems_.push_back(losses[0]);
    }

    void addFirstDestroyedData() {
        for (const WorstProblem& loss : listLosses(rehearsal_)) {
            if (loss.losesData != none && isDestroyed(rehearsal_, loss.losesData)) {
                problems_.push_back(loss);
                return;
            }
        }
    }

    bool isEmpty() const { return problems_.empty(); }
    std::vector<WorstProblem> take() { return std::move(problems_); }

private:
    void addFirst(const std::function<bool(const Diagnostic&)>& isWanted) {
        for (std::size_t index = 0; index < rehearsal_.diagnostics.size(); ++index) {
            const Diagnostic& diagnostic = rehearsal_.diagnostics[index];
            if (!isWanted(diagnostic))
                continue;
            const Remark remark{shortForm(diagnostic, rehearsal_), toneOf(diagnostic)};
            problems_.push_back({.remark = remark, .diagnostic = index});
            return;
        }
    }

    const Rehearsal& rehearsal_;
    std::vector<WorstProblem> problems_;
};

} // namespace

std::vector<WorstProblem> rankProblems(const Rehearsal& rehearsal) {
    ProblemList problems(rehearsal);
    problems.addLeadingError();
    problems.addFirstWith(Code::DroppedNotification);
    if (problems.isEmpty())
        problems.addFirstLoss();
    else
        problems.addFirstDestroyedData();
    problems.addFirstWith(Code::NameClash);
    if (problems.isEmpty())
        problems.addFirstWith(Code::Race);
    if (problems.isEmpty())
        problems.addFirstOtherThan(Code::IncompleteGraph);
    problems.addFirstWith(Code::IncompleteGraph);
    return problems.take();
}

std::vector<WorstProblem> listLosses(const Rehearsal& rehearsal) {
    std::vector<WorstProblem> losses;
    for (const ResourceId id : rehearsal.plan.dataLoss()) {
        const Remark remark{"Data loss: " + rehearsal.model().nameOf(id), Tone::Bad};
        losses.push_back({.remark = remark, .losesData = id});
    }
    for (const Capacity& pool : rehearsal.pools) {
        if (!pool.losesCapacity())
            continue;
        Remark remark = describeLoss(pool);
        remark.text = fmt::format("{}: {}", pool.name, remark.text);
        losses.push_back({.remark = remark, .pool = pool.name});
    }
    return losses;
}

std::vector<std::size_t> byUrgency(const Diagnostics& diagnostics) {
    std::vector<std::size_t> order(diagnostics.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        return std::pair(diagnostics[index].severity, diagnostics[index].code != Code::Syntax);
    });
    return order;
}

} // namespace rehearse
