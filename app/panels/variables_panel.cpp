#include "app/panels/variables_panel.h"

#include "app/widgets/widgets.h"
#include "engine/base/text.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace rehearse {
namespace {

struct VariableColumn {
    enum { Name, Value, Origin, Description };
};
constexpr int optionRole = Qt::UserRole;

/// Edits the value as --var would take it, which is not always what the cell shows.
class ValueDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const override {
        if (index.column() != VariableColumn::Value)
            return nullptr;
        auto* editor = new QLineEdit(parent);
        editor->setProperty("role", "cell");
        return editor;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        static_cast<QLineEdit*>(editor)->setText(index.data(optionRole).toString());
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override {
        model->setData(index, static_cast<QLineEdit*>(editor)->text(), optionRole);
    }
};

QString describeValue(const Setting& setting, bool showsValues) {
    constexpr qsizetype longest = 200;
    if (setting.value.unknown())
        return VariablesPanel::tr("unknown");
    return showsValues ? shown(setting.value.display()).left(longest) : VariablesPanel::tr("hidden");
}

void addVariableRow(QTreeWidget& table, const Setting& setting, const Scene& scene, bool showsValues) {
    QString origin = shown(setting.origin);
    if (setting.origin.empty())
        origin = VariablesPanel::tr("no value");
    else if (setting.origin == "--var")
        origin = VariablesPanel::tr("set by you");
    const QString description = QString::fromStdString(setting.description).simplified();
    auto* row = new QTreeWidgetItem(
        &table, {shown(setting.name), describeValue(setting, showsValues), origin, shown(description.toStdString())});
    row->setToolTip(VariableColumn::Description, plainToolTip(row->text(VariableColumn::Description)));
    row->setForeground(VariableColumn::Origin, setting.origin == "--var" ? scene.theme->accent : scene.theme->muted);
    row->setForeground(VariableColumn::Description, scene.theme->muted);
    if (!setting.decidesInstances) {
        row->setForeground(VariableColumn::Name, scene.theme->muted);
        row->setToolTip(VariableColumn::Name, VariablesPanel::tr("As things are, no count or for_each reads it."));
    } else if (setting.value.unknown()) {
        row->setForeground(VariableColumn::Value, scene.theme->caution);
    }

    row->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    if (setting.value.flag() && showsValues) {
        row->setFlags(row->flags() | Qt::ItemIsUserCheckable);
        row->setCheckState(VariableColumn::Value, *setting.value.flag() ? Qt::Checked : Qt::Unchecked);
    } else if (setting.asOption) {
        row->setFlags(row->flags() | Qt::ItemIsEditable);
        row->setData(VariableColumn::Value, optionRole, showsValues ? QString::fromStdString(*setting.asOption) : "");
        row->setToolTip(VariableColumn::Value, VariablesPanel::tr("Click to set it"));
    }
}

QLineEdit* makeField(const QString& name, const QString& placeholder, int width) {
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setToolTip(name);
    field->setPlaceholderText(placeholder);
    field->setProperty("role", "cell");
    field->setMaximumWidth(width);
    return field;
}

} // namespace

VariablesPanel::VariablesPanel(Document& document)
    : document_(document), evaluates_(new QCheckBox(tr("Work out the instances"))), showsAbsent_(new QCheckBox),
      workspace_(makeField(tr("The value of terraform.workspace"), tr("Workspace: default"), 160)),
      filter_(makeField(tr("Filter the variables"), tr("Filter"), 160)), table_(new QTreeWidget) {
    setObjectName("variables");
    setAccessibleName(tr("Variables"));
    setFocusProxy(table_);
    evaluates_->setToolTip(tr("Evaluate count and for_each. Without that, each block is one thing to create."));
    auto* bar = makeLayout<QHBoxLayout>(nullptr, {12, 4, 8, 4}, 16);
    bar->addWidget(evaluates_);
    bar->addWidget(showsAbsent_);
    bar->addStretch();
    bar->addWidget(workspace_);
    bar->addWidget(filter_);
    auto* layout = makeLayout<QVBoxLayout>(this, {}, 0);
    layout->addLayout(bar);
    layout->addWidget(table_, 1);
    layout->addStretch();

    table_->setAccessibleName(tr("The variables of the root module"));
    table_->setHeaderLabels({tr("Variable"), tr("Value"), tr("From"), tr("Description")});
    table_->setIndentation(10);
    table_->setUniformRowHeights(true);
    table_->setItemDelegate(new ValueDelegate(table_));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setColumnWidth(VariableColumn::Name, 270);
    table_->setColumnWidth(VariableColumn::Value, 260);
    table_->setColumnWidth(VariableColumn::Origin, 130);

    connectSwitches();
    connect(&document, &Document::presented, this, &VariablesPanel::showInput);
    connect(&document, &Document::appearanceChanged, this, &VariablesPanel::listVariables);
    connect(&document, &Document::opened, filter_, &QLineEdit::clear);
    connect(filter_, &QLineEdit::textChanged, this, &VariablesPanel::filterRows);
    connect(table_, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* row) { takeEdit(*row); });
    connect(table_, &QTreeWidget::itemClicked, table_, &QTreeWidget::editItem);
    connect(table_, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* row) {
        if (row->flags().testFlag(Qt::ItemIsEditable))
            table_->editItem(row, VariableColumn::Value);
        else if (row->flags().testFlag(Qt::ItemIsUserCheckable))
            row->setCheckState(VariableColumn::Value,
                               row->checkState(VariableColumn::Value) == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    });
}

void VariablesPanel::connectSwitches() {
    connect(evaluates_, &QCheckBox::clicked, this, [this](bool isOn) {
        document_.changeRequest(tr("Work Out the Instances"),
                                [&](Request& request) { request.evaluating.isWanted = isOn; });
    });
    connect(showsAbsent_, &QCheckBox::clicked, this, [this](bool isOn) {
        document_.changeRequest(tr("Show Blocks with No Instance"),
                                [&](Request& request) { request.evaluating.showsAbsent = isOn; });
    });
    connect(workspace_, &QLineEdit::editingFinished, this, [this] {
        const std::string name = workspace_->text().trimmed().toStdString();
        if (name != document_.request().evaluating.workspace)
            document_.changeRequest(tr("Set the Workspace"),
                                    [&](Request& request) { request.evaluating.workspace = name; });
    });
}

void VariablesPanel::showInput() {
    if (!document_.isOpen())
        return;
    const Model& model = document_.scene().rehearsal().model();
    const Evaluating& evaluating = document_.request().evaluating;
    evaluates_->setVisible(model.traits.canBeEvaluated);
    evaluates_->setChecked(model.traits.isEvaluated);
    showsAbsent_->setVisible(!model.absent.empty());
    showsAbsent_->setText(tr("Show %1 with no instance").arg(shown(counted(model.absent.size(), "block"))));
    showsAbsent_->setChecked(evaluating.showsAbsent);
    workspace_->setVisible(model.traits.isEvaluated);
    if (!workspace_->hasFocus())
        workspace_->setText(QString::fromStdString(evaluating.workspace));
    filter_->setVisible(!model.settings.empty());
    table_->setVisible(!model.settings.empty());
    if (listed_.lock() != document_.scene().rehearsal().loaded)
        listVariables();
}

void VariablesPanel::listVariables() {
    if (!document_.isOpen())
        return;
    const QSignalBlocker quiet(table_);
    const Scene& scene = document_.scene();
    const QString current = table_->currentItem() ? table_->currentItem()->text(VariableColumn::Name) : QString();
    const int scrolled = table_->verticalScrollBar()->value();
    listed_ = scene.rehearsal().loaded;
    table_->clear();
    for (const Setting& setting : scene.rehearsal().model().settings) {
        addVariableRow(*table_, setting, scene, document_.showsValues());
        if (shown(setting.name) == current)
            table_->setCurrentItem(table_->topLevelItem(table_->topLevelItemCount() - 1), VariableColumn::Value);
    }
    filterRows();
    table_->doItemsLayout();
    table_->verticalScrollBar()->setValue(scrolled);
}

void VariablesPanel::filterRows() {
    for (int index = 0; index < table_->topLevelItemCount(); ++index) {
        QTreeWidgetItem* row = table_->topLevelItem(index);
        row->setHidden(!row->text(VariableColumn::Name).contains(filter_->text(), Qt::CaseInsensitive));
    }
}

void VariablesPanel::takeEdit(const QTreeWidgetItem& row) {
    const std::string name = row.text(VariableColumn::Name).toStdString();
    std::string value = row.data(VariableColumn::Value, optionRole).toString().toStdString();
    if (row.flags().testFlag(Qt::ItemIsUserCheckable))
        value = row.checkState(VariableColumn::Value) == Qt::Checked ? "true" : "false";
    document_.changeRequest(tr("Set %1").arg(shown(name)),
                            [&](Request& request) { request.evaluating.set(name, value); });
}

} // namespace rehearse
