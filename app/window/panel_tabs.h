#pragma once

#include "app/document/player.h"

#include <QTabWidget>

class QComboBox;

namespace rehearse {

class ProblemsPanel;

/// The panels below the canvas, and the choice of what they compare and chart.
class PanelTabs : public QTabWidget {
    Q_OBJECT

public:
    enum Tab { Timeline, Scenarios, Plan, Problems, Ranking, Script, Variables };

    PanelTabs(Document& document, Player& player);

    ProblemsPanel& problems() const { return *problems_; }

    /// Its button goes in the corner.
    void addEnlarging(QAction* action);
    /// The scenarios if another lifecycle could help the worst finding, and else the timeline.
    void showWorstFinding();

    /// Raises the panel that tells of the problem, and selects what is at fault.
    void goTo(const WorstProblem& problem);

private:
    void makeRoomIfEmpty(bool isEmpty);
    void showPresentation();
    void showPools();
    void showChoices();
    void selectLoss(const WorstProblem& loss);

    Document& document_;
    ProblemsPanel* problems_;
    QComboBox* choice_;
    QComboBox* pool_;
    bool hadErrors_ = false;
    bool isEmpty_ = false;
    bool wasHiddenByHand_ = false;
};

} // namespace rehearse
