#include "app/panels/problems_panel.h"

#include "app/paint/symbols.h"
#include "app/window/widgets.h"
#include "engine/base/text.h"

#include <QFileInfo>
#include <QHeaderView>

namespace rehearse {
namespace {

enum Column { Message, Where, Code };
constexpr std::size_t mostListed = 500;

void fillRow(QTreeWidgetItem* item, const QString& text, const QColor& colour, const Scene& scene,
             std::optional<SourceRange> where) {
    item->setText(Message, text);
    item->setToolTip(Message, plainToolTip(text));
    item->setForeground(Message, colour);
    if (!where)
        return;
    const QString place = shown(scene.rehearsal().loaded->sources.describe(*where));
    item->setText(Where, QFileInfo(place).fileName());
    item->setToolTip(Where, plainToolTip(place));
    item->setForeground(Where, scene.theme->muted);
}

} // namespace

ProblemsPanel::ProblemsPanel(Document& document) : document_(document) {
    setObjectName("problems");
    setAccessibleName(tr("Problems"));
    setHeaderLabels({tr("Problem"), tr("Where"), tr("Code")});
    setUniformRowHeights(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(Message, QHeaderView::Stretch);
    setColumnWidth(Where, 220);
    setColumnWidth(Code, 170);
    connect(&document, &Document::presented, this, &ProblemsPanel::rebuild);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (!item || !document_.isOpen())
            return;
        const Rehearsal& rehearsal = document_.scene().rehearsal();
        const auto index = static_cast<std::size_t>(indexOfTopLevelItem(item->parent() ? item->parent() : item));
        const std::size_t listedCount = std::min(rehearsal.diagnostics.size(), mostListed);
        if (index < listedCount)
            document_.select({resourceAtFault(*rehearsal.loaded, rehearsal.diagnostics[index])});
        else if (index - listedCount < losses_.size())
            Q_EMIT lossChosen(losses_[index - listedCount]);
    });
}

void ProblemsPanel::choose(std::size_t diagnostic) {
    setCurrentItem(nullptr);
    setCurrentItem(topLevelItem(static_cast<int>(diagnostic)));
}

void ProblemsPanel::addDiagnostic(const Diagnostic& diagnostic) {
    const Scene& scene = document_.scene();
    const Theme& theme = *scene.theme;
    const bool isError = diagnostic.severity == Severity::Error;
    auto* item = new QTreeWidgetItem(this);
    fillRow(item, shown(diagnostic.message), theme.text, scene, diagnostic.where);
    item->setFont(Message, fontOf({13, {}, true}));
    item->setIcon(Message, makeIcon({16, 16}, [&](Surface& surface) {
                      isError ? paintState(surface, theme, {rehearse::State::Failed}, {8, 8})
                              : paintWarningSign(surface, {8, 8}, theme.caution, theme.ground);
                  }));
    item->setText(Code, shown(diagnostic.code));
    item->setForeground(Code, isError ? theme.bad : theme.caution);

    if (const std::optional<Place> place =
            diagnostic.where ? std::optional(scene.rehearsal().loaded->sources.locate(*diagnostic.where))
                             : std::nullopt;
        place && !place->lineText.empty()) {
        auto* line = new QTreeWidgetItem(item);
        fillRow(line, QString("%1 │ %2").arg(QString::number(place->line), shown(trimmed(place->lineText)).left(400)),
                theme.text, scene, {});
        line->setFont(Message, fontOf({12, {}, false, Qt::AlignLeft, true}));
    }
    for (const Note& note : diagnostic.notes)
        fillRow(new QTreeWidgetItem(item), shown(note.text), theme.muted, scene, note.where);
    if (!diagnostic.hint.empty())
        fillRow(new QTreeWidgetItem(item), tr("Hint: %1").arg(shown(diagnostic.hint)), theme.muted, scene, {});
}

void ProblemsPanel::rebuild() {
    const QSignalBlocker quiet(this);
    clear();
    if (!document_.isOpen())
        return;
    const Diagnostics& diagnostics = document_.scene().rehearsal().diagnostics;
    for (const Diagnostic& diagnostic : std::span(diagnostics).first(std::min(diagnostics.size(), mostListed)))
        addDiagnostic(diagnostic);
    const Theme& theme = *document_.scene().theme;
    losses_ = listLosses(document_.scene().rehearsal());
    losses_.resize(std::min(losses_.size(), mostListed));
    for (const WorstProblem& loss : losses_) {
        auto* item = new QTreeWidgetItem(this);
        fillRow(item, shown(loss.remark.text), theme.text, document_.scene(), {});
        item->setIcon(Message, makeIcon({16, 16}, [&](Surface& surface) {
                          paintWarningSign(surface, {8, 8}, theme.of(loss.remark.tone), theme.ground);
                      }));
    }
    if (topLevelItemCount() == 0 || diagnostics.size() > mostListed)
        fillRow(new QTreeWidgetItem(this),
                diagnostics.empty() ? tr("No problems.") : tr("and %1 more").arg(diagnostics.size() - mostListed),
                document_.scene().theme->muted, document_.scene(), {});
    expandAll();
}

} // namespace rehearse
