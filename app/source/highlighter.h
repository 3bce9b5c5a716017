#pragma once

#include "app/paint/theme.h"

#include <QTextBlock>

namespace rehearse {

/// Colours some lines of a record or of Terraform source. References take the colour of the implicit edges that they
/// make. QSyntaxHighlighter would go through the whole text, which stalls the window for a large one.
void highlight(const QTextBlock& first, int lineCount, const Theme& theme);

} // namespace rehearse
