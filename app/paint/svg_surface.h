#pragma once

#include "app/paint/surface.h"

#include <QByteArray>

namespace rehearse {

/// Writes SVG with real text. QSvgGenerator would name one font with no fallback and could not anchor text, so its
/// files fall apart on a machine with other fonts.
class SvgSurface final : public Surface {
public:
    SvgSurface(QSizeF size, const QString& title);

    void path(const QPainterPath& path, const QColor& fill, const Stroke& stroke) override;
    void box(const QRectF& rect, double radius, const QColor& fill, const Stroke& stroke) override;
    void text(QPointF baseline, const QString& text, const TextStyle& style) override;
    void push(QPointF offset, double scale) override;
    void pushMirrored() override { bytes_ += "<g transform=\"matrix(0 1 1 0 0 0)\">\n"; }
    void pop() override { bytes_ += "</g>\n"; }
    QByteArray finish();

private:
    void closeWith(const QColor& fill, const QColor& stroke);

    QByteArray bytes_;
};

} // namespace rehearse
