#include "engine/trace/replay.h"

#include "engine/base/text.h"
#include "engine/trace/causes.h"
#include "engine/trace/summary.h"

#include <fmt/format.h>
#include <map>

namespace rehearse {
namespace {

using Entry = ApplyLog::Entry;
/// Null for an operation that the log does not have.
using EntryByOperation = IdVector<OperationId, const Entry*>;

/// How the entries of a log answer to the planned operations.
struct Matching {
    /// For the planned operations, and then for the repeats.
    EntryByOperation entryOf{};
    /// For the entries of known resources that no planned operation is left for.
    std::vector<Operation> repeats{};
    /// The ids of all entries that the plan lacks, but for reads.
    std::vector<std::string> unplanned{};
};

/// The old copy that an entry destroys, or null.
const OldCopy* oldCopyOf(const Entry& entry, const Change& change) {
    if (entry.verb != Verb::Destroy)
        return nullptr;
    for (const OldCopy& copy : change.deposed) {
        const bool hasItsId = !copy.objectId.empty() && copy.objectId == entry.objectId;
        if (copy.key == entry.deposedKey || hasItsId)
            return &copy;
    }
    return nullptr;
}

/// With no old copy, the object is the resource's current one.
bool actsOn(const Operation& operation, const OldCopy* copy) {
    if (!copy)
        return !operation.isOldCopy();
    return operation.id.ends_with(copy->key + ")");
}

/// The planned operation that an entry is of and that no earlier entry has taken; else `none`.
OperationId findPlanned(const Entry& entry, ResourceId resource, const Plan& plan, const Operations& operations,
                        const EntryByOperation& taken) {
    if (resource == none)
        return none;
    const OldCopy* copy = oldCopyOf(entry, plan.changes[resource]);
    OperationId ofAnotherObject = none;
    for (const OperationId id : operations.of(resource)) {
        const Operation& operation = operations.list[id];
        if (operation.verb != entry.verb || taken[id])
            continue;
        if (actsOn(operation, copy))
            return id;
        ofAnotherObject = id;
    }
    return ofAnotherObject;
}

/// "update vm.a", and from the second time on "update vm.a (2)".
std::string idOfRepeat(const std::string& id, int time) {
    if (time == 1)
        return id;
    return fmt::format("{} ({})", id, time);
}

Matching matchEntries(const ApplyLog& log, const Graph& graph, const Plan& plan, const Operations& operations) {
    Matching matching{.entryOf = EntryByOperation(operations.count())};
    std::map<std::string, int> timesSeen;
    for (const Entry& entry : log.entries) {
        const std::string id = fmt::format("{} {}", nameOf(entry.verb), entry.address);
        int& time = timesSeen[id];
        ++time;
        const ResourceId resource = graph.book.find(entry.address);
        const OperationId planned = findPlanned(entry, resource, plan, operations, matching.entryOf);
        if (planned != none) {
            matching.entryOf[planned] = &entry;
            continue;
        }
        if (resource != none) {
            matching.repeats.push_back({.id = idOfRepeat(id, time), .verb = entry.verb, .resource = resource});
            matching.entryOf.push_back(&entry);
        }
        if (entry.verb != Verb::Read)
            matching.unplanned.push_back(id);
    }
    return matching;
}

Outcome outcomeOf(ApplyLog::Ending ending) {
    switch (ending) {
    case ApplyLog::Ending::Completed:
        return Outcome::Applied;
    case ApplyLog::Ending::Failed:
        return Outcome::Failed;
    case ApplyLog::Ending::Open:
        break;
    }
    return Outcome::Unfinished;
}

Duration measuredDuration(const ApplyLog& log, const Entry& entry) {
    static const auto reconstructed = std::make_shared<const std::string>(
        "in whole seconds, with its start worked out from the order of the log's lines");
    Duration duration{.seconds = entry.end - entry.start, .basis = Duration::Basis::Measured};
    if (log.startsAreReconstructed)
        duration.detail = reconstructed;
    return duration;
}

/// An operation with no event was skipped if it comes after one that failed. Otherwise the log just does not tell.
Trace::Runs withCauses(const Operations& operations, Trace::Runs runs) {
    std::vector<OperationId> causeOf(operations.nodeCount, none);
    for (const NodeId node : operations.sorted) {
        OperationId& cause = causeOf[node];
        for (const NodeId need : operations.order.next(node))
            cause = earlierCause(runs, cause, causeOf[need]);
        if (!operations.isOperation(node))
            continue;

        const OperationId id(node);
        Run& run = runs[id];
        if (run.outcome == Outcome::Failed)
            run.cause = id;
        else if (!run.ran() && cause != none)
            run = skippedBecauseOf(runs, cause);
        // One that ran was not held up by what failed before it, and neither is what follows it.
        cause = run.cause;
    }
    return runs;
}

Diagnostic describeUnplanned(const std::vector<std::string>& ids) {
    constexpr std::size_t mostNamed = 2;
    return makeWarning(Stage::Apply, Code::LogMismatch,
                       "the log has operations that the plan lacks: " + listed(ids, mostNamed),
                       "It may be the log of another plan. Open it on its own to see all that it holds.");
}

/// An error's text is left in the log, since it may quote a value.
void reportErrors(const ApplyLog& log, const Model& model, const Operations& operations,
                  const EntryByOperation& entryOf, Diagnostics& diagnostics) {
    const std::string hint = "The log has the error, which --show-values prints.";
    for (const OperationId id : operations.list.ids()) {
        const Operation& operation = operations.list[id];
        if (entryOf[id] && entryOf[id]->ending == ApplyLog::Ending::Failed)
            diagnostics.push_back(makeError(Stage::Apply, Code::Failed, operation.id + " failed", hint,
                                            entryOf[id]->errorPlace, model.nameOf(operation.resource)));
    }
    if (!log.otherErrors.empty()) {
        const std::string errors = counted(log.otherErrors.size(), "error");
        diagnostics.push_back(makeError(Stage::Apply, Code::Failed,
                                        fmt::format("the log has {} that no operation is named for", errors), hint,
                                        log.otherErrors[0].place));
    }
}

} // namespace

Replay replay(const ApplyLog& log, const Model& model, const Graph& graph, const Plan& plan, Operations operations,
              Diagnostics& diagnostics) {
    const Matching matching = matchEntries(log, graph, plan, operations);
    if (model.traits.isAheadOfItsApply && !matching.unplanned.empty())
        diagnostics.push_back(describeUnplanned(matching.unplanned));
    operations.addRepeats(matching.repeats);

    Trace::Runs runs(operations.count(), Run{.outcome = Outcome::NotLogged});
    for (const OperationId id : runs.ids()) {
        const Entry* entry = matching.entryOf[id];
        if (!entry)
            continue;
        runs[id] = {.start = entry->start, .end = entry->end, .outcome = outcomeOf(entry->ending)};
        operations.list[id].duration = measuredDuration(log, *entry);
    }
    runs = withCauses(operations, std::move(runs));
    runs = withRoundsByLevel(operations, std::move(runs));
    Trace trace = summarise(operations, std::move(runs));
    reportErrors(log, model, operations, matching.entryOf, diagnostics);
    return {std::move(operations), std::move(trace)};
}

void quoteLoggedErrors(const ApplyLog& log, Diagnostics& diagnostics) {
    std::map<SourceRange, std::string_view> textAt;
    for (const Entry& entry : log.entries)
        if (entry.errorPlace)
            textAt[*entry.errorPlace] = entry.error;
    for (const ApplyLog::Error& error : log.otherErrors)
        textAt[error.place] = error.text;
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.code != Code::Failed || !diagnostic.where || !textAt.contains(*diagnostic.where))
            continue;
        diagnostic.hint.clear();
        for (const std::string_view line : split(textAt[*diagnostic.where], '\n'))
            if (!trimmed(line).empty())
                diagnostic.hint.append(diagnostic.hint.empty() ? "" : " · ").append(trimmed(line));
    }
}

} // namespace rehearse
