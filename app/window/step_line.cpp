#include "app/window/step_line.h"

#include "app/widgets/widgets.h"

#include <QBoxLayout>
#include <QLabel>

namespace rehearse {
namespace {

// Beyond this, putting a step into words takes a good part of a frame.
constexpr std::size_t mostOperationsToldAtOnce = 5000;

std::vector<StepSentence> wordingsOfStep(const Presentation& presentation, std::optional<double> seconds) {
    std::vector<StepSentence> wordings;
    for (const Naming naming : {Naming::Several, Naming::One, Naming::CountsOnly})
        wordings.push_back(describeStep(presentation.rehearsal(), presentation.pace, seconds, naming));
    return wordings;
}

} // namespace

StepLine::StepLine(Document& document) : document_(document), ended_(makeLine({}, "muted")), next_(makeLine({})) {
    setObjectName("stepLine");
    setAccessibleName(tr("What happens in this step"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = makeLayout<QHBoxLayout>(this, {14, 4, 14, 4}, 8);
    row->addWidget(ended_);
    row->addWidget(next_);
    row->addStretch();

    connect(&document, &Document::momentChanged, this, &StepLine::showMoment);
    connect(&document, &Document::presented, this, [this] {
        jobs_.cancel();
        phase_.reset();
        showMoment();
    });
}

void StepLine::showMoment() {
    const Scene& scene = document_.scene();
    if (!document_.isOpen() || isBusy())
        return;
    const std::size_t phase = scene.presentation->pace.phaseAt(scene.seconds.value_or(0));
    if (std::exchange(phase_, phase) == phase && scene.position)
        return;

    if (scene.rehearsal().operations.count() <= mostOperationsToldAtOnce) {
        showLongestThatFits(wordingsOfStep(*scene.presentation, scene.seconds));
        return;
    }
    jobs_.start([this, presentation = scene.presentation, seconds = scene.seconds](const JobRunner::Report&) {
        return [this, seconds, wordings = wordingsOfStep(*presentation, seconds)] {
            showLongestThatFits(wordings);
            if (document_.scene().seconds != seconds)
                showMoment();
        };
    });
}

/// Half a name says nothing, so it names fewer. What has ended gives way before what comes next.
void StepLine::showLongestThatFits(const Wordings& wordings) {
    if (!document_.isOpen())
        return;
    const int room = layout()->contentsRect().width() - 2 * layout()->spacing();
    StepSentence sentence = wordings.front();
    const auto fits = [&] { return next_->fontMetrics().horizontalAdvance(shown(sentence.text())) <= room; };
    for (const StepSentence& shorter : std::span(wordings).subspan(1)) {
        if (fits())
            break;
        sentence.ended = shorter.ended;
        if (!fits())
            sentence.next = shorter.next;
    }
    const bool hasSteps = !document_.scene().presentation->pace.steps().empty();
    ended_->setText(shown(sentence.ended));
    ended_->setVisible(!sentence.ended.empty());
    next_->setText(hasSteps ? shown(sentence.next) : tr("No operation runs."));
    for (QLabel* part : {ended_, next_})
        part->setToolTip(plainToolTip(shown(wordings.front().text())));
}

void StepLine::resizeEvent(QResizeEvent*) {
    jobs_.cancel();
    phase_.reset();
    showMoment();
}

} // namespace rehearse
