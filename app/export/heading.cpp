#include "app/export/heading.h"

#include "app/export/exporter.h"
#include "engine/base/text.h"
#include "engine/report/review_wording.h"
#include "engine/view/filter.h"

#include "engine/study/what_ifs.h"
#include <QCoreApplication>
#include <fmt/format.h>

namespace rehearse {
namespace {

class HeadingWriter {
    Q_DECLARE_TR_FUNCTIONS(Picture)

public:
    HeadingWriter(const Scene& scene, const Page& page)
        : scene_(scene), page_(page), theme_(*scene.theme), presentation_(*scene.presentation),
          headline_(presentation_.headline),
          followsTheView_(page.subject == Subject::Graph || page.subject == Subject::Timeline) {}

    std::vector<HeadingLine> write() {
        const bool isOnASlide = page_.shape == Page::Shape::Slide;
        if (page_.title && page_.title->isEmpty()) {
            addSettings(/*withOptions=*/true);
            return std::move(lines_);
        }

        addBold(titleOf(scene_, page_), theme_.text, isOnASlide ? 22 : 18);
        if (followsTheView_ && !page_.isFilm)
            addFilter();
        if (followsTheView_)
            addVerdict();
        if (presentation_.before)
            addWhatIf(*presentation_.before);
        else if (followsTheView_ && page_.isFilm)
            addOutcomeInBrief();
        else if (followsTheView_ || !isOnASlide)
            addOutcome();
        addSettings(!presentation_.before);
        if (!isOnASlide || !followsTheView_)
            addReplacements();
        if (isOnASlide) {
            addHole();
            return std::move(lines_);
        }

        for (const WorstProblem& problem : headline_.problems)
            addProblem(problem);
        if (!headline_.assumptions.empty())
            addMuted(join(headline_.assumptions, " "), 11);
        return std::move(lines_);
    }

private:
    static constexpr int normalSize = 13;

    void addBold(const QString& text, const QColor& colour, int size = normalSize) {
        lines_.push_back({text, {.size = size, .colour = colour, .bold = true}});
    }

    void addMuted(const std::string& text, int size = normalSize) {
        lines_.push_back({shown(text), {size, theme_.muted}});
    }

    QString describe(const ApplyOptions& options) const {
        return shown(describeOptions(options, scene_.rehearsal().model().traits));
    }

    void addSettings(bool withOptions) {
        const ApplyOptions options = withOptions ? presentation_.applyOptions : ApplyOptions();
        const std::string settings = describeSettings(page_, options, scene_.rehearsal().model().traits);
        if (!settings.empty())
            addBold(tr("With: %1").arg(shown(settings)), theme_.accent);
    }

    void addFilter() {
        const std::string filter = describeFilter(scene_.view(), presentation_.viewOptions);
        if (!filter.empty())
            addBold(tr("Shown: %1. The figures are those of the whole apply.").arg(shown(filter)), theme_.accent);
    }

    void addVerdict() {
        constexpr std::size_t mostGroups = 3;
        const Review& review = scene_.review();
        if (headline_.verdict.text.empty() || review.obstacle == Obstacle::NoChange)
            return;
        std::vector<std::string> worst;
        for (const FindingGroup group : review.groups) {
            const std::span<const Finding> alike = review.findingsOf(group);
            worst.push_back(titleOf(scene_.rehearsal().model(), alike));
            const bool isOfAnotherKind = alike[0].kind != review.findings[0].kind;
            if (isOfAnotherKind || alike[0].kind > FindingKind::Outage)
                worst.back() += fmt::format(" ({})", titleOf(alike[0].kind));
        }
        std::string text = headline_.verdict.text;
        if (page_.shape == Page::Shape::Slide && worst.size() > 1) // It has one line, which two names would overrun.
            text += fmt::format(": {} and {} more", worst[0], worst.size() - 1);
        else if (!worst.empty())
            text += ": " + listed(worst, mostGroups);
        addBold(shown(text), theme_.of(headline_.verdict.tone), 15);
    }

    void addWhatIf(const Headline& before) {
        const QString optionsBefore = describe(presentation_.study->optionsBefore);
        const QString label = optionsBefore.isEmpty() ? tr("As written") : tr("Before (%1)").arg(optionsBefore);
        addBold(label + ": " + shown(before.outcome()), theme_.of(before.downtime.tone));

        Tone tone = headline_.downtime.tone;
        if (hasErrors(scene_.rehearsal().diagnostics))
            tone = Tone::Bad;
        const QString question = describe(presentation_.applyOptions);
        addBold(tr("What if %1  →  %2").arg(question, shown(headline_.outcome())), theme_.of(tone));
    }

    void addOutcome() {
        // What goes down is what a reader must not miss.
        const Rehearsal& rehearsal = scene_.rehearsal();
        const bool losesCapacity = !rehearsal.pools.empty() && rehearsal.pools[0].losesCapacity();
        if (losesCapacity && headline_.downtime.tone >= Tone::Caution && page_.shape != Page::Shape::Slide) {
            // The list has the losses of data first, and then the pools.
            const std::size_t firstPool = rehearsal.plan.dataLoss().size();
            const std::string worst = listLosses(rehearsal).at(firstPool).remark.text;
            addBold(shown(worst), theme_.of(headline_.downtime.tone));
        }
        addMuted(headline_.facts());
    }

    /// In a film, each line of the heading is taken from the graph.
    void addOutcomeInBrief() {
        std::string text = headline_.outcome() + ".";
        if (const std::string filter = describeFilter(scene_.view(), presentation_.viewOptions); !filter.empty())
            text += fmt::format(" Shown: {}.", filter);
        addMuted(text);
    }

    void addReplacements() {
        const std::string why = describeReplacements(scene_.rehearsalBefore());
        if (!why.empty())
            addMuted(why);
    }

    /// A slide has no room for warnings, but this one qualifies the order that it shows.
    void addHole() {
        if (std::ranges::any_of(scene_.rehearsal().diagnostics, tellsOfAHole))
            lines_.push_back({tr("Links may be missing, so the real order may be longer."), {12, theme_.caution}});
    }

    void addProblem(const WorstProblem& problem) {
        const bool isOfPool = !problem.pool.empty();
        if (isOfPool && !presentation_.before)
            return; // The outcome has told of it.
        QString text = shown(problem.remark.text);
        if (problem.diagnostic)
            text = shown(scene_.rehearsal().diagnostics[*problem.diagnostic].message);
        const bool opensWithAddress = isOfPool || text.section(' ', 0, 0).contains('.');
        if (!opensWithAddress)
            text = text.left(1).toUpper() + text.mid(1);
        const bool losesData = problem.losesData != none;
        lines_.push_back({text, {.size = normalSize, .colour = theme_.of(problem.remark.tone), .bold = losesData}});
    }

    const Scene& scene_;
    const Page& page_;
    const Theme& theme_;
    const Presentation& presentation_;
    const Headline& headline_;
    /// The scenarios are the same whatever the moment and the filter.
    bool followsTheView_;
    std::vector<HeadingLine> lines_;
};

} // namespace

std::vector<HeadingLine> headingOf(const Scene& scene, const Page& page) {
    return HeadingWriter(scene, page).write();
}

QString titleOf(const Scene& scene, const Page& page) {
    if (page.title && !page.title->isEmpty())
        return *page.title;
    return page.name + "  ·  " + shown(scene.presentation->headline.changes);
}

} // namespace rehearse
