#pragma once

#include "app/paint/theme.h"

#include <QSyntaxHighlighter>

namespace rehearse {

/// Colours a record or Terraform source. References take the colour of the implicit edges that they make.
class Highlighter : public QSyntaxHighlighter {
    Q_OBJECT

public:
    Highlighter(QTextDocument* text, const Theme& theme) : QSyntaxHighlighter(text), theme_(&theme) {}

    void setTheme(const Theme& theme);

protected:
    void highlightBlock(const QString& line) override;

private:
    const Theme* theme_;
};

} // namespace rehearse
