#pragma once

#include "app/document/document.h"

#include <QTreeWidget>

namespace rehearse {

/// The resources by how much each would block if it failed. It is worked out only while it shows.
class RankingPanel : public QTreeWidget {
    Q_OBJECT

public:
    explicit RankingPanel(Document& document);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rank();
    void showSelection();

    Document& document_;
    JobRunner jobs_;
};

} // namespace rehearse
