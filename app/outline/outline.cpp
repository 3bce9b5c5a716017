#include "app/outline/outline.h"

#include "app/commands/resource_menu.h"
#include "app/document/exploring.h"
#include "app/outline/outline_model.h"
#include "app/outline/row_delegate.h"
#include "app/widgets/widgets.h"

#include "engine/view/progress.h"
#include <QApplication>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTabBar>
#include <QTreeView>
#include <utility>

namespace rehearse {
namespace {

using OutlineGroups = std::shared_ptr<const OutlineModel::Groups>;

/// A title with nothing under it.
OutlineGroups outlineThatSays(const QString& text) {
    const OutlineGroup message{.title = text.toStdString()};
    return std::make_shared<const OutlineModel::Groups>(1, message);
}

OutlineGroups filteredOutline(const Rehearsal& rehearsal, Grouping grouping, const std::string& filter) {
    OutlineModel::Groups groups = outlineOf(rehearsal, grouping, Query(filter));
    if (groups.empty())
        return outlineThatSays(Outline::tr("Nothing matches"));
    return std::make_shared<const OutlineModel::Groups>(std::move(groups));
}

} // namespace

Outline::Outline(Document& document)
    : document_(document), search_(new QLineEdit), grouping_(new QTabBar), list_(new QTreeView),
      model_(new OutlineModel(this)) {
    arrange();
    connect(&document, &Document::opened, search_, &QLineEdit::clear);
    connect(&document, &Document::presented, this, &Outline::showPresentation);
    connect(&document, &Document::selectionChanged, this, &Outline::showSelection);
    connect(&document, &Document::momentChanged, this, &Outline::showMoment);
    connect(&jobs_, &JobRunner::failed, this,
            [this](const Diagnostic& diagnostic) { showGroups(outlineThatSays(shown(diagnostic.message)), 0); });
    connect(search_, &QLineEdit::textChanged, this, [this] {
        wantsFirstMatch_ = false;
        rebuild(0);
    });
    connect(search_, &QLineEdit::returnPressed, this, &Outline::selectFirstMatch);
    connect(grouping_, &QTabBar::currentChanged, this, [this] { rebuild(0); });
    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, &Outline::selectRow);
    connect(list_, &QTreeView::clicked, this, &Outline::clickRow);
    connect(list_, &QTreeView::activated, this, &Outline::activateRow);
    connect(list_, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { popUpResourceMenu(document_, this, list_->viewport()->mapToGlobal(at)); });
}

void Outline::arrange() {
    setObjectName("outline");
    setMinimumWidth(190);
    search_->setPlaceholderText(tr("Filter  (Ctrl+F)"));
    search_->setAccessibleName(tr("Filter the resources"));
    search_->setClearButtonEnabled(true);
    grouping_->addTab(tr("By round"));
    grouping_->addTab(tr("By module"));
    grouping_->setExpanding(false);
    grouping_->setAccessibleName(tr("Group resources"));
    list_->setAccessibleName(tr("Resources"));
    list_->setHeaderHidden(true);
    list_->setIndentation(0);
    list_->setUniformRowHeights(true);
    list_->setModel(model_);
    list_->setItemDelegate(new RowDelegate(document_, *model_, list_));
    list_->setContextMenuPolicy(Qt::CustomContextMenu);

    auto* layout = makeLayout<QVBoxLayout>(this, {}, 4);
    auto* top = makeLayout<QVBoxLayout>(nullptr, {10, 10, 10, 0}, 2);
    top->addWidget(search_);
    top->addWidget(grouping_);
    layout->addLayout(top);
    layout->addWidget(list_);
}

void Outline::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

Grouping Outline::grouping() const {
    return grouping_->currentIndex() == 0 ? Grouping::ByRound : Grouping::ByModule;
}

/// Only rows whose state has changed are painted again, since in a large apply most frames change none in sight.
void Outline::showMoment() {
    const Scene& scene = document_.scene();
    const std::optional<double> before = std::exchange(shownSeconds_, scene.seconds);
    if (!before || !scene.seconds || !document_.isOpen()) {
        list_->viewport()->update();
        return;
    }
    const QRect sight = list_->viewport()->rect();
    for (QModelIndex index = list_->indexAt({}); list_->visualRect(index).intersects(sight);
         index = list_->indexBelow(index)) {
        const OutlineModel::Row row = model_->at(index);
        if (row.isTitle())
            continue;
        const auto progress = [&](double seconds) {
            return progressAt(scene.rehearsal(), row.resource, none, seconds);
        };
        if (progress(*before) != progress(*scene.seconds))
            list_->update(index);
    }
}

void Outline::showPresentation() {
    rebuild(list_->verticalScrollBar()->value());
}

void Outline::rebuild(int scrolled) {
    jobs_.cancel();
    if (!document_.isOpen()) {
        model_->forgetCollapsed();
        model_->show(std::make_shared<const OutlineModel::Groups>(), nullptr, grouping());
    } else if (search_->text().isEmpty()) {
        showGroups(document_.outline(grouping()), scrolled);
    } else {
        startFiltering(scrolled);
    }
}

void Outline::startFiltering(int scrolled) {
    const std::shared_ptr<const Presentation> presentation = document_.scene().presentation;
    // The rows of another study would point to the wrong resources.
    if (listed_.lock() != presentation->study)
        showGroups(outlineThatSays(tr("Searching…")), 0);

    const std::string filter = search_->text().toStdString();
    jobs_.start([this, presentation, filter, scrolled, grouping = grouping()](const JobRunner::Report&) {
        const OutlineGroups matches = filteredOutline(presentation->rehearsal(), grouping, filter);
        return [this, matches, scrolled] {
            model_->forgetCollapsed();
            showGroups(matches, scrolled);
            if (std::exchange(wantsFirstMatch_, false))
                selectFirstMatch();
        };
    });
}

void Outline::showGroups(OutlineGroups groups, int scrolled) {
    const Scene& scene = document_.scene();
    listed_ = scene.presentation->study;
    model_->show(std::move(groups), scene.rehearsal().loaded, grouping());
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scrolled);
    showSelection();
}

void Outline::showSelection() {
    const QScopedValueRollback following(isFollowing_, true);
    const QModelIndex row = model_->reveal(document_.scene().selection.resource);
    if (row.isValid() && !list_->visualRect(row).intersects(list_->viewport()->rect()))
        list_->scrollTo(row, QAbstractItemView::PositionAtCenter);
    list_->setCurrentIndex(row);
}

void Outline::selectFirstMatch() {
    if (isBusy()) {
        wantsFirstMatch_ = true;
        return;
    }
    const OutlineModel::Row belowFirstTitle = model_->at(model_->index(1));
    if (belowFirstTitle.isTitle())
        return;
    revealResource(document_, belowFirstTitle.resource);
    list_->setFocus();
}

void Outline::selectRow(const QModelIndex& index) {
    const OutlineModel::Row row = model_->at(index);
    if (!row.isTitle() && !isFollowing_)
        document_.select({row.resource});
}

void Outline::clickRow(const QModelIndex& index) {
    const OutlineModel::Row row = model_->at(index);
    if (row.isTitle())
        model_->toggle(row.group);
}

void Outline::activateRow(const QModelIndex& index) {
    const OutlineModel::Row row = model_->at(index);
    if (!row.isTitle())
        revealResource(document_, row.resource);
    else if (QApplication::mouseButtons() == Qt::NoButton) // A click has toggled it already.
        model_->toggle(row.group);
}

} // namespace rehearse
