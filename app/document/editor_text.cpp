#include "app/document/editor_text.h"

#include "engine/editing/line_ends.h"

#include <QPlainTextDocumentLayout>
#include <QTextBlock>
#include <QTextCursor>
#include <QThreadPool>
#include <QTimer>

namespace rehearse {

QString forEditor(const std::string& text) {
    return QString::fromStdString(text)
        .replace("\r\n", "\n")
        .replace('\r', '\n')
        .replace(QChar::ParagraphSeparator, '\n');
}

EditorText::EditorText(const std::string& bytes, const std::function<void(QTextDocument&)>& style) {
    setDocumentLayout(new QPlainTextDocumentLayout(this));
    if (style)
        style(*this);
    setPlainText(forEditor(bytes));
    setModified(false);
    // An editor would make these for every line at once when it takes the text, and on the GUI thread.
    for (QTextBlock line = begin(); line.isValid(); line = line.next())
        line.layout();
    content_ = contentOf(*this);
    connect(this, &QTextDocument::contentsChange, this, &EditorText::followChange);
}

/// Qt's counts may take in the line end that it keeps after the text, so the length tells what was removed.
void EditorText::followChange(int position, int /*removed*/, int added) {
    const int length = characterCount() - 1;
    const int begin = std::min(position, length);
    const int end = std::min(position + added, length);
    QTextCursor cursor(this);
    cursor.setPosition(begin);
    cursor.setPosition(end, QTextCursor::KeepAnchor);
    const qsizetype formerEnd = content_.size() - (length - end);
    content_.replace(begin, formerEnd - begin, cursor.selectedText().replace(QChar::ParagraphSeparator, '\n'));
}

std::string EditedText::bytes() const {
    return withLineEndsOf(*onDisk, content.toStdString());
}

QString contentOf(const QTextDocument& text) {
    return text.toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void deleteElsewhere(QTextDocument* text) {
    constexpr int mostLinesDeletedHere = 10'000;
    if (text->blockCount() <= mostLinesDeletedHere) {
        text->deleteLater();
        return;
    }
    QTimer::singleShot(0, text, [text] {
        text->disconnect();
        text->setParent(nullptr);
        text->moveToThread(nullptr);
        QThreadPool::globalInstance()->start([text] { delete text; });
    });
}

} // namespace rehearse
