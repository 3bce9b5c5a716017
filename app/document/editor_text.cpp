#include "app/document/editor_text.h"

#include <QPlainTextDocumentLayout>
#include <QTextBlock>
#include <QThreadPool>
#include <QTimer>

namespace rehearse {

QString forEditor(const std::string& text) {
    return QString::fromStdString(text)
        .replace("\r\n", "\n")
        .replace('\r', '\n')
        .replace(QChar::ParagraphSeparator, '\n');
}

std::unique_ptr<QTextDocument> makeEditorText(const std::string& bytes,
                                              const std::function<void(QTextDocument&)>& style) {
    auto text = std::make_unique<QTextDocument>();
    text->setDocumentLayout(new QPlainTextDocumentLayout(text.get()));
    if (style)
        style(*text);
    text->setPlainText(forEditor(bytes));
    text->setModified(false);
    return text;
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
