#pragma once

#include "app/document/document.h"

#include <QFrame>

class QLineEdit;
class QTabBar;
class QTreeView;

namespace rehearse {

class OutlineModel;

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
    QTreeView* list_;
    OutlineModel* model_;
    /// The list is following the document, and must not lead it.
    bool isFollowing_ = false;
};

} // namespace rehearse
