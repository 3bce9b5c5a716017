#include "app/window/step_line.h"

#include "app/widgets/widgets.h"

#include <QBoxLayout>
#include <QLabel>

namespace rehearse {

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
        phase_.reset();
        showMoment();
    });
}

void StepLine::showMoment() {
    const Scene& scene = document_.scene();
    if (!document_.isOpen())
        return;
    const Pace& pace = scene.presentation->pace;
    const std::size_t phase = pace.phaseAt(scene.seconds.value_or(0));
    if (std::exchange(phase_, phase) == phase && scene.position)
        return;

    const StepSentence whole = describeStep(scene.rehearsal(), pace, scene.seconds);
    const StepSentence sentence = shortenedToFit(whole);
    ended_->setText(shown(sentence.ended));
    ended_->setVisible(!sentence.ended.empty());
    next_->setText(pace.steps().empty() ? tr("No operation runs.") : shown(sentence.next));
    for (QLabel* part : {ended_, next_})
        part->setToolTip(plainToolTip(shown(whole.text())));
}

/// Half a name says nothing, so it names fewer. What has ended gives way before what comes next.
StepSentence StepLine::shortenedToFit(StepSentence sentence) const {
    const Scene& scene = document_.scene();
    const int room = layout()->contentsRect().width() - 2 * layout()->spacing();
    const auto fits = [&] { return next_->fontMetrics().horizontalAdvance(shown(sentence.text())) <= room; };
    for (const Naming naming : {Naming::One, Naming::CountsOnly}) {
        if (fits())
            break;
        const StepSentence shorter = describeStep(scene.rehearsal(), scene.presentation->pace, scene.seconds, naming);
        sentence.ended = shorter.ended;
        if (!fits())
            sentence.next = shorter.next;
    }
    return sentence;
}

void StepLine::resizeEvent(QResizeEvent*) {
    phase_.reset();
    showMoment();
}

} // namespace rehearse
