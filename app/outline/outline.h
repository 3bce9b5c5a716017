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
    /// Whether the matches of the filter are still being looked for.
    bool isBusy() const { return jobs_.isBusy(); }

private:
    void arrange();
    Grouping grouping() const;
    void showMoment();
    void showPresentation();
    void rebuild(int scrolled);
    void startFiltering(int scrolled);
    void showGroups(std::shared_ptr<const std::vector<OutlineGroup>> groups, int scrolled);
    void showSelection();
    void selectFirstMatch();
    void selectRow(const QModelIndex& index);
    void clickRow(const QModelIndex& index);
    void activateRow(const QModelIndex& index);

    Document& document_;
    QLineEdit* search_;
    QTabBar* grouping_;
    QTreeView* list_;
    OutlineModel* model_;
    std::optional<double> shownSeconds_;
    /// The list is following the document, and must not lead it.
    bool isFollowing_ = false;
    /// Enter was pressed before the matches had come.
    bool wantsFirstMatch_ = false;
    /// The study whose resources are listed.
    std::weak_ptr<const Study> listed_;
    JobRunner jobs_;
};

} // namespace rehearse
