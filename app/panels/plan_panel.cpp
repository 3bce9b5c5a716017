#include "app/panels/plan_panel.h"

#include "app/commands/resource_menu.h"
#include "app/paint/surface.h"
#include "app/widgets/lists.h"
#include "app/widgets/widgets.h"
#include "engine/base/containers.h"

#include <QHeaderView>

namespace rehearse {
namespace {

struct PlanColumn {
    enum { Name, Deed, Detail, Consequence };
};
constexpr int resourceRole = Qt::UserRole;
constexpr int mostExpanded = 30;
constexpr int rowsAtOnce = 400;
constexpr int longestCell = 400;

void setCell(QTreeWidgetItem* item, int column, const QString& text, const QColor& colour) {
    item->setText(column, text.left(longestCell));
    item->setToolTip(column, plainToolTip(text));
    item->setForeground(column, colour);
}

/// Of a resource's row or of one of its fields' rows; `none` for any other, and for null.
ResourceId resourceOfPlanRow(const QTreeWidgetItem* item) {
    if (!item)
        return none;
    if (item->parent())
        item = item->parent();
    return resourceIn(item->data(PlanColumn::Name, resourceRole));
}

QString describeDeed(const Change& change) {
    if (!change.isItem())
        return shown(change.deed());
    Action action = change.action;
    if (action == Action::None)
        action = Action::Destroy;
    return shown(change.glyph()) + "  " + shown(nameOf(action));
}

void addRowsBesides(QTreeWidget& table, const Document& document) {
    const Theme& theme = *document.scene().theme;
    for (const RowBesides& row : listRowsBesides(document.scene().rehearsal().model(), document.showsValues())) {
        auto* item = new QTreeWidgetItem(&table);
        setCell(item, PlanColumn::Name, shown(row.title), theme.text);
        setCell(item, PlanColumn::Deed, shown(row.deed), theme.muted);
        setCell(item, PlanColumn::Detail, shown(row.detail), theme.muted);
    }
}

QString whyNoPlanRows(const Rehearsal& rehearsal) {
    if (rehearsal.isPlanned())
        return PlanPanel::tr("No changes.");
    return PlanPanel::tr("Nothing is planned until the problems are mended.");
}

} // namespace

PlanPanel::PlanPanel(Document& document) : document_(document) {
    setObjectName("plan");
    setAccessibleName(tr("Plan"));
    setHeaderLabels({tr("Resource or field"), tr("Action"), tr("Why, or the values"), tr("Consequence")});
    setUniformRowHeights(true);
    setTextElideMode(Qt::ElideMiddle);
    setContextMenuPolicy(Qt::CustomContextMenu);
    header()->setSectionResizeMode(PlanColumn::Detail, QHeaderView::Stretch);
    header()->setSectionResizeMode(PlanColumn::Consequence, QHeaderView::Stretch);
    setColumnWidth(PlanColumn::Name, 330);
    setColumnWidth(PlanColumn::Deed, 110);

    connect(&document, &Document::presented, this, &PlanPanel::rebuild);
    connect(&document, &Document::selectionChanged, this, &PlanPanel::showSelection);
    connect(&filling_, &QTimer::timeout, this, &PlanPanel::addSome);
    connect(this, &QTreeWidget::itemExpanded, this, &PlanPanel::addFields);
    connect(this, &QTreeWidget::currentItemChanged, this, &PlanPanel::selectItem);
    connect(this, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { popUpResourceMenu(document_, this, viewport()->mapToGlobal(at)); });
}

void PlanPanel::showEvent(QShowEvent* event) {
    QTreeWidget::showEvent(event);
    if (isStale_)
        rebuild();
}

QTreeWidgetItem* PlanPanel::makeItem(const PlanRow& row) const {
    const ResourceId resource = row.resources[0];
    const Rehearsal& rehearsal = document_.scene().rehearsal();
    const Theme& theme = *document_.scene().theme;
    const Change& change = rehearsal.changeOf(resource);
    auto* item = new QTreeWidgetItem;
    item->setData(PlanColumn::Name, resourceRole, toVariant(resource));
    item->setFont(PlanColumn::Name, fontOf({.size = 13, .bold = true}));
    setCell(item, PlanColumn::Name, shown(row.title), theme.text);
    setCell(item, PlanColumn::Deed, describeDeed(change), change.isItem() ? theme.of(change.action) : theme.muted);
    setCell(item, PlanColumn::Detail, shown(describeCause(rehearsal, resource)), theme.text);
    setCell(item, PlanColumn::Consequence, shown(row.consequence.text), theme.of(row.consequence.tone));
    // The rows of the fields are made only once they are asked for.
    if (!change.fields.empty())
        item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    return item;
}

void PlanPanel::addFields(QTreeWidgetItem* item) {
    if (item->childCount() > 0)
        return;
    const Change& change = document_.scene().rehearsal().changeOf(resourceOfPlanRow(item));
    QStringList filledIn;
    for (const FieldChange& field : fieldsByInterest(change)) {
        const bool isNoise = isEdited(change) && field.after.unknown() && !field.forcesReplacement();
        if (isNoise)
            filledIn.append(shown(field.name));
        else
            addField(item, field, change.action);
    }
    if (filledIn.isEmpty())
        return;
    const QColor& muted = document_.scene().theme->muted;
    auto* rest = new QTreeWidgetItem(item);
    setCell(rest, PlanColumn::Name, tr("%1 known after apply").arg(filledIn.size()), muted);
    setCell(rest, PlanColumn::Detail, filledIn.join(", "), muted);
}

void PlanPanel::addField(QTreeWidgetItem* parent, const FieldChange& field, Action action) {
    const Theme& theme = *document_.scene().theme;
    auto* row = new QTreeWidgetItem(parent);
    setCell(row, PlanColumn::Name, shown(field.name), theme.text);

    TextStyle detailStyle{.size = 12, .monospaced = true};
    if (document_.showsValues()) {
        setCell(row, PlanColumn::Detail, shown(describeValues(field, action)), theme.muted);
    } else if (field.after.unknown()) {
        setCell(row, PlanColumn::Detail, shown(field.after.display()), theme.muted);
    } else {
        setCell(row, PlanColumn::Detail, tr("hidden; see View > Show Values"), theme.faint);
        detailStyle.monospaced = false;
    }
    row->setFont(PlanColumn::Detail, fontOf(detailStyle));
    if (field.forcesReplacement())
        setCell(row, PlanColumn::Consequence, tr("forces the replacement"), theme.bad);
}

void PlanPanel::rebuild() {
    filling_.stop();
    clear();
    isStale_ = !isVisible() || !document_.isOpen();
    if (isStale_)
        return;
    const Rehearsal& rehearsal = document_.scene().rehearsal();
    rows_ = listPlanRows(rehearsal, document_.scene().review());
    if (rows_.empty() && listRowsBesides(rehearsal.model(), false).empty()) {
        auto* remark = new QTreeWidgetItem(this, {whyNoPlanRows(rehearsal)});
        remark->setFirstColumnSpanned(true);
        return;
    }
    filling_.start();
    addSome();
}

void PlanPanel::addSome() {
    const int alreadyAdded = topLevelItemCount();
    QList<QTreeWidgetItem*> items;
    for (auto next = rows_.begin() + alreadyAdded; next != rows_.end() && items.size() < rowsAtOnce; ++next)
        items.append(makeItem(*next));
    addTopLevelItems(items);
    if (items.size() < rowsAtOnce) {
        filling_.stop();
        addRowsBesides(*this, document_);
    }

    if (alreadyAdded == 0) {
        const Rehearsal& rehearsal = document_.scene().rehearsal();
        for (QTreeWidgetItem* item : items.mid(0, mostExpanded))
            if (isEdited(rehearsal.changeOf(resourceOfPlanRow(item))))
                item->setExpanded(true);
    }
    showSelection();
}

void PlanPanel::selectItem(const QTreeWidgetItem* item) {
    const ResourceId resource = resourceOfPlanRow(item);
    if (resource != none)
        document_.select({resource});
}

void PlanPanel::showSelection() {
    const ResourceId wanted = document_.scene().selection.resource;
    const auto row = std::ranges::find_if(rows_, [&](const PlanRow& one) { return has(one.resources, wanted); });
    if (row != rows_.end() && resourceOfPlanRow(currentItem()) == row->resources[0])
        return;
    const QSignalBlocker quiet(this);
    // Null where it is not listed, or not yet.
    QTreeWidgetItem* item = nullptr;
    if (row != rows_.end())
        item = topLevelItem(static_cast<int>(row - rows_.begin()));
    setCurrentItem(item);
}

} // namespace rehearse
