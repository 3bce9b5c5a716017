#pragma once

#include "app/document/document.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace rehearse {

/// How Terraform source is evaluated: whether at all, and with which values of its root's variables.
class VariablesPanel : public QWidget {
    Q_OBJECT

public:
    explicit VariablesPanel(Document& document);

private:
    void connectSwitches();
    void showInput();
    void listVariables();
    void filterRows();
    void takeEdit(const QTreeWidgetItem& row);

    Document& document_;
    QCheckBox* evaluates_;
    QCheckBox* showsAbsent_;
    QLineEdit* workspace_;
    QLineEdit* filter_;
    QTreeWidget* table_;
    /// What the table was made from. It is not made anew for the same, which would end an edit.
    std::weak_ptr<const Loaded> listed_;
};

} // namespace rehearse
