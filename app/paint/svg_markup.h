#pragma once

#include "app/paint/surface.h"

#include <QByteArray>

// The pieces of SVG that a still and a film are both made of. Each function appends to `bytes`.

namespace rehearse::svg {

constexpr const char* declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// `<svg ...>`, and its title unless that is empty.
void open(QByteArray& bytes, QSizeF size, const QString& title);

// These leave the tag open, for its colours.
void startPath(QByteArray& bytes, const QPainterPath& path, const Stroke& stroke);
void startBox(QByteArray& bytes, const QRectF& rect, double radius, const Stroke& stroke);
void startText(QByteArray& bytes, QPointF baseline, const QString& text, const TextStyle& style);

/// Nothing for a colour that is invalid.
void addColour(QByteArray& bytes, const char* name, const QColor& colour);
void addNumber(QByteArray& bytes, double number);
void endText(QByteArray& bytes, const QString& text);

} // namespace rehearse::svg
