#include "app/review/safe_way.h"

#include "app/commands/remedy_card.h"
#include "app/widgets/lists.h"
#include "app/widgets/widgets.h"
#include "engine/base/text.h"
#include "engine/report/remedy_wording.h"

#include <QScrollBar>

namespace rehearse {

SafeWay::SafeWay(Document& document)
    : document_(document), layout_(makeLayout<QVBoxLayout>(new QWidget, {10, 10, 10, 12}, 8)) {
    setObjectName("safeWay");
    setAccessibleName(tr("The safe way"));
    layout_->parentWidget()->setObjectName("reviewEntries");
    setWidget(layout_->parentWidget());
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&document, &Document::opened, this, [this] { verticalScrollBar()->setValue(0); });
    for (const auto signal : {&Document::presented, &Document::appearanceChanged})
        connect(&document, signal, this, &SafeWay::rebuild);
}

void SafeWay::showEvent(QShowEvent*) {
    rebuild();
}

void SafeWay::rebuild() {
    if (!document_.isOpen() || !isVisible())
        return;
    const Presentation& presentation = *document_.scene().presentation;
    const bool awaitsTheSame = !presentation.hasAlternatives && listedInput_.lock() == presentation.study->input;
    if (awaitsTheSame || listed_.lock() == presentation.alternatives)
        return;
    listedInput_ = presentation.study->input;
    listed_ = presentation.alternatives;

    const int scrolled = verticalScrollBar()->value();
    clearLayout(layout_);
    if (presentation.hasAlternatives)
        addRemedies();
    else
        layout_->addWidget(makeParagraph(tr("Rehearsing other ways…"), "muted"));
    layout_->addStretch();
    QTimer::singleShot(0, this, [this, scrolled] { verticalScrollBar()->setValue(scrolled); });
}

void SafeWay::addRemedies() {
    constexpr std::size_t mostCards = 20;
    const Loaded& input = *document_.scene().presentation->study->input;
    const Remedies& remedies = document_.scene().presentation->alternatives->remedies;
    const Remark outlook = describeOutlook(input, remedies);
    layout_->addWidget(makeParagraph(shown(outlook.text), "strong", outlook.tone));
    if (std::ranges::count_if(remedies.list, &Remedy::isRecommended) > 1)
        layout_->addWidget(makeButtonsForAllRemedies(document_));
    for (const Remedy& remedy : firstFew(remedies.list, mostCards))
        layout_->addWidget(makeRemedyCard(document_, remedy));
    if (remedies.list.size() > mostCards)
        layout_->addWidget(
            makeLabel(tr("and %1 more").arg(shown(groupedDigits(remedies.list.size() - mostCards))), "small"));
    if (remedies.recommendsAny())
        layout_->addWidget(makeParagraph(shown(describeNextStep(input.model.traits)), "small"));
}

} // namespace rehearse
