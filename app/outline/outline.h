#pragma once

#include "app/document/document.h"

#include <QFrame>

class QLineEdit;
class QTabBar;
class QTreeWidget;
class QTreeWidgetItem;

namespace rehearse {

/// The resources by round or by module, with a search over them.
class Outline : public QFrame {
    Q_OBJECT

public:
    explicit Outline(Document& document);

    void focusSearch();

private:
    void rebuild();
    void showSelection();
    void selectFirstMatch();

    Document& document_;
    QLineEdit* search_;
    QTabBar* grouping_;
    QTreeWidget* tree_;
    /// By resource; null where the search hides it.
    std::vector<QTreeWidgetItem*> items_;
};

} // namespace rehearse
