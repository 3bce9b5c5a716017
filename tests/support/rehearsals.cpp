#include "tests/support/rehearsals.h"

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/report/headline.h"
#include "tests/support/call.h"

#include <algorithm>
#include <fmt/format.h>
#include <stdexcept>

namespace rehearse::test {
namespace {

QString joined(const std::vector<std::string>& parts, std::string_view separator) {
    return QString::fromStdString(join(parts, separator));
}

OperationId operationNamed(const Rehearsal& rehearsal, const std::string& id) {
    const auto found = std::ranges::find(rehearsal.operations.list, id, &Operation::id);
    if (found == rehearsal.operations.list.end())
        throw std::invalid_argument("no operation " + id);
    return static_cast<OperationId>(found - rehearsal.operations.list.begin());
}

} // namespace

std::vector<std::string> wordsOf(const std::string& arguments) {
    std::vector<std::string> words;
    for (const std::string_view word : split(arguments, contains(arguments, ";") ? ';' : ' '))
        if (!word.empty())
            words.push_back(word.starts_with("./") ? fixture(std::string(word.substr(2))) : std::string(word));
    return words;
}

std::string fixture(const std::string& name) {
    return PROJECT_FOLDER "/tests/fixtures/" + name;
}

std::string example(const std::string& name) {
    return PROJECT_FOLDER "/resources/examples/" + name;
}

std::string textOf(const std::string& path) {
    Diagnostics ignored;
    return readFile(path, ignored).value();
}

Request requestFor(const std::string& record, const std::string& from) {
    return {.inputs = {"new.infra"},
            .from = from.empty() ? "" : "old.infra",
            .buffers = {{"new.infra", record}, {"old.infra", from}}};
}

Rehearsal rehearse(const std::string& record, const std::string& from, const std::string& arguments) {
    Call call = callOf(wordsOf((contains(arguments, ";") ? "new.infra;" : "new.infra ") + arguments));
    const Request files = requestFor(record, from);
    call.request.buffers = files.buffers;
    call.request.from = from.empty() ? call.request.from : files.from;
    return simulate(load(call.request), call.apply);
}

Rehearsal rehearseFiles(const std::string& arguments) {
    const Call call = callOf(wordsOf(arguments));
    return simulate(load(call.request), call.apply);
}

std::set<std::string> orderOf(const Rehearsal& rehearsal) {
    std::set<std::string> pairs;
    for (const OperationId id : rehearsal.operations.list.ids()) {
        const std::vector<bool> before = reachedFrom(rehearsal.operations.order, std::vector<NodeId>{id});
        for (const OperationId other : rehearsal.operations.list.ids())
            if (before[other])
                pairs.insert(rehearsal.operations.list[other].id + " < " + rehearsal.operations.list[id].id);
    }
    return pairs;
}

QString edgesOf(const Rehearsal& rehearsal) {
    std::vector<std::string> edges;
    for (const ResourceId id : rehearsal.model().resources.ids())
        for (const Neighbour need : rehearsal.graph().edges.needsOf(id))
            edges.push_back(fmt::format("{} > {} {}", rehearsal.model().nameOf(id), rehearsal.model().nameOf(need.node),
                                        describeKinds(need.kinds)));
    std::ranges::sort(edges);
    return joined(edges, "; ");
}

QString roundsOf(const Rehearsal& rehearsal) {
    std::vector<std::string> rounds;
    for (const std::vector<ResourceId>& round : rehearsal.graph().rounds) {
        std::vector<std::string> names;
        for (const ResourceId id : round)
            names.push_back(rehearsal.model().nameOf(id));
        std::ranges::sort(names);
        rounds.push_back(join(names, " "));
    }
    return joined(rounds, " | ");
}

QString problemsOf(const Rehearsal& rehearsal) {
    std::vector<std::string> problems;
    for (const Diagnostic& diagnostic : rehearsal.diagnostics) {
        const std::optional<Place> place =
            diagnostic.where ? std::optional(rehearsal.loaded->sources.locate(*diagnostic.where)) : std::nullopt;
        problems.push_back(std::string(nameOf(diagnostic.code)) +
                           (place ? fmt::format(" {}:{}", place->line, place->column) : ""));
    }
    return joined(problems, "; ");
}

QString changesOf(const Rehearsal& rehearsal) {
    std::vector<std::string> changes;
    for (const ResourceId id : rehearsal.plan.changes.ids()) {
        const Change& change = rehearsal.plan.changes[id];
        std::vector<std::string> fields;
        for (const FieldChange& field : change.fields)
            if (change.action == Action::Update || change.action == Action::Replace)
                fields.push_back(field.name + (field.forcesReplacement() ? "!" : ""));
        if (change.isItem())
            changes.push_back(fmt::format("{} {}{}", change.glyph(), rehearsal.model().nameOf(id),
                                          fields.empty() ? "" : " (" + join(fields, " ") + ")"));
    }
    return joined(changes, "; ");
}

QString runOf(const Rehearsal& rehearsal) {
    std::vector<std::string> rounds(rehearsal.trace.roundEnds.size());
    for (const OperationId id : rehearsal.trace.runs.ids())
        if (const Run& run = rehearsal.trace.runs[id]; run.ran()) {
            std::string& round = rounds[static_cast<std::size_t>(run.round)];
            round += (round.empty() ? "" : ", ") + rehearsal.operations.list[id].id;
        }
    return joined(rounds, " | ");
}

QString operationsThatAre(Outcome outcome, const Rehearsal& rehearsal) {
    std::vector<std::string> ids;
    for (const OperationId id : rehearsal.trace.runs.ids())
        if (rehearsal.trace.runs[id].outcome == outcome)
            ids.push_back(rehearsal.operations.list[id].id);
    std::ranges::sort(ids);
    return joined(ids, ", ");
}

QString capacityOf(const Rehearsal& rehearsal, const std::string& name) {
    const Capacity* pool = rehearsal.findPool(name);
    return !pool ? "no such pool"
                 : QString::fromStdString(fmt::format("{} s: full {}, zero {}, degraded {}, standing {}, end {}",
                                                      rehearsal.trace.seconds, pool->full, pool->secondsZero,
                                                      pool->secondsDegraded, pool->mostStanding, pool->servingAtEnd));
}

bool precedes(const Rehearsal& rehearsal, const std::string& first, const std::string& second) {
    const NodeId later = operationNamed(rehearsal, second);
    return reachedFrom(rehearsal.operations.order, {&later, 1})[operationNamed(rehearsal, first)];
}

} // namespace rehearse::test
