#include "app/window/headline_bar.h"

#include "app/commands/actions.h"
#include "app/export/exporter.h"
#include "app/widgets/widgets.h"
#include "engine/base/text.h"
#include "engine/study/what_ifs.h"

#include "app/commands/file_commands.h"
#include "engine/load/readings.h"
#include "engine/view/the_change.h"
#include <QAction>
#include <algorithm>

namespace rehearse {
namespace {

QPushButton* makeLink(const QString& text, QAction* action) {
    QPushButton* button = makeButton(text, "link", [action] { action->trigger(); });
    button->setToolTip(action->toolTip());
    // The action hears of a new presentation no later than the headline does.
    button->setEnabled(action->isEnabled());
    return button;
}

/// In the record's run or in the script's.
bool hasFailure(const Scene& scene) {
    const Study& study = *scene.presentation->study;
    if (study.rehearsal.loaded->log)
        return false;
    return study.rehearsal.trace.count(Outcome::Failed) > 0 || (study.script && study.script->items.errors > 0);
}

QPushButton* makeChip(const QString& text, const std::function<void()>& remove) {
    QPushButton* chip = makeButton(text + "  ×", "chip", remove);
    chip->setToolTip(plainToolTip(HeadlineBar::tr("%1\nClick to take it back.").arg(text)));
    return chip;
}

/// A figure, after what it was without the what-ifs if that differs.
void addBeforeAndAfter(QHBoxLayout& row, const Remark& before, const Remark& after, const char* role,
                       const QString& toolTip = {}) {
    const bool differs = before.text != after.text && !before.text.empty();
    if (differs)
        row.addWidget(makeLabel(shown(before.text) + "  →", "muted", before.tone));
    QString text = shown(after.text);
    if (differs && text.isEmpty())
        text = HeadlineBar::tr("nothing runs");
    if (differs && role == std::string_view("muted"))
        role = "strong";
    QLabel* label = makeLabel(text, role, after.tone);
    label->setToolTip(toolTip);
    row.addWidget(label);
}

} // namespace

HeadlineBar::HeadlineBar(Document& document, const Actions& actions)
    : document_(document), actions_(actions), rows_(makeLayout<QVBoxLayout>(this, {10, 7, 12, 8}, 6)) {
    setObjectName("headline");
    setAccessibleName(tr("Headline"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&document, &Document::presented, this, &HeadlineBar::rebuild);
    connect(&document, &Document::appearanceChanged, this, &HeadlineBar::offerSafeWay);
    connect(&document.editBuffers(), &EditBuffers::unsavedChanged, this, &HeadlineBar::rebuild, Qt::QueuedConnection);
}

void HeadlineBar::rebuild() {
    clearLayout(rows_);
    if (!document_.isOpen())
        return;
    addAnswer();
    auto* row = makeLayout<QHBoxLayout>(nullptr, {}, 8);
    const bool fails = hasFailure(document_.scene());
    addComparison(*row);
    addChips(*row, fails);
    if (fails || !document_.pastRuns().empty())
        addRuns(*row);
    if (row->count() == 0) {
        delete row;
        return;
    }
    row->addStrut(26);
    row->addStretch(1);
    if (fails)
        addPolicyChoice(*row);
    rows_->addLayout(row);
}

/// A green verdict beside an edit would pass for the verdict on that edit.
bool HeadlineBar::plansAnEditFromNothing() const {
    const Request& request = document_.request();
    const bool startsFromNothing =
        request.from.empty() && !request.inSync && !request.destroy && document_.pastRuns().empty();
    const bool isEdited = editsASavedFile(document_) || !document_.editBuffers().textsBeforeLastSave().empty();
    return startsFromNothing && isEdited && document_.scene().rehearsal().model().traits.declaresEveryValue;
}

void HeadlineBar::addChips(QHBoxLayout& row, bool hasPolicyChoice) {
    for (const ReadingChoice& reading : listReadings(document_.request())) {
        row.addWidget(makeChip(shown(reading.text), [this, without = reading.without] {
            document_.changeRequest(tr("Remove Chip"), [&](Request& request) { request = without; });
        }));
    }

    const ApplyOptions& options = document_.options();
    std::vector<Question> questions = listQuestions(options);
    for (Question& setting : listSettings(options, document_.scene().rehearsal().model().traits))
        if (!hasPolicyChoice || setting.without.policy == options.policy)
            questions.push_back(std::move(setting));
    for (const Question& question : questions) {
        row.addWidget(makeChip(shown(question.text), [this, without = question.without] {
            document_.changeOptions(tr("Remove Chip"), [&](ApplyOptions& wanted) { wanted = without; });
        }));
    }
}

void HeadlineBar::addRuns(QHBoxLayout& row) {
    constexpr std::size_t mostListed = 2;
    const Trace& trace = document_.scene().rehearsal().trace;
    const std::vector<Document::PastRun>& past = document_.pastRuns();
    if (row.count() > 0)
        row.addSpacing(12);
    for (std::size_t i = past.size() - std::min(past.size(), mostListed); i < past.size(); ++i) {
        QPushButton* run = makeButton(tr("Run %1: %2").arg(i + 1).arg(shown(past[i].outcome)), "link",
                                      [this, i] { document_.returnToRun(i); });
        run->setToolTip(tr("Go back to this run"));
        row.addWidget(run);
        row.addWidget(makeLabel("→", "muted"));
    }
    const Tone tone = trace.count(Outcome::Failed) > 0 ? Tone::Bad : Tone::Neutral;
    row.addWidget(makeLine(tr("Run %1: %2").arg(past.size() + 1).arg(shown(describeOutcomes(trace))), "", tone));
    if (document_.canRunAgain()) {
        QPushButton* again = makeButton(tr("Run again"), "chip", [this] { document_.runAgain(); });
        again->setToolTip(actions_.runAgain->toolTip());
        row.addWidget(again);
    }
}

void HeadlineBar::addPolicyChoice(QHBoxLayout& row) {
    QComboBox* policy = makeChoice(tr("After a failure"), {});
    policy->setProperty("role", "slim");
    for (std::size_t index = 0; index < policyNames.size(); ++index)
        policy->addItem(shown(titleOf(static_cast<Policy>(index))));
    policy->setCurrentIndex(static_cast<int>(document_.options().policy));
    connect(policy, &QComboBox::activated, this, [this](int index) {
        document_.changeOptions(tr("Change the Policy"),
                                [&](ApplyOptions& options) { options.policy = static_cast<Policy>(index); });
    });
    row.addWidget(makeLabel(tr("After a failure:"), "muted"));
    row.addWidget(policy);
}

void HeadlineBar::addVerdict(QHBoxLayout& row, const Headline& before, const Headline& now) {
    // The verdict on the last good picture says nothing of the text as it is now.
    Remark verdict = document_.isStale() ? Remark() : now.verdict;
    if (verdict.tone == Tone::Good && plansAnEditFromNothing())
        verdict = {tr("Built from nothing").toStdString()};
    else if (verdict.tone == Tone::Good && document_.options().amendments)
        verdict.text = tr("With the remedy: %1").arg(shown(lowered(verdict.text))).toStdString();
    else if (verdict.tone == Tone::Good && asksWhatIf(document_.options()))
        verdict.text = tr("What if: %1").arg(shown(lowered(verdict.text))).toStdString();
    setTone(this, verdict.tone);
    if (verdict.text.empty())
        return;
    QPushButton* button = makeButton(shown(verdict.text), "verdict", [this] { Q_EMIT verdictChosen(); });
    button->setCursor(Qt::PointingHandCursor);
    button->setToolTip(tr("Show the review (F8)"));
    if (before.verdict.text != verdict.text)
        button->setToolTip(plainToolTip(tr("Before: %1").arg(shown(before.verdict.text))));
    setTone(button, verdict.tone);
    row.addWidget(button);
    row.addSpacing(6);
}

void HeadlineBar::addAnswer() {
    const Headline& now = document_.scene().presentation->headline;
    Headline before = document_.scene().presentation->before.value_or(now);
    // An apply that stops early is not a quicker one.
    if (document_.scene().rehearsal().trace.count(Outcome::Failed) > 0) {
        before.duration = now.duration;
        before.downtime = now.downtime;
    }
    auto* row = makeLayout<QHBoxLayout>(nullptr, {}, 9);
    row->addStrut(26);
    addVerdict(*row, before, now);
    addBeforeAndAfter(*row, {before.changes}, {now.changes}, now.verdict.text.empty() ? "title" : "");
    row->addSpacing(6);
    // Where room is short, this gives way before any warning does.
    QStringList figures{shown(now.operations), shown(now.edges), shown(now.lines)};
    if (opensOnTheChange(document_.scene().rehearsal()))
        figures = QStringList{shown(now.operations)}; // The edges are mostly those of what does not change.
    QLabel* edges = makeFigures(figures, "muted");
    edges->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    edges->setMaximumWidth(fontMetrics().horizontalAdvance(edges->text()) + 2);
    row->addWidget(edges, 1000);
    const QString assumptions = plainToolTip(shown(join(now.assumptions, " ")));
    const auto addFact = [&](const Remark& was, const Remark& is, const char* role) {
        if (was.text.empty() && is.text.empty())
            return;
        if (row->itemAt(row->count() - 1)->widget() != edges || !edges->text().isEmpty())
            row->addWidget(makeLabel("·", "muted"));
        addBeforeAndAfter(*row, was, is, role, assumptions);
    };
    addFact({}, {now.rounds.empty() ? "" : now.rounds + ", " + now.widestRound}, "muted");
    addFact({before.duration}, {now.duration}, "muted");
    addFact(before.downtime, now.downtime, "strong");
    row->addStretch(1);
    if (plansAnEditFromNothing())
        row->addWidget(makeButton(tr("What does my edit cost?"), "chip", [this] { actions_.costOfEdit->trigger(); }));
    addProblems(*row);
    safeWay_ = makeButton(tr("Show the safe way"), "primary", [this] { Q_EMIT safeWayAsked(); });
    safeWay_->setToolTip(tr("What to change, rehearsed (F9)"));
    row->addWidget(safeWay_);
    rows_->addLayout(row);
    offerSafeWay();
}

/// The remedies come after the picture.
void HeadlineBar::offerSafeWay() {
    if (!safeWay_ || !document_.isOpen())
        return;
    const Presentation& presentation = *document_.scene().presentation;
    const Remedies& remedies = presentation.alternatives->remedies;
    // The button promises no more than the remedies keep.
    if (remedies.verdictAfter != Verdict::Safe)
        safeWay_->setText(tr("Show what helps"));
    else
        safeWay_->setText(tr("Show the safe way"));
    safeWay_->setVisible(remedies.recommendsAny() && !presentation.study->rehearsesARemedy() && !document_.isStale());
}

void HeadlineBar::addProblems(QHBoxLayout& row) {
    const Headline& now = document_.scene().presentation->headline;
    if (document_.isStale())
        row.addWidget(makeLine(tr("Showing the last good picture"), "small"));
    for (const WorstProblem& problem : document_.isStale() ? rankProblems(document_.latest()) : now.problems) {
        // The verdict and the review tell of what is lost, and of what fails.
        const bool isAFailure =
            problem.diagnostic && document_.latest().diagnostics[*problem.diagnostic].code == Code::Failed;
        if ((!problem.diagnostic || isAFailure) && !now.verdict.text.empty())
            continue;
        QPushButton* chip =
            makeButton(shown(problem.remark.text) + "  ›", "chip", [this, problem] { Q_EMIT problemChosen(problem); });
        chip->setMaximumWidth(520);
        setTone(chip, problem.remark.tone);
        row.addWidget(chip);
    }
}

/// A later run starts from what the last one left, and no longer from the older file.
void HeadlineBar::addComparison(QHBoxLayout& row) {
    const Request& request = document_.request();
    if (request.from.empty() || !document_.pastRuns().empty())
        return;
    row.addWidget(makeChip(tr("running now: %1").arg(nameOf({.inputs = {request.from}})),
                           [this] { actions_.stopComparing->trigger(); }));
    if (!document_.scene().rehearsal().model().traits.takesCompanions)
        row.addWidget(makeLink(tr("Swap"), actions_.swapSides));
}

} // namespace rehearse
