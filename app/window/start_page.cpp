#include "app/window/start_page.h"

#include "app/document/recent_files.h"
#include "app/export/exporter.h"
#include "app/widgets/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QShowEvent>

namespace rehearse {

StartPage::StartPage() {
    setObjectName("start");
    setAccessibleName(tr("Start page"));
    setWidgetResizable(true);
}

QWidget* StartPage::makeTile(const Example& example) {
    const QString title = shown(example.title);
    const QString line = shown(example.summary);
    QPushButton* tile = makeButton({}, "tile", [this, example] { Q_EMIT exampleChosen(example); });
    tile->setAccessibleName(title);
    tile->setAccessibleDescription(line);
    tile->setCursor(Qt::PointingHandCursor);
    auto* layout = makeLayout<QVBoxLayout>(tile, {12, 8, 12, 4}, 0);
    layout->addWidget(makeLabel(title, "strong"));
    layout->addWidget(makeParagraph(line, "small"), 1, Qt::AlignTop);
    return tile;
}

void StartPage::addOpening(QVBoxLayout& column) {
    column.addWidget(makeLabel(tr("Rehearse"), "hero"));
    column.addWidget(makeParagraph(
        tr("Watch an infrastructure change before you run it: in what order, how long, and what goes down."), "lead"));
    column.addSpacing(14);
    auto* row = makeLayout<QHBoxLayout>(nullptr, {}, 12);
    QPushButton* open = makeButton(tr("   Open…   "), "primary", [this] { Q_EMIT openAsked(); });
    row->addWidget(open);
    QMetaObject::invokeMethod(
        open, [open] { open->setFocus(); }, Qt::QueuedConnection);
    row->addWidget(makeButton(tr("Write a new record"), "", [this] { Q_EMIT newAsked(); }));
    row->addWidget(makeLine(tr("or drop a file anywhere"), "muted"), 1);
    column.addLayout(row);
    column.addWidget(makeParagraph(tr("A plan, a folder of Terraform or Terragrunt, a Puppet catalog, a record, or two "
                                      "versions of a record to compare."),
                                   "small"));

    const QString commands = "terraform plan -out=tfplan\nrehearse tfplan";
    column.addSpacing(10);
    column.addWidget(makeLabel(tr("FROM TERRAFORM OR OPENTOFU"), "section"));
    auto* box = new QFrame;
    box->setProperty("role", "note");
    auto* inside = makeLayout<QHBoxLayout>(box, {14, 10, 12, 10}, 8);
    QLabel* code = makeLabel(commands, "expression");
    code->setTextInteractionFlags(Qt::TextSelectableByMouse);
    inside->addWidget(code, 1);
    inside->addWidget(makeButton(tr("Copy"), "link", [commands] { QApplication::clipboard()->setText(commands); }));
    column.addWidget(box);
    column.addWidget(
        makeParagraph(tr("Or drop tfplan here. Rehearse runs nothing and needs no credentials."), "small"));
}

void StartPage::addDrafts(QVBoxLayout& column) {
    const std::vector<Draft> drafts = abandonedDrafts();
    if (!drafts.empty())
        column.addWidget(makeLabel(tr("UNSAVED WHEN REHEARSE LAST ENDED"), "section"));
    for (const Draft& draft : drafts)
        column.addWidget(makeButton(tr("Bring back %1").arg(nameOf({.inputs = {draft.path}})), "link",
                                    [this, draft] { Q_EMIT draftChosen(draft); }));
}

void StartPage::addRecent(QVBoxLayout& column) {
    const std::vector<Request> recent = recentRequests();
    if (!recent.empty())
        column.addWidget(makeLabel(tr("RECENT"), "section"));
    for (const Request& request : recent) {
        QPushButton* link = makeButton(nameOf(request), "link", [this, request] { Q_EMIT chosen(request); });
        link->setToolTip(plainToolTip(shown(request.inputs[0])));
        auto* row = makeLayout<QHBoxLayout>(nullptr, {}, 10);
        row->addWidget(link);
        row->addWidget(makeLine(folderOf(request), "small"), 1);
        column.addLayout(row);
    }
}

void StartPage::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    if (event->spontaneous())
        return;
    auto* left = makeLayout<QVBoxLayout>(nullptr, {}, 6);
    addOpening(*left);
    addDrafts(*left);
    addRecent(*left);
    left->addStretch();
    auto* right = makeLayout<QVBoxLayout>(nullptr, {}, 4);
    right->addWidget(makeLabel(tr("EXAMPLES"), "section"));
    auto* tiles = makeLayout<QGridLayout>(nullptr, {}, 8);
    for (const Example& example : bundledExamples())
        tiles->addWidget(makeTile(example), tiles->count() / 2, tiles->count() % 2);
    right->addLayout(tiles);
    right->addStretch();

    auto* content = new QWidget;
    content->setMaximumWidth(1200);
    auto* columns = makeLayout<QHBoxLayout>(content, {}, 56);
    columns->addLayout(left, 6);
    columns->addLayout(right, 10);
    auto* page = new QWidget;
    auto* grid = makeLayout<QGridLayout>(page, {32, 20, 32, 20}, 0);
    grid->addWidget(content, 1, 1);
    grid->setRowStretch(0, 2);
    grid->setRowStretch(2, 3);
    for (const auto& [column, stretch] : {std::pair(0, 1), {1, 100}, {2, 1}})
        grid->setColumnStretch(column, stretch);
    setWidget(page);
}

} // namespace rehearse
