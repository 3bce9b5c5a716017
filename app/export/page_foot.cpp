#include "app/export/page_foot.h"

#include "app/export/page_body.h"
#include "app/paint/timeline_painter.h"
#include "engine/report/step_sentence.h"

namespace rehearse {

namespace {

constexpr double footPadding = 10;
constexpr double roomBetweenLines = 6;

QString titleOfScenarioPlayed(const Scene& scene) {
    const Comparison* comparison = scene.comparison();
    if (!comparison)
        return {};
    for (const Scenario& scenario : comparison->scenarios)
        if (playsAs(scene.rehearsal(), scene.presentation->applyOptions, comparison->choice, scenario))
            return shown(scenario.title);
    return {};
}

} // namespace

PageFoot::PageFoot(const Scene& scene, const Page& page, double width) : scene_(scene), width_(width) {
    const bool isOnASlide = page.shape == Page::Shape::Slide;
    const bool hasTime = page.subject != Subject::Sweep && page.subject != Subject::Script;
    const bool isPlayed = hasTime && (scene.seconds || page.isFrame) && !scene.rehearsal().trace.runs.empty();
    // A film of the scenarios plays them all, and a sentence tells of one.
    if (isPlayed && !(page.isFilm && page.subject == Subject::Capacity))
        sentenceLines_ = 2;
    if (isOnASlide)
        sentenceSize_ = 17;
    if (page.subject == Subject::Capacity)
        scenario_ = titleOfScenarioPlayed(scene);
    if (page.subject != Subject::Graph)
        return;

    legend_.emplace(scene, Legend::Explains{.glyphs = !isOnASlide || !isPlayed, .states = isPlayed},
                    width - 2 * pageMargin);
    const Capacity* pool = scene.rehearsal().findPool(scene.pool);
    if ((isOnASlide || page.isFilm) && pool && pool->isAtStake())
        pool_ = pool;
}

double PageFoot::sentenceHeight() const {
    return sentenceLines_ * (sentenceSize_ + roomBetweenLines);
}

double PageFoot::height() const {
    const double poolHeight = pool_ ? TimelinePainter::heightOfPools(scene_, 1) : 0;
    const double legendHeight = legend_ ? legend_->size().height() : 0;
    const double textHeight = sentenceHeight() + legendHeight;
    return poolHeight + (textHeight > 0 ? textHeight + 2 * footPadding : 0);
}

void PageFoot::paintSentence(Surface& surface, double top) const {
    constexpr double widthOfLetterPerSize = 0.56;
    constexpr double roomForTitle = 160;
    constexpr std::size_t mostOperationsFollowed = 60;
    auto room =
        static_cast<std::size_t>(sentenceLines_ * (width_ - roomForTitle) / (sentenceSize_ * widthOfLetterPerSize));
    // Names that change with every frame cannot be read, so between its steps a large apply gets the shortest form.
    if (scene_.position && scene_.rehearsal().operations.count() > mostOperationsFollowed)
        room = 0;
    const StepSentence sentence =
        describeStepWithin(room, scene_.rehearsal(), scene_.presentation->pace, scene_.seconds);
    QRectF line(pageMargin, top, width_ - 2 * pageMargin, sentenceSize_ + roomBetweenLines);
    const TextStyle titleStyle{.size = sentenceSize_, .colour = scene_.theme->accent, .bold = true};
    const double titleWidth = std::max(surface.label(line, shown(sentence.title), titleStyle),
                                       surface.label(line.translated(0, line.height()), scenario_,
                                                     {.size = sentenceSize_ - 3, .colour = scene_.theme->accent}));
    line.setLeft(line.left() + titleWidth + 16);

    const TextStyle style{sentenceSize_, scene_.theme->text};
    for (const QString& text : wrapped(shown(sentence.text()), style, line.width(), sentenceLines_)) {
        surface.label(line, text, style);
        line.translate(0, line.height());
    }
}

void PageFoot::paint(Surface& surface, double top) const {
    if (pool_) {
        const double ruler = TimelinePainter::rulerHeight;
        const QRectF area(pageMargin - 14, top - ruler, width_ - pageMargin,
                          ruler + TimelinePainter::heightOfPools(scene_, 1));
        TimelinePainter(scene_, area, {pool_}).paintPools(surface);
        top += TimelinePainter::heightOfPools(scene_, 1);
    }
    if (sentenceLines_ == 0 && !legend_)
        return;
    surface.line({{0, top}, {width_, top}}, {scene_.theme->border});
    if (sentenceLines_ > 0)
        paintSentence(surface, top + footPadding - 2);
    if (legend_)
        legend_->paint(surface, {pageMargin, top + footPadding + sentenceHeight()});
}

} // namespace rehearse
