#include "engine/share/page_parts.h"

#include "engine/base/text.h"
#include "engine/share/html.h"
#include "engine/view/short_names.h"

#include <fmt/format.h>

// The timeline is HTML in per cent of its width, and no picture, so that its text keeps its size on a phone.

namespace rehearse {
namespace {

class TimelineWriter {
public:
    explicit TimelineWriter(const Presentation& presentation)
        : presentation_(presentation), rehearsal_(presentation.rehearsal()), length_(lengthOfAxis(presentation)) {}

    std::string ruler() const {
        constexpr double width = 500;
        constexpr double spacing = 90;
        TimeAxis axis{0, length_};
        axis.width = width;
        std::string ticks;
        for (const double tick : axis.ticks(spacing))
            if (percentOf(tick) < 90)
                ticks += fmt::format("<span class=\"tick\" style=\"left:{:.2f}%\">{}</span>", percentOf(tick),
                                     formatDuration(tick));
        return rowOf("ruler", {}, ticks);
    }

    std::string chartOf(const Capacity& pool) const {
        const Remark loss = pool.full > 0 ? describeLoss(pool) : Remark{};
        std::string label = html::element("b", "plain", shortNameOfPool(rehearsal_, pool));
        label += html::element("span", html::classOf(loss.tone), loss.text) + "<output class=\"serving\"></output>";

        const int top = std::max({pool.mostStanding, pool.full, 1});
        std::string shapes;
        for (const Capacity::Loss& time : pool.losses)
            shapes +=
                fmt::format(R"(<path class="{}" d="M{:.2f} 0V{}H{:.2f}V0z"/>)", time.least == 0 ? "down" : "reduced",
                            percentOf(time.from), -pool.full, percentOf(time.to));
        const std::string serving = stairsOf(pool, &Capacity::Point::serving);
        shapes += fmt::format(R"(<path class="served" d="{}V0H0z"/>)", serving);
        shapes += fmt::format(R"(<path class="standing" d="{}"/>)", stairsOf(pool, &Capacity::Point::standing));
        shapes += fmt::format(R"(<path class="line" d="{}"/>)", serving);
        const std::string chart =
            fmt::format(R"(<svg viewBox="0 {} 100 {}" preserveAspectRatio="none">{}</svg>)", -top, top, shapes);
        return rowOf("pool", label, chart);
    }

    std::string barsOf(const TimelineRow& row) const {
        constexpr std::size_t mostBars = 50;
        std::string bars;
        for (std::size_t index = 0; index < std::min(row.operations.size(), mostBars); ++index)
            bars += barOf(row.operations[index], spanOf(rehearsal_.trace, row, index));
        if (bars.empty())
            bars = html::element("span", "caution", "skipped");
        const std::string label = fmt::format(R"(<button data-about="{0}" title="{1}">{1}</button>)",
                                              std::size_t(row.resource), html::text(row.label));
        return rowOf("bars", label, bars);
    }

private:
    double percentOf(double seconds) const { return std::min(100 * seconds / length_, 100.0); }

    static std::string rowOf(std::string_view kind, const std::string& label, const std::string& track) {
        return fmt::format("<div class=\"row {}\"><div class=\"label\">{}</div><div class=\"track\">{}</div></div>\n",
                           kind, label, track);
    }

    /// Upwards from 0, which in SVG is negative.
    std::string stairsOf(const Capacity& pool, int Capacity::Point::*count) const {
        std::string path = fmt::format("M0 {}", -(pool.timeline.front().*count));
        for (const Capacity::Point& point : pool.timeline)
            path += fmt::format("H{:.2f}V{}", percentOf(point.at), -(point.*count));
        return path + "H100";
    }

    std::string barOf(OperationId id, const Run& run) const {
        if (!run.ran())
            return {};
        const std::string verb(nameOf(rehearsal_.operations.list[id].verb));
        std::string classes = verb;
        std::string words = verb;
        if (run.outcome != Outcome::Applied)
            words += fmt::format(" {}", nameOf(run.outcome));
        if (run.outcome == Outcome::Failed)
            classes = "failed";
        if (presentation_.isCritical[id])
            classes += " critical";
        std::string bar = spanOfTime(classes, words, run.start, run.end);
        if (run.outcome == Outcome::RolledBack)
            bar += spanOfTime("remove", "undo " + verb, run.undoStart, run.undoEnd);
        return bar;
    }

    std::string spanOfTime(const std::string& classes, const std::string& words, double start, double end) const {
        return fmt::format(
            R"(<span class="bar {0}" style="left:{1:.2f}%;width:{2:.2f}%" title="{3}, {4}"><i>{3} {4}</i></span>)",
            classes, percentOf(start), percentOf(end) - percentOf(start), words, formatDuration(end - start));
    }

    const Presentation& presentation_;
    const Rehearsal& rehearsal_;
    double length_;
};

} // namespace

std::vector<const Capacity*> poolsOfPage(const Presentation& presentation, const std::string& chosen) {
    constexpr std::size_t most = 3;
    const Rehearsal& rehearsal = presentation.rehearsal();
    const Capacity* first = rehearsal.findPool(chosen.empty() ? firstPoolToChart(presentation) : chosen);
    if (!first || first->timeline.empty())
        return {};
    std::vector<const Capacity*> pools{first};
    for (const Capacity& pool : rehearsal.pools) {
        const bool isNews = pool.losesCapacity() && !pool.isAssumed && pool.kind < Pool::Kind::Block;
        if (isNews && &pool != first && !pool.timeline.empty() && pools.size() < most)
            pools.push_back(&pool);
    }
    return pools;
}

double lengthOfAxis(const Presentation& presentation) {
    return std::max(presentation.pace.end() * 1.04, 1e-3);
}

std::string timelineOfPage(const Presentation& presentation, const std::vector<const Capacity*>& pools) {
    constexpr std::size_t mostRows = 300;
    if (presentation.rehearsal().trace.runs.empty())
        return {};
    const TimelineWriter writer(presentation);
    std::string text = "<div class=\"pinned\">\n" + writer.ruler();
    for (const Capacity* pool : pools)
        text += writer.chartOf(*pool);
    text += "</div>\n";

    const std::vector<TimelineRow>& rows = presentation.rows;
    for (const TimelineRow& row : std::span(rows).first(std::min(rows.size(), mostRows)))
        text += writer.barsOf(row);
    if (rows.size() > mostRows)
        text += html::element(
            "p", "muted",
            fmt::format("And {}. The search tells when each runs.", counted(rows.size() - mostRows, "later row")));
    return text;
}

} // namespace rehearse
