#pragma once

#include "app/document/document.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace rehearse {

class Editor;

/// The input's text. The selection moves between it and the graph, and the graph follows the typing.
class SourcePanel : public QWidget {
    Q_OBJECT

public:
    explicit SourcePanel(Document& document);

    /// Empty if there is no text to show.
    std::string currentPath() const;
    /// A range of the latest reading.
    void goTo(SourceRange range);

Q_SIGNALS:
    void saveAsked();
    void costAsked();
    void left();

protected:
    void showEvent(QShowEvent* event) override;

private:
    const Loaded& latest() const { return *document_.latest().loaded; }
    /// Nothing while it is hidden, since a large text takes time to lay out.
    std::optional<FileId> chosenFile() const;
    /// The same, once its text is at hand.
    std::optional<FileId> currentFile() const;
    void catchUp();
    void listFiles();
    void listAnew(const QStringList& paths);
    void showFile();
    void showMarks();
    void showStatus();
    void followSelection();
    void selectAtCursor();

    Document& document_;
    QComboBox* files_;
    QStringList listed_;
    QLabel* status_;
    QPushButton* cost_;
    QPushButton* save_;
    Editor* editor_;
    std::optional<SourceRange> pending_;
    bool isLeading_ = false;
};

} // namespace rehearse
