#include "app/window/panel_tabs.h"

#include "app/panels/plan_panel.h"
#include "app/panels/problems_panel.h"
#include "app/panels/ranking_panel.h"
#include "app/panels/scenarios_panel.h"
#include "app/panels/script_panel.h"
#include "app/panels/timeline_panel.h"
#include "app/widgets/widgets.h"
#include "engine/study/what_ifs.h"

#include "app/panels/variables_panel.h"
#include <QBoxLayout>
#include <utility>

namespace rehearse {

PanelTabs::PanelTabs(Document& document, Player& player)
    : document_(document), problems_(new ProblemsPanel(document)), choice_(makeChoice(tr("What to compare"), {})),
      pool_(makeChoice(tr("Pool"), {})) {
    setAccessibleName(tr("Panels"));
    setMinimumHeight(200); // For the ruler, three rows and a pool. The View menu can hide them altogether.
    addTab(new TimelinePanel(document, player), tr("Timeline"));
    addTab(new ScenariosPanel(document, player), tr("Scenarios"));
    addTab(new PlanPanel(document), tr("Plan"));
    addTab(problems_, tr("Problems"));
    addTab(new RankingPanel(document), tr("If It Fails"));
    addTab(new ScriptPanel(document), tr("Script"));
    addTab(new VariablesPanel(document), tr("Variables"));
    pool_->setObjectName("pool");
    pool_->setMaximumWidth(460);
    pool_->setPlaceholderText(tr("Chart a pool"));
    auto* corner = makeLayout<QHBoxLayout>(new QWidget, {0, 3, 8, 3}, 6);
    corner->parentWidget()->setObjectName("corner");
    corner->addWidget(choice_);
    corner->addWidget(pool_);
    setCornerWidget(corner->parentWidget());

    connect(&document, &Document::opened, this, [this] {
        hadErrors_ = false;
        makeRoomIfEmpty(false);
        setTabVisible(Script, true);
        setTabVisible(Variables, true);
        setCurrentIndex(document_.latest().loaded->script ? Script : Timeline);
        if (std::ranges::any_of(document_.latest().model().settings, &Setting::decidesInstances))
            setCurrentIndex(Variables);
        else if (document_.latest().model().given && document_.latest().operations.count() == 0)
            setCurrentIndex(Plan);
    });
    connect(&document, &Document::presented, this, &PanelTabs::showPresentation);
    connect(&document, &Document::appearanceChanged, this, &PanelTabs::showPools);
    connect(problems_, &ProblemsPanel::lossChosen, this, &PanelTabs::selectLoss);
    connect(choice_, &QComboBox::activated, this,
            [this] { document_.setChoice(static_cast<Choice>(choice_->currentData().toInt())); });
    connect(this, &QTabWidget::currentChanged, this, &PanelTabs::showPools);
    connect(this, &QTabWidget::currentChanged, this, &QWidget::show);
    connect(pool_, &QComboBox::activated, this, [this](int index) {
        document_.setPool(document_.scene().presentation->pools[static_cast<std::size_t>(index)]);
    });
}

void PanelTabs::addEnlarging(QAction* action) {
    cornerWidget()->layout()->addWidget(makeToolButton(action));
}

void PanelTabs::showChoices() {
    choice_->clear();
    const Comparison* current = document_.isOpen() ? document_.scene().comparison() : nullptr;
    if (current) {
        for (const Comparison& comparison : document_.scene().presentation->alternatives->comparisons)
            choice_->addItem(tr("Compare: %1").arg(shown(titleOf(comparison.choice))),
                             static_cast<int>(comparison.choice));
        choice_->setCurrentIndex(choice_->findData(static_cast<int>(current->choice)));
    }
    choice_->setVisible(currentIndex() == Scenarios && choice_->count() > 1);
}

/// What the user has hidden stays so.
void PanelTabs::makeRoomIfEmpty(bool isEmpty) {
    if (std::exchange(isEmpty_, isEmpty) == isEmpty)
        return;
    if (isEmpty) {
        wasHiddenByHand_ = isHidden();
        hide();
    } else if (!wasHiddenByHand_) {
        show();
    }
}

void PanelTabs::showPresentation() {
    if (!document_.isOpen())
        return;
    const Rehearsal& rehearsal = document_.latest();
    const std::size_t problems = rehearsal.diagnostics.size() + listLosses(rehearsal).size();
    setTabText(Problems, problems == 0 ? tr("Problems") : tr("Problems (%1)").arg(problems));
    setTabVisible(Script, rehearsal.loaded->script.has_value());
    const bool hasVariables = rehearsal.model().traits.canBeEvaluated || rehearsal.model().traits.isEvaluated;
    setTabVisible(Variables, hasVariables);
    const bool hasRowsBesides = !listRowsBesides(rehearsal.model(), false).empty();
    makeRoomIfEmpty(rehearsal.trace.runs.empty() && problems == 0 && !rehearsal.loaded->script && !hasVariables &&
                    !hasRowsBesides && std::ranges::none_of(rehearsal.plan.changes, &Change::isPartOfTheChange));
    const bool isStuck = rehearsal.trace.runs.empty() && hasErrors(rehearsal.diagnostics);
    const bool wasStuck = std::exchange(hadErrors_, isStuck);
    if (isStuck && !wasStuck && currentIndex() != Scenarios)
        setCurrentIndex(rehearsal.plan.rejected ? Plan : Problems);
    if (wasStuck && !isStuck && currentIndex() == Problems)
        setCurrentIndex(Timeline);
    showPools();
}

void PanelTabs::showPools() {
    showChoices();
    pool_->clear();
    if (document_.isOpen())
        for (const std::string& name : document_.scene().presentation->pools)
            pool_->addItem(tr("Pool: %1").arg(shown(name)));
    pool_->setCurrentIndex(pool_->findText(tr("Pool: %1").arg(shown(document_.scene().pool))));
    const bool chartsTheOnlyOne = currentIndex() == Timeline && pool_->count() == 1 && pool_->currentIndex() == 0;
    pool_->setVisible(currentIndex() <= Scenarios && pool_->count() > 0 && !chartsTheOnlyOne);
}

void PanelTabs::showWorstFinding() {
    const Scene& scene = document_.scene();
    const Capacity* pool = scene.rehearsal().findPool(scene.pool);
    const Findings& findings = scene.review().findings;
    if (!pool || findings.empty() || findings[0].pool != pool->wiring)
        return;
    show();
    document_.setChoice(Choice::Lifecycle);
    setCurrentIndex(causesOfLoss(scene.rehearsal(), *pool).empty() ? Timeline : Scenarios);
}

void PanelTabs::goTo(const WorstProblem& problem) {
    show();
    if (problem.diagnostic) {
        setCurrentIndex(Problems);
        problems_->choose(*problem.diagnostic);
    } else {
        if (problem.pool.empty())
            setCurrentIndex(Plan);
        else if (document_.scene().presentation->alternatives->lifecycles().empty())
            setCurrentIndex(Timeline);
        else
            setCurrentIndex(Scenarios);
        selectLoss(problem);
    }
}

void PanelTabs::selectLoss(const WorstProblem& loss) {
    const Capacity* pool = document_.scene().rehearsal().findPool(loss.pool);
    if (pool)
        document_.setPool(pool->name);
    document_.select({pool ? representativeOf(document_.scene().rehearsal(), *pool) : loss.losesData});
}

} // namespace rehearse
