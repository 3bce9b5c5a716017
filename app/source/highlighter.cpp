#include "app/source/highlighter.h"

#include <QRegularExpression>
#include <utility>

namespace rehearse {

void Highlighter::setTheme(const Theme& theme) {
    if (std::exchange(theme_, &theme) != &theme)
        rehighlight();
}

void Highlighter::highlightBlock(const QString& line) {
    enum Group { Comment = 1, Text, Keyword, Steering, Path, Constant };
    enum State { Plain, InComment };
    static const QRegularExpression token(
        R"re((#.*|//.*|/\*.*?(?:\*/|$))|("(?:\\.|\$\{[^}]*\}|[^"\\])*"?)|(^[a-z_]+(?= +["\w{])|\blifecycle\b))re"
        R"re(|(\b(?:linked|depends_on|before|notify|subscribe|attached|needs)(?= *=))|(\b[A-Za-z_][\w-]*(?:\.[\w-]+)+)|(\b(?:true|false|null|\d[\d.]*)\b))re");
    static const QRegularExpression interpolation(R"(\$\{[^}]*\})");
    const QColor colours[] = {
        theme_->muted,  theme_->good, theme_->replace, theme_->of(EdgeKind::Explicit), theme_->of(EdgeKind::Implicit),
        theme_->caution};
    const auto paint = [&](qsizetype start, qsizetype length, int group) {
        setFormat(static_cast<int>(start), static_cast<int>(length), colours[group - 1]);
    };

    const qsizetype commentEnd = previousBlockState() == InComment ? line.indexOf("*/") : -2;
    const qsizetype start = commentEnd == -1 ? line.size() : commentEnd + 2;
    paint(0, start, Comment);
    setCurrentBlockState(commentEnd == -1 ? InComment : Plain);
    for (const QRegularExpressionMatch& match : token.globalMatch(line, start)) {
        paint(match.capturedStart(), match.capturedLength(), match.lastCapturedIndex());
        if (match.captured(Comment).startsWith("/*") && !match.captured(Comment).endsWith("*/"))
            setCurrentBlockState(InComment);
        for (const QRegularExpressionMatch& inner : interpolation.globalMatch(match.captured(Text)))
            paint(match.capturedStart() + inner.capturedStart(), inner.capturedLength(), Path);
    }
}

} // namespace rehearse
