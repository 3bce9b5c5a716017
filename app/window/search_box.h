#pragma once

#include "app/document/document.h"

#include <QFrame>
#include <QPointer>

class QLineEdit;
class QMainWindow;
class QTreeWidget;

namespace rehearse {

/// Finds a resource or a command by a few of its letters. It floats over the window while it has the keys.
class SearchBox : public QFrame {
    Q_OBJECT

public:
    SearchBox(Document& document, QMainWindow& window);

    void open(const QString& text = {});

protected:
    bool eventFilter(QObject* target, QEvent* event) override;

private:
    void search();
    void addResources();
    void addCommands(const QWidget& menu, const QString& path);
    /// With a side, it focuses on the resource too.
    void choose(std::optional<Focus::Side> side);
    void dismiss();

    Document& document_;
    QMainWindow& window_;
    QLineEdit* field_;
    QTreeWidget* results_;
    QWidget* footer_;
    QPointer<QWidget> hadFocus_;
};

} // namespace rehearse
