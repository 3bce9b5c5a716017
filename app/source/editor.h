#pragma once

#include "app/paint/theme.h"

#include <QPlainTextEdit>
#include <functional>

class QCompleter;
class QStringListModel;

namespace rehearse {

/// Text with line numbers, marks and completion. It knows nothing of files, and leaves undo to the window.
class Editor : public QPlainTextEdit {
    Q_OBJECT

public:
    struct Mark {
        int begin = 0;
        int end = 0;
        QColor colour{};
        /// A mark with a message is underlined; one without tints its lines.
        QString message{};
    };
    using Completions = std::function<QStringList(const QString& typed, bool isAType)>;

    explicit Editor(Completions completions);

    /// For an empty text.
    static QString invitation();
    void showText(QTextDocument& text, const Theme& theme);
    /// Sets a text up as `showText` needs it. Any thread may call what this gives.
    std::function<void(QTextDocument&)> styleOfText() const;
    /// Lets go of the text, which may then be deleted.
    void showNothing();
    void setMarks(const std::vector<Mark>& marks);

Q_SIGNALS:
    void findAsked();
    /// Tab indents here, so Esc is the way out.
    void left();

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool event(QEvent* event) override;
    bool eventFilter(QObject* target, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// What a key does here, if that is more than typing. Null for any other.
    std::function<void()> commandFor(const QKeyEvent& key);
    void setTextSize(int pixels);
    void paintGutter();
    void fitGutter();
    QString pathBeforeCursor() const;
    void offerCompletions(bool asked);

    Completions completions_;
    int textSize_ = 0;
    const Theme* theme_ = &Theme::light();
    QWidget* gutter_;
    QStringListModel* offers_;
    QCompleter* completer_;
};

} // namespace rehearse
