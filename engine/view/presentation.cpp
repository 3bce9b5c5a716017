#include "engine/view/presentation.h"

#include "engine/base/containers.h"
#include "engine/rehearsal/what_ifs.h"

namespace rehearse {

std::shared_ptr<const Presentation> present(const std::shared_ptr<const Loaded>& loaded, const ApplyOptions& options,
                                            const ViewOptions& viewOptions, const Presentation* previous,
                                            const KeepGoing& keepGoing) {
    auto shown = std::make_shared<Presentation>();
    const Rehearsal& rehearsal = shown->rehearsal = simulate(loaded, options);
    shown->headline = headlineOf(rehearsal);
    if (asksWhatIf(options)) {
        shown->asWritten = simulate(loaded, withoutWhatIfs(options));
        shown->before = headlineOf(*shown->asWritten);
    }
    for (const Question& question : listQuestions(options))
        shown->whatIfs += (shown->whatIfs.empty() ? "" : "; ") + question.text;
    if (keepGoing && !keepGoing(0))
        return nullptr;
    if (!loaded->log && !rehearsal.plan.rejected && rehearsal.plan.destroysAnything())
        shown->scenarios = compareLifecycles(loaded, options);
    if (!loaded->model.traits.isOnlyALog)
        shown->sweep = sweepParallelism(rehearsal);
    if (loaded->script && rehearsal.isPlanned()) {
        shown->script = runScript(rehearsal, options);
        shown->items = countItems(rehearsal);
    }
    shown->pools = poolsAtStake(rehearsal, shown->scenarios);
    for (const Capacity& pool : rehearsal.pools)
        if (pool.kind < Pool::Kind::Block && pool.timeline.size() > 1 && !has(shown->pools, pool.name))
            shown->pools.push_back(pool.name);

    for (std::size_t index = 0; index < rehearsal.pools.size(); ++index)
        if (const Capacity& pool = rehearsal.pools[index];
            pool.kind < Pool::Kind::Block && pool.full > 0 && pool.timeline.size() + (pool.losesCapacity() ? 1 : 0) > 1)
            shown->poolShownOn.emplace(representativeOf(rehearsal, pool), index);

    shown->view = makeView(rehearsal, viewOptions);
    if (previous && previous->view.hasShapeOf(shown->view))
        shown->layout = previous->layout;
    else if (std::optional<Layout> layout = layOut(shown->view, keepGoing))
        shown->layout = std::make_shared<const Layout>(std::move(*layout));
    else
        return nullptr;
    shown->columnTitles = columnTitles(rehearsal, shown->view);
    shown->rows = timelineRows(rehearsal);
    shown->isCritical.resize(rehearsal.operations.count());
    for (const OperationId id : rehearsal.trace.criticalPath)
        shown->isCritical[id] = true;
    shown->pace = Pace(rehearsal.trace);
    return shown;
}

} // namespace rehearse
