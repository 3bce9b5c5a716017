#include "app/window/side_tabs.h"

#include "app/outline/outline.h"
#include "app/review/review_list.h"

#include "app/document/examples.h"
#include "app/review/safe_way.h"
#include "app/source/source_panel.h"
#include <QTabBar>

namespace rehearse {

SideTabs::SideTabs(Document& document, const Actions& actions)
    : document_(document), review_(new ReviewList(document, actions)), safeWay_(new SafeWay(document)),
      outline_(new Outline(document)), source_(new SourcePanel(document)) {
    setObjectName("side");
    setAccessibleName(tr("Review, safe way, outline and source"));
    setAttribute(Qt::WA_StyledBackground);
    setMinimumWidth(260);
    addTab(review_, tr("Review"));
    addTab(safeWay_, tr("Safe way"));
    addTab(outline_, tr("Outline"));
    addTab(source_, tr("Source"));
    tabBar()->setUsesScrollButtons(false);
    tabBar()->setFocusPolicy(Qt::TabFocus);

    connect(&document, &Document::opened, this, [this] {
        const Review& review = document_.scene().review();
        const bool judgesAPlan =
            document_.scene().rehearsal().model().traits.hasProviderValues && review.obstacle == Obstacle::None;
        if (document_.request().inputs[0] == starterRecord())
            setCurrentWidget(source_);
        else if (judgesAPlan || !review.findings.empty())
            setCurrentWidget(review_);
        else
            setCurrentWidget(outline_);
    });
    connect(&document, &Document::presented, this, &SideTabs::showPresentation);
    connect(&document, &Document::remedyRehearsed, this, &SideTabs::showSafeWay);
}

void SideTabs::showPresentation() {
    if (!document_.isOpen())
        return;
    const std::size_t entries = document_.scene().review().groups.size() + document_.scene().presentation->gaps.size();
    setTabText(indexOf(review_), entries == 0 ? tr("Review") : tr("Review (%1)").arg(entries));
}

bool SideTabs::showsSource() const {
    return currentWidget() == source_;
}

int SideTabs::heightWanted(int width, int most) const {
    const int forTabs = tabBar()->sizeHint().height() + 3;
    return forTabs + review_->heightWanted(width, most - forTabs);
}

void SideTabs::showSource() {
    setCurrentWidget(source_);
    source_->setFocus();
}

bool SideTabs::showsSafeWay() const {
    return currentWidget() == safeWay_;
}

void SideTabs::showSafeWay() {
    setCurrentWidget(safeWay_);
}

void SideTabs::filterOutline() {
    setCurrentWidget(outline_);
    outline_->focusSearch();
}

void SideTabs::showWorstFinding() {
    setCurrentWidget(review_);
    review_->chooseFirst();
}

} // namespace rehearse
