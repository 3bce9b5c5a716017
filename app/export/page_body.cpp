#include "app/export/page_body.h"

#include "app/paint/scenario_painter.h"
#include "app/paint/timeline_painter.h"

#include "engine/base/text.h"
#include "engine/study/what_ifs.h"
#include <cmath>

namespace rehearse {
namespace {

constexpr QSizeF scenarioPanel(310, 280);
constexpr double scenarioGap = 12;
constexpr double captionHeight = 36;
constexpr double keyHeight = 36;

struct PageTexts {
    Q_DECLARE_TR_FUNCTIONS(Picture)
};

/// The worst few, and the chosen one.
std::vector<const Capacity*> poolsUnderTimeline(const Scene& scene) {
    constexpr std::size_t most = 8;
    std::vector<const Capacity*> pools;
    for (const std::string& name : scene.presentation->pools) {
        if (pools.size() >= most && name != scene.pool)
            continue;
        const Capacity* pool = scene.rehearsal().findPool(name);
        if (pool)
            pools.push_back(pool);
    }
    return pools;
}

PageBody timelineBody(const Scene& scene, std::optional<QSizeF> room) {
    const auto paint = [scene](Surface& surface, const QRectF& area) {
        const TimelinePainter painter(scene, area.adjusted(pageMargin - 14, 4, 0, -4), poolsUnderTimeline(scene));
        painter.paintRows(surface);
        painter.paintFrame(surface);
    };
    const double rows = TimelinePainter::rowHeight * static_cast<double>(scene.presentation->rows.size());
    const double pools = TimelinePainter::heightOfPools(scene, poolsUnderTimeline(scene).size());
    return {{room ? room->width() : 1280, TimelinePainter::rulerHeight + rows + pools + 16}, paint};
}

PageBody sweepBody(const Scene& scene, const QString& caption) {
    const auto paint = [scene, caption](Surface& surface, const QRectF& area) {
        surface.text({pageMargin, 24}, caption, {13, scene.theme->muted});
        ScenarioPainter(scene).paintSweep(
            surface, area.adjusted(pageMargin + 0.5, captionHeight + 0.5, -pageMargin, -pageMargin));
    };
    return {{2 * scenarioPanel.width() + 2 * pageMargin, captionHeight + scenarioPanel.height() + pageMargin}, paint};
}

QString captionOfScenarios(const Scene& scene) {
    const Choice choice = scene.comparison()->choice;
    if (choice != Choice::Lifecycle)
        return PageTexts::tr("The same change, compared: %1").arg(shown(lowered(titleOf(choice))));
    if (scene.pool.empty())
        return PageTexts::tr("No pool is at stake.");
    return PageTexts::tr("How many members of %1 serve, four ways of applying the same change").arg(shown(scene.pool));
}

QString markOfScenario(const Scene& scene, std::size_t index) {
    const Comparison& comparison = *scene.comparison();
    if (comparison.scenarios.empty())
        return {};
    const Scenario& scenario = comparison.scenarios[index];
    const Study& study = *scene.presentation->study;
    const ApplyOptions& now = scene.presentation->applyOptions;
    const Traits& traits = scene.rehearsal().model().traits;

    if (playsAs(scene.rehearsal(), now, comparison.choice, scenario))
        return describeOptions(now, traits).empty() ? PageTexts::tr("as written") : PageTexts::tr("what if");
    if (study.before && playsAs(study.before->rehearsal, study.optionsBefore, comparison.choice, scenario))
        return describeOptions(study.optionsBefore, traits).empty() ? PageTexts::tr("as written")
                                                                    : PageTexts::tr("before");
    return {};
}

PageBody scenariosBody(const Scene& scene, const Page& page, std::optional<QSizeF> room) {
    const std::size_t count = ScenarioPainter(scene).count();
    const std::size_t columns = page.isGrid || room ? 2 : count;
    const std::size_t rows = count / columns;
    const auto across = static_cast<double>(columns);
    const auto down = static_cast<double>(rows);

    const auto paint = [=](Surface& surface, const QRectF& area) {
        const ScenarioPainter painter(scene);
        surface.text({pageMargin, 24}, captionOfScenarios(scene), {13, scene.theme->muted});
        const QRectF all = area.adjusted(pageMargin + 0.5, captionHeight + 0.5, -pageMargin, -keyHeight);
        const QSizeF pitch((all.width() + scenarioGap) / across, (all.height() + scenarioGap) / down);
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t row = index / columns;
            const QPointF corner(pitch.width() * static_cast<double>(index % columns),
                                 pitch.height() * static_cast<double>(row));
            const QRectF panel(all.topLeft() + corner, pitch - QSizeF(scenarioGap, scenarioGap));
            painter.paintScenario(surface, index, panel, markOfScenario(scene, index));
        }
        painter.paintKeyToScenarios(surface, {pageMargin, all.bottom() + keyHeight / 2});
    };

    const double panelWidth = count == 2 ? 460 : scenarioPanel.width();
    QSizeF size(2 * pageMargin + across * (panelWidth + scenarioGap) - scenarioGap,
                captionHeight + down * (scenarioPanel.height() + scenarioGap) - scenarioGap + keyHeight);
    if (count == 2)
        size.rheight() -= 60;
    if (room)
        size = {room->width(), std::min(size.height(), room->height())};
    return {size, paint};
}

} // namespace

double scaleToFit(QSizeF body, QSizeF room) {
    return std::min(room.width() / std::max(body.width(), 1.0), room.height() / std::max(body.height(), 1.0));
}

PageBody bodyOf(const Scene& scene, const Page& page, std::optional<QSizeF> room) {
    switch (page.subject) {
    case Subject::Graph:
        return graphBody(scene, page, room);
    case Subject::Timeline:
        return timelineBody(scene, room);
    case Subject::Sweep:
        return sweepBody(scene, PageTexts::tr("How long the apply takes, by how many operations run at a time"));
    case Subject::Script:
        return scriptBody(scene);
    case Subject::Capacity:
        break;
    }
    if (scene.comparison())
        return scenariosBody(scene, page, room);
    return sweepBody(scene, PageTexts::tr("Nothing is destroyed or replaced, so the lifecycle makes no difference."));
}

} // namespace rehearse
