#include "app/source/highlighter.h"

#include <QRegularExpression>
#include <QTextLayout>

namespace rehearse {
namespace {

using Formats = QList<QTextLayout::FormatRange>;

/// `isInComment` is of the line's start, and then of its end.
Formats formatsOf(const QString& line, bool& isInComment, const Theme& theme) {
    enum Group { Comment = 1, Text, Keyword, Steering, Path, Constant };
    static const QRegularExpression token(
        R"re((#.*|//.*|/\*.*?(?:\*/|$))|("(?:\\.|\$\{[^}]*\}|[^"\\])*"?)|(^[a-z_]+(?= +["\w{])|\blifecycle\b))re"
        R"re(|(\b(?:linked|depends_on|before|notify|subscribe|attached|needs)(?= *=))|(\b[A-Za-z_][\w-]*(?:\.[\w-]+)+)|(\b(?:true|false|null|\d[\d.]*)\b))re");
    static const QRegularExpression interpolation(R"(\$\{[^}]*\})");
    const QColor colours[] = {
        theme.muted,  theme.good, theme.replace, theme.of(EdgeKind::Explicit), theme.of(EdgeKind::Implicit),
        theme.caution};
    Formats formats;
    const auto paint = [&](qsizetype start, qsizetype length, int group) {
        QTextCharFormat format;
        format.setForeground(colours[group - 1]);
        formats.append({static_cast<int>(start), static_cast<int>(length), format});
    };

    qsizetype start = 0;
    if (isInComment) {
        const qsizetype commentEnd = line.indexOf("*/");
        isInComment = commentEnd < 0;
        start = isInComment ? line.size() : commentEnd + 2;
        paint(0, start, Comment);
    }
    for (const QRegularExpressionMatch& match : token.globalMatch(line, start)) {
        paint(match.capturedStart(), match.capturedLength(), match.lastCapturedIndex());
        if (match.captured(Comment).startsWith("/*") && !match.captured(Comment).endsWith("*/"))
            isInComment = true;
        for (const QRegularExpressionMatch& inner : interpolation.globalMatch(match.captured(Text)))
            paint(match.capturedStart() + inner.capturedStart(), inner.capturedLength(), Path);
    }
    return formats;
}

/// The rest of a longer line stays plain.
QString startOfLine(const QTextBlock& line) {
    constexpr int longest = 2000;
    return line.text().left(longest);
}

bool startsInComment(const QTextBlock& first, const Theme& theme) {
    constexpr int longestComment = 1000;
    bool isInComment = false;
    const int from = std::max(first.blockNumber() - longestComment, 0);
    for (QTextBlock line = first.document()->findBlockByNumber(from); line != first; line = line.next())
        if (const QString text = startOfLine(line); text.contains('*'))
            formatsOf(text, isInComment, theme);
    return isInComment;
}

} // namespace

void highlight(const QTextBlock& first, int lineCount, const Theme& theme) {
    bool isInComment = startsInComment(first, theme);
    for (QTextBlock line = first; line.isValid() && lineCount > 0; line = line.next(), --lineCount) {
        const Formats formats = formatsOf(startOfLine(line), isInComment, theme);
        if (formats == line.layout()->formats())
            continue;
        line.layout()->setFormats(formats);
        line.layout()->clearLayout(); // It is laid out again when it is painted.
    }
}

} // namespace rehearse
