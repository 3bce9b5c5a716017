#pragma once

#include "app/document/document.h"

#include <QFrame>
#include <QPointer>
#include <QPushButton>

class QHBoxLayout;
class QVBoxLayout;

namespace rehearse {

struct Actions;

/// The verdict and its figures in one line, with the worst problem beside it. Below it, a chip for all that alters
/// the answer, and the runs so far.
class HeadlineBar : public QFrame {
    Q_OBJECT

public:
    HeadlineBar(Document& document, const Actions& actions);

Q_SIGNALS:
    void verdictChosen();
    void safeWayAsked();
    void problemChosen(const WorstProblem& problem);

private:
    void rebuild();
    void offerSafeWay();
    void addAnswer();
    void addVerdict(QHBoxLayout& row, const Headline& before, const Headline& now);
    void addProblems(QHBoxLayout& row);
    void addComparison(QHBoxLayout& row);
    bool plansAnEditFromNothing() const;
    void addChips(QHBoxLayout& row, bool hasPolicyChoice);
    void addRuns(QHBoxLayout& row);
    void addPolicyChoice(QHBoxLayout& row);

    Document& document_;
    const Actions& actions_;
    QVBoxLayout* rows_;
    QPointer<QPushButton> safeWay_;
};

} // namespace rehearse
