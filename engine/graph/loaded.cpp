#include "engine/graph/loaded.h"

#include "engine/base/limits.h"
#include "engine/graph/destroy_order.h"
#include "engine/graph/pools.h"

#include "engine/graph/value_cycles.h"
#include <set>
#include <tuple>

namespace rehearse {
namespace {

/// Where an expression has an error, it is no news that the count which it gives is unknown.
void dropFollowOnWarnings(Diagnostics& diagnostics) {
    std::set<SourceRange> faulty;
    for (const Diagnostic& diagnostic : diagnostics)
        if (diagnostic.severity == Severity::Error && diagnostic.where)
            faulty.insert(*diagnostic.where);
    std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
        return diagnostic.code == Code::UnknownCount && faulty.contains(*diagnostic.where);
    });
}

/// Errors first, then by stage and place.
bool isReportedBefore(const Diagnostic& a, const Diagnostic& b) {
    return std::tie(a.severity, a.stage, a.where) < std::tie(b.severity, b.stage, b.where);
}

bool saysTheSame(const Diagnostic& a, const Diagnostic& b) {
    return a.where == b.where && a.message == b.message;
}

void tidy(Diagnostics& diagnostics) {
    dropFollowOnWarnings(diagnostics);
    std::ranges::stable_sort(diagnostics, isReportedBefore);
    // An overlay is read with both sides of a change, but reported once.
    const auto repeats = std::unique(diagnostics.begin(), diagnostics.end(), saysTheSame);
    diagnostics.erase(repeats, diagnostics.end());
}

bool blockHolds(const Resource& resource, FileId file, std::uint32_t offset) {
    if (!resource.where || resource.where->file != file)
        return false;
    return resource.where->begin <= offset && offset <= resource.blockEnd;
}

} // namespace

std::shared_ptr<const Loaded> check(Loaded unchecked) {
    auto loaded = std::make_shared<Loaded>(std::move(unchecked));
    Model& model = loaded->model;
    Diagnostics& diagnostics = loaded->diagnostics;
    if (model.resources.size() > limits::resources) {
        diagnostics = {makeError(Stage::Parse, Code::Limit, "the input has more than the limit of 1,000,000 resources",
                                 "Open a part of it at a time.")};
        model = {};
    }
    if (model.traits.canBeEvaluated)
        liftValueCycles(model);
    loaded->graph = analyse(model, diagnostics);
    if (isWhole(diagnostics)) {
        resolvePools(model, diagnostics);
        loaded->requirements = checkRequirements(model, loaded->graph, diagnostics);
        checkDestroyOrder(model, loaded->graph, diagnostics);
    }
    tidy(diagnostics);
    return loaded;
}

ResourceId resourceAt(const Model& model, FileId file, std::uint32_t offset) {
    for (const ResourceId id : model.resources.ids())
        if (blockHolds(model.resources[id], file, offset))
            return id;
    return none;
}

ResourceId resourceAtFault(const Loaded& loaded, const Diagnostic& diagnostic) {
    const std::vector<ResourceId> named = loaded.graph.book.findAll(diagnostic.address);
    if (!named.empty())
        return named[0];
    if (diagnostic.where)
        return resourceAt(loaded.model, diagnostic.where->file, diagnostic.where->begin);
    return none;
}

} // namespace rehearse
