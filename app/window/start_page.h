#pragma once

#include "app/cli/examples.h"

#include <QScrollArea>

class QVBoxLayout;

namespace rehearse {

/// What shows while nothing is open.
class StartPage : public QScrollArea {
    Q_OBJECT

public:
    StartPage();

Q_SIGNALS:
    void openAsked();
    void chosen(const Request& request, const ApplyOptions& options = {});

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeTile(const Example& example);
    void addOpening(QVBoxLayout& column);
    void addRecent(QVBoxLayout& column);
};

} // namespace rehearse
