#include "app/paint/svg_surface.h"

#include "app/paint/svg_markup.h"
#include <future>

namespace rehearse {

SvgSurface::SvgSurface(QSizeF size, const QString& title) : bytes_(svg::declaration) {
    svg::open(bytes_, size, title);
}

void SvgSurface::closeWith(const QColor& fill, const QColor& stroke) {
    svg::addColour(bytes_, "fill", fill);
    svg::addColour(bytes_, "stroke", stroke);
    bytes_ += "/>\n";
    constexpr qsizetype usualPartSize = 500'000;
    if (bytes_.size() > usualPartSize)
        endPart();
}

void SvgSurface::endPart() {
    parts_.emplaceBack(bytes_.constData(), bytes_.size()); // A copy that is just large enough.
    bytes_.resize(0);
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
    if (scale != 1)
        bytes_.append(") scale(").append(QByteArray::number(scale));
    bytes_ += ")\">\n";
}

void SvgSurface::layers(const Layer& below, const Layer& above) {
    SvgSurface upper;
    std::future<void> lower = std::async(std::launch::async, below, std::ref(*this));
    above(upper);
    lower.get();
    endPart();
    upper.endPart();
    parts_ += upper.parts_;
}

QByteArrayList SvgSurface::finish() {
    bytes_ += "</svg>\n";
    endPart();
    return std::move(parts_);
}

} // namespace rehearse
