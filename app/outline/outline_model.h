#pragma once

#include "app/paint/scene.h"
#include "engine/view/outline.h"

#include <QAbstractListModel>

namespace rehearse {

/// The titles and resources of an outline as one flat list. A row's text is made only when it is shown.
class OutlineModel : public QAbstractListModel {
    Q_OBJECT

public:
    struct Row {
        std::size_t group = 0;
        /// `noNode` for a title.
        NodeId resource = noNode;
    };

    using QAbstractListModel::QAbstractListModel;

    void show(const Scene& scene, Grouping grouping, const QString& search);
    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    Row at(const QModelIndex& index) const;
    std::size_t sizeOf(std::size_t group) const { return groups_[group].resources.size(); }
    bool isCollapsed(std::size_t group) const { return collapsed_.contains(groups_[group].title); }
    void toggle(std::size_t group);
    /// Expands its group if need be.
    QModelIndex reveal(NodeId resource);

private:
    void listRows();

    std::shared_ptr<const Loaded> loaded_;
    Grouping grouping_ = Grouping::ByRound;
    std::vector<OutlineGroup> groups_;
    std::set<std::string> collapsed_;
    std::vector<Row> rows_;
};

} // namespace rehearse
