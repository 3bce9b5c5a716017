#include "app/outline/outline.h"

#include "app/paint/painter_surface.h"
#include "app/paint/symbols.h"
#include "app/window/resource_menu.h"
#include "app/window/widgets.h"
#include "engine/view/outline.h"

#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTabBar>
#include <QTreeWidget>

namespace rehearse {
namespace {

constexpr int resourceRole = Qt::UserRole;

/// Paints a resource's glyph, name and state at the playhead.
class RowDelegate : public QStyledItemDelegate {
public:
    RowDelegate(const Document& document, QTreeWidget* tree)
        : QStyledItemDelegate(tree), document_(document), tree_(tree) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Scene& scene = document_.scene();
        const Theme& theme = *scene.theme;
        PainterSurface surface(*painter);
        const QRectF row = option.rect;
        if (option.state.testFlag(QStyle::State_Selected))
            surface.fill(row, theme.tint(theme.accent, tree_->hasFocus() ? 0.22 : 0.14));
        if (!index.parent().isValid()) {
            const QPointF at(row.left() + 17, row.center().y());
            tree_->isExpanded(index)
                ? surface.polygon({at + QPointF(-4, -2), at + QPointF(4, -2), at + QPointF(0, 3)}, theme.faint)
                : surface.polygon({at + QPointF(-2, -4), at + QPointF(3, 0), at + QPointF(-2, 4)}, theme.faint);
            const double count =
                surface.label(row.adjusted(0, 0, -12, 0), QString::number(index.model()->rowCount(index)),
                              {11, theme.faint, false, Qt::AlignRight});
            surface.label(row.adjusted(28, 0, -18 - count, 0), index.data().toString(), {12, theme.muted, true});
            return;
        }
        const NodeId resource = index.data(resourceRole).toUInt();
        const Change& change = scene.rehearsal().changeOf(resource);
        const Progress progress = progressAt(scene.rehearsal(), resource, noNode, scene.seconds.value_or(-1));
        const bool showsState =
            progress.state == State::Blocked || (scene.seconds && progress.state != State::Unchanged);
        surface.label({row.left() + 5, row.top(), 24, row.height()}, shown(change.glyph()),
                      {11, theme.of(change.action), true, Qt::AlignHCenter, true});
        surface.label(row.adjusted(32, 0, showsState ? -28 : -8, 0), index.data().toString(),
                      {12, progress.state == State::Unchanged ? theme.muted : theme.text});
        if (showsState) {
            surface.push({row.right() - 16, row.center().y()}, 0.8);
            paintState(surface, theme, progress, {});
            surface.pop();
        }
    }

private:
    const Document& document_;
    QTreeWidget* tree_;
};

} // namespace

Outline::Outline(Document& document)
    : document_(document), search_(new QLineEdit), grouping_(new QTabBar), tree_(new QTreeWidget) {
    setObjectName("outline");
    setMinimumWidth(190);
    search_->setPlaceholderText(tr("Find a resource  (Ctrl+F)"));
    search_->setAccessibleName(tr("Find a resource"));
    search_->setClearButtonEnabled(true);
    grouping_->addTab(tr("By round"));
    grouping_->addTab(tr("By module"));
    grouping_->setExpanding(false);
    grouping_->setAccessibleName(tr("Group resources"));
    tree_->setAccessibleName(tr("Resources"));
    tree_->setHeaderHidden(true);
    tree_->setIndentation(0);
    tree_->setUniformRowHeights(true);
    tree_->setExpandsOnDoubleClick(false);
    tree_->setItemDelegate(new RowDelegate(document, tree_));
    tree_->setContextMenuPolicy(Qt::CustomContextMenu);

    auto* layout = makeLayout<QVBoxLayout>(this, {}, 4);
    auto* top = makeLayout<QVBoxLayout>(nullptr, {10, 10, 10, 0}, 2);
    top->addWidget(search_);
    top->addWidget(grouping_);
    layout->addLayout(top);
    layout->addWidget(tree_);

    connect(&document, &Document::opened, search_, &QLineEdit::clear);
    connect(&document, &Document::presented, this, &Outline::rebuild);
    connect(&document, &Document::selectionChanged, this, &Outline::showSelection);
    connect(&document, &Document::momentChanged, tree_->viewport(), qOverload<>(&QWidget::update));
    connect(search_, &QLineEdit::textChanged, this, &Outline::rebuild);
    connect(search_, &QLineEdit::returnPressed, this, &Outline::selectFirstMatch);
    connect(grouping_, &QTabBar::currentChanged, this, &Outline::rebuild);
    connect(tree_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item && item->parent())
            document_.select({item->data(0, resourceRole).toUInt()});
    });
    connect(tree_, &QTreeWidget::itemClicked, this,
            [](QTreeWidgetItem* item) { item->setExpanded(!item->isExpanded()); });
    connect(tree_, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { popUpResourceMenu(document_, this, tree_->viewport()->mapToGlobal(at)); });
}

void Outline::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

void Outline::rebuild() {
    const QSignalBlocker quiet(tree_);
    tree_->clear();
    items_.clear();
    if (!document_.isOpen())
        return;
    const Rehearsal& rehearsal = document_.scene().rehearsal();
    items_.resize(rehearsal.model().resources.size());
    QList<QTreeWidgetItem*> groups;
    for (const OutlineGroup& group :
         outlineOf(rehearsal, grouping_->currentIndex() == 0 ? Grouping::ByRound : Grouping::ByModule,
                   search_->text().toStdString())) {
        groups.append(new QTreeWidgetItem({shown(group.title)}));
        for (const auto& [resource, label] : group.entries) {
            items_[resource] = new QTreeWidgetItem(groups.back(), {shown(label)});
            items_[resource]->setData(0, resourceRole, resource);
            items_[resource]->setToolTip(0, plainToolTip(shown(rehearsal.model().nameOf(resource))));
        }
    }
    if (groups.isEmpty() && !search_->text().isEmpty())
        groups.append(new QTreeWidgetItem({tr("Nothing matches")}));
    tree_->addTopLevelItems(groups);
    tree_->expandAll();
    showSelection();
}

void Outline::showSelection() {
    const NodeId resource = document_.scene().selection.resource;
    const QSignalBlocker quiet(tree_);
    tree_->setCurrentItem(resource < items_.size() ? items_[resource] : nullptr);
    tree_->viewport()->update();
}

void Outline::selectFirstMatch() {
    if (tree_->topLevelItemCount() == 0 || tree_->topLevelItem(0)->childCount() == 0)
        return;
    tree_->setCurrentItem(tree_->topLevelItem(0)->child(0));
    tree_->setFocus();
}

} // namespace rehearse
