#pragma once

#include "app/document/player.h"

#include <QWidget>

class QHBoxLayout;

namespace rehearse {

/// The four lifecycle scenarios side by side, where a click plays one, and the parallelism sweep.
class ScenariosPanel : public QWidget {
    Q_OBJECT

public:
    ScenariosPanel(Document& document, Player& player);

private:
    void rebuild();
    void play(bool createFirst, bool parallel);

    Document& document_;
    Player& player_;
    QHBoxLayout* layout_;
    bool playWhenPresented_ = false;
};

} // namespace rehearse
