#include "app/window/headline_bar.h"

#include "app/window/actions.h"
#include "app/window/widgets.h"
#include "engine/base/text.h"
#include "engine/rehearsal/what_ifs.h"

#include <QAction>

namespace rehearse {
namespace {

QString beforeAndAfter(const std::string& before, const std::string& after) {
    return before == after || before.empty() ? shown(after)
                                             : shown(before) + "  →  " + shown(after.empty() ? "nothing runs" : after);
}

} // namespace

HeadlineBar::HeadlineBar(Document& document, const Actions& actions)
    : document_(document), actions_(actions), rows_(makeLayout<QVBoxLayout>(this, {14, 7, 12, 8}, 6)) {
    setObjectName("headline");
    setAccessibleName(tr("Headline"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&document, &Document::presented, this, &HeadlineBar::rebuild);
}

void HeadlineBar::rebuild() {
    clearLayout(rows_);
    if (!document_.isOpen())
        return;
    addAnswer();
    if (document_.scene().presentation->before)
        addWhatIfs();
}

void HeadlineBar::addAnswer() {
    const Headline& now = document_.scene().presentation->headline;
    const Headline before = document_.scene().presentation->before.value_or(now);
    auto* row = makeLayout<QHBoxLayout>(nullptr, {}, 9);
    row->addStrut(26);
    row->addWidget(makeLabel(beforeAndAfter(before.changes, now.changes), "title"));
    row->addSpacing(6);
    auto addFact = [&, first = true](QLabel* label) mutable {
        if (label->text().isEmpty())
            return delete label;
        if (!std::exchange(first, false))
            row->addWidget(makeLabel("·", "muted"));
        row->addWidget(label);
    };
    addFact(makeLine(shown(now.edges), "muted"));
    addFact(makeLabel(shown(now.rounds), "muted"));
    const QString assumptions = plainToolTip(shown(join(now.assumptions, " ")));
    QLabel* duration =
        makeLabel(beforeAndAfter(before.duration, now.duration), before.duration == now.duration ? "muted" : "strong");
    QLabel* downtime = makeLabel(beforeAndAfter(before.downtime.text, now.downtime.text), "strong", now.downtime.tone);
    for (QLabel* label : {duration, downtime}) {
        label->setToolTip(assumptions);
        addFact(label);
    }
    row->addStretch(1);
    for (const WorstProblem& problem : now.problems) {
        QPushButton* chip =
            makeButton(shown(problem.remark.text) + "  ›", "chip", [this, problem] { Q_EMIT problemChosen(problem); });
        chip->setMaximumWidth(520);
        setTone(chip, problem.remark.tone);
        row->addWidget(chip);
    }
    rows_->addLayout(row);
}

void HeadlineBar::addWhatIfs() {
    auto* row = makeLayout<QHBoxLayout>(nullptr, {}, 8);
    row->addWidget(makeLabel(tr("What if"), "strong"));
    for (const Question& question : listQuestions(document_.options())) {
        QPushButton* chip = makeButton(shown(question.text) + "  ×", "chip", [this, without = question.without] {
            document_.changeOptions(tr("Remove What-If"), [&](ApplyOptions& options) { options = without; });
        });
        chip->setToolTip(plainToolTip(tr("%1\nClick to take it back.").arg(shown(question.text))));
        row->addWidget(chip);
    }
    row->addStretch(1);
    for (const auto& [text, action] : {std::pair(tr("Undo"), actions_.undo),
                                       {tr("Save as overlay…"), actions_.saveOverlay},
                                       {tr("Copy as command"), actions_.copyCommand}}) {
        QPushButton* button = makeButton(text, "link", [command = action] { command->trigger(); });
        button->setToolTip(action->toolTip());
        button->setEnabled(action->isEnabled());
        row->addWidget(button);
    }
    rows_->addLayout(row);
}

} // namespace rehearse
