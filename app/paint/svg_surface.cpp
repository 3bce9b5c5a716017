#include "app/paint/svg_surface.h"

#include "app/paint/svg_markup.h"

namespace rehearse {

SvgSurface::SvgSurface(QSizeF size, const QString& title) : bytes_(svg::declaration) {
    svg::open(bytes_, size, title);
}

void SvgSurface::closeWith(const QColor& fill, const QColor& stroke) {
    svg::addColour(bytes_, "fill", fill);
    svg::addColour(bytes_, "stroke", stroke);
    bytes_ += "/>\n";
}

void SvgSurface::path(const QPainterPath& path, const QColor& fill, const Stroke& stroke) {
    svg::startPath(bytes_, path, stroke);
    closeWith(fill, stroke.colour);
}

void SvgSurface::box(const QRectF& rect, double radius, const QColor& fill, const Stroke& stroke) {
    svg::startBox(bytes_, rect, radius, stroke);
    closeWith(fill, stroke.colour);
}

void SvgSurface::text(QPointF baseline, const QString& text, const TextStyle& style) {
    svg::startText(bytes_, baseline, text, style);
    svg::addColour(bytes_, "fill", style.colour);
    svg::endText(bytes_, text);
}

void SvgSurface::push(QPointF offset, double scale) {
    bytes_ += "<g transform=\"translate(";
    svg::addNumber(bytes_, offset.x());
    bytes_ += ' ';
    svg::addNumber(bytes_, offset.y());
    bytes_.append(") scale(").append(QByteArray::number(scale)).append(")\">\n");
}

QByteArray SvgSurface::finish() {
    bytes_ += "</svg>\n";
    return std::move(bytes_);
}

} // namespace rehearse
