#pragma once

#include "app/paint/surface.h"

#include <QByteArrayList>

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
    void layers(const Layer& below, const Layer& above) override;
    /// The file, one part after another.
    QByteArrayList finish();

private:
    SvgSurface() = default;
    void closeWith(const QColor& fill, const QColor& stroke);
    void endPart();

    QByteArrayList parts_;
    /// What follows those.
    QByteArray bytes_;
};

} // namespace rehearse
