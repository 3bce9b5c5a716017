#include "app/panels/problems_panel.h"

#include "app/document/exploring.h"
#include "app/paint/symbols.h"
#include "app/widgets/lists.h"
#include "app/widgets/widgets.h"
#include "engine/base/text.h"

#include "app/widgets/window_words.h"
#include "engine/report/alike_warnings.h"
#include <QFileInfo>
#include <QHeaderView>

namespace rehearse {
namespace {

struct ProblemsColumn {
    enum { Message, Where, Stage, Code };
};
constexpr std::size_t mostProblemsRows = 500;
constexpr int longestQuotedLine = 400;

void fillRow(QTreeWidgetItem* item, const QString& text, const QColor& colour, const Document& document,
             std::optional<SourceRange> where) {
    item->setText(ProblemsColumn::Message, text);
    item->setToolTip(ProblemsColumn::Message, plainToolTip(text));
    item->setForeground(ProblemsColumn::Message, colour);
    if (!where)
        return;
    const QString place = shown(document.latest().loaded->sources.describe(*where));
    item->setData(ProblemsColumn::Where, Qt::UserRole, QVariant::fromValue(*where));
    item->setText(ProblemsColumn::Where, QFileInfo(place).fileName());
    item->setToolTip(ProblemsColumn::Where, plainToolTip(place));
    item->setForeground(ProblemsColumn::Where, document.scene().theme->muted);
}

QIcon errorIcon(const Theme& theme) {
    return makeIcon({16, 16}, [&](Surface& surface) { paintState(surface, theme, {State::Failed}, {8, 8}); });
}

QIcon warningIcon(const Theme& theme, const QColor& colour) {
    return makeIcon({16, 16}, [&](Surface& surface) { paintWarningSign(surface, {8, 8}, colour, theme.ground); });
}

} // namespace

ProblemsPanel::ProblemsPanel(Document& document) : document_(document) {
    setObjectName("problems");
    setAccessibleName(tr("Problems"));
    setHeaderLabels({tr("Problem"), tr("Where"), tr("Stage"), tr("Code")});
    setUniformRowHeights(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(ProblemsColumn::Message, QHeaderView::Stretch);
    setColumnWidth(ProblemsColumn::Where, 220);
    setColumnWidth(ProblemsColumn::Stage, 70);
    setColumnWidth(ProblemsColumn::Code, 170);
    connect(&document, &Document::presented, this, &ProblemsPanel::rebuild);
    connect(this, &QTreeWidget::currentItemChanged, this, &ProblemsPanel::followItem);
}

void ProblemsPanel::followItem(QTreeWidgetItem* item) {
    if (!item || !document_.isOpen())
        return;
    QTreeWidgetItem* top = item->parent() ? item->parent() : item;
    const auto row = static_cast<std::size_t>(indexOfTopLevelItem(top));
    if (row < listed_.size())
        followDiagnostic(document_.latest().diagnostics[listed_[row]], *item);
    else if (row - listed_.size() < losses_.size())
        Q_EMIT lossChosen(losses_[row - listed_.size()]);
}

void ProblemsPanel::followDiagnostic(const Diagnostic& diagnostic, const QTreeWidgetItem& item) {
    selectFromLatest(document_, resourceAtFault(*document_.latest().loaded, diagnostic));
    const QVariant ownPlace = item.data(ProblemsColumn::Where, Qt::UserRole);
    if (ownPlace.isValid())
        Q_EMIT placeChosen(ownPlace.value<SourceRange>());
    else if (diagnostic.where)
        Q_EMIT placeChosen(*diagnostic.where);
}

void ProblemsPanel::choose(std::size_t diagnostic) {
    setCurrentItem(nullptr);
    setCurrentItem(topLevelItem(static_cast<int>(std::ranges::find(listed_, diagnostic) - listed_.begin())));
}

void ProblemsPanel::addDiagnostic(const Diagnostic& diagnostic) {
    const Theme& theme = *document_.scene().theme;
    auto* item = new QTreeWidgetItem(this);
    fillRow(item, messageInWindow(diagnostic), theme.text, document_, diagnostic.where);
    item->setFont(ProblemsColumn::Message, fontOf({.size = 13, .bold = true}));
    item->setText(ProblemsColumn::Stage, shown(nameOf(diagnostic.stage)));
    item->setText(ProblemsColumn::Code, shown(nameOf(diagnostic.code)));
    if (diagnostic.severity == Severity::Error) {
        item->setIcon(ProblemsColumn::Message, errorIcon(theme));
        item->setForeground(ProblemsColumn::Code, theme.bad);
    } else {
        item->setIcon(ProblemsColumn::Message, warningIcon(theme, theme.caution));
        item->setForeground(ProblemsColumn::Code, theme.caution);
    }

    if (diagnostic.where)
        addSourceLine(item, *diagnostic.where);
    for (const Note& note : diagnostic.notes)
        fillRow(new QTreeWidgetItem(item), shown(note.text), theme.muted, document_, note.where);
    if (diagnostic.hint.empty())
        return;
    auto* hint = new QTreeWidgetItem(item);
    fillRow(hint, tr("Hint: %1").arg(hintInWindow(diagnostic)), theme.muted, document_, {});
    hint->setFirstColumnSpanned(true);
}

void ProblemsPanel::addSourceLine(QTreeWidgetItem* parent, SourceRange where) {
    const Place place = document_.latest().loaded->sources.locate(where);
    if (place.lineText.empty())
        return;
    const QString quoted = shown(trimmed(place.lineText)).left(longestQuotedLine);
    const QString text = QString("%1 │ %2").arg(QString::number(place.line), quoted);
    auto* line = new QTreeWidgetItem(parent);
    fillRow(line, text, document_.scene().theme->text, document_, {});
    line->setFont(ProblemsColumn::Message, fontOf({.size = 12, .monospaced = true}));
}

void ProblemsPanel::addLoss(const WorstProblem& loss) {
    const Theme& theme = *document_.scene().theme;
    auto* item = new QTreeWidgetItem(this);
    fillRow(item, shown(loss.remark.text), theme.text, document_, {});
    item->setIcon(ProblemsColumn::Message, warningIcon(theme, theme.of(loss.remark.tone)));
}

void ProblemsPanel::addRemark(const QString& text) {
    fillRow(new QTreeWidgetItem(this), text, document_.scene().theme->muted, document_, {});
}

void ProblemsPanel::rebuild() {
    const QSignalBlocker quiet(this);
    clear();
    if (!document_.isOpen())
        return;
    const Diagnostics& diagnostics = document_.latest().diagnostics;
    listed_ = byUrgency(diagnostics);
    const AlikeWarnings alike(diagnostics);
    std::erase_if(listed_, [&](std::size_t index) { return alike.isFolded(index); });
    const std::size_t leftOut = listed_.size() - std::min(listed_.size(), mostProblemsRows);
    listed_.resize(listed_.size() - leftOut);
    for (const std::size_t index : listed_)
        addDiagnostic(alike.shownAt(index, mostProblemsRows));
    losses_ = listLosses(document_.latest());
    losses_.resize(std::min(losses_.size(), mostProblemsRows));
    for (const WorstProblem& loss : losses_)
        addLoss(loss);

    if (topLevelItemCount() == 0)
        addRemark(tr("No problems."));
    else if (leftOut > 0)
        addRemark(tr("and %1 more").arg(leftOut));
    expandAll();
}

} // namespace rehearse
