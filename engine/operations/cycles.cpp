#include "engine/operations/cycles.h"

#include "engine/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace rehearse::building {
namespace {

/// From one operation of a cycle to the next, through any gates between them.
struct CycleStep {
    OperationId from = none;
    OperationId to = none;
    Rule rule = Rule::Link;
};

std::map<Arc, Rule> findRulesOnCycles(const Operations& operations, const Components& components) {
    std::map<Arc, Rule> rules;
    for (const Wait& wait : operations.waits)
        if (components.onCycle[wait.from] && components.onCycle[wait.to])
            rules.emplace(Arc{wait.from, wait.to}, wait.rule);
    return rules;
}

/// The cycle starts at an operation.
std::vector<CycleStep> stepsAround(const std::vector<NodeId>& cycle, const Operations& operations,
                                   const std::map<Arc, Rule>& rules) {
    std::vector<CycleStep> steps;
    CycleStep step{.from = OperationId(cycle[0])};
    for (std::size_t i = 0; i < cycle.size(); ++i) {
        const NodeId next = cycle[(i + 1) % cycle.size()];
        // Any other rule is more telling than a link.
        step.rule = std::max(step.rule, rules.at({cycle[i], next}));
        if (!operations.isOperation(next))
            continue;
        step.to = OperationId(next);
        steps.push_back(step);
        step = {.from = OperationId(next)};
    }
    return steps;
}

Diagnostic describeCycle(const Model& model, const Operations& operations, const std::vector<CycleStep>& steps) {
    const Operation& first = operations.list[steps[0].from];
    std::vector<std::string> path{first.id};
    std::vector<Note> notes;
    for (const CycleStep& step : steps) {
        const Operation& waiting = operations.list[step.from];
        const Operation& awaited = operations.list[step.to];
        path.push_back(awaited.id);
        notes.push_back({.text = fmt::format("{} waits for {}: {}", waiting.id, awaited.id, explain(step.rule)),
                         .where = model.resources[waiting.resource].where});
    }

    const Resource& resource = model.resources[first.resource];
    Diagnostic error =
        makeError(Stage::Plan, Code::Cycle, "these operations wait for each other in a cycle: " + join(path, " → "),
                  "Split the change in two applies, or give all of these the same create-first setting.",
                  resource.where, resource.address);
    error.notes = std::move(notes);
    error.operations.assign(path.begin(), path.end() - 1);
    return error;
}

} // namespace

void reportCycles(const Model& model, const Operations& operations, const Components& components,
                  Diagnostics& diagnostics) {
    std::vector<std::string_view> names;
    for (const Operation& operation : operations.list)
        names.push_back(operation.id);
    const std::map<Arc, Rule> rules = findRulesOnCycles(operations, components);
    for (const std::vector<NodeId>& cycle : findCycles(operations.order, components, names))
        diagnostics.push_back(describeCycle(model, operations, stepsAround(cycle, operations, rules)));

    // A cycle of gates alone has no operation to name.
    if (!hasErrors(diagnostics))
        diagnostics.push_back(makeError(Stage::Plan, Code::Cycle, "the recorded dependencies form a cycle",
                                        "Apply the change in smaller steps."));
}

} // namespace rehearse::building
