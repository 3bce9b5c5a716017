#include "app/export/picture.h"

#include "app/export/heading.h"
#include "app/export/page_body.h"
#include "app/paint/painter_surface.h"

#include "app/export/canvas_picture.h"
#include "app/export/page_foot.h"
#include <cmath>

namespace rehearse {
namespace {

constexpr QSizeF slideSize(1024, 576);
// At 96 pixels an inch, with margins that leave 170 mm.
constexpr QSizeF a4Size(794, 1123);
constexpr double a4Margin = 76 - pageMargin;
constexpr double roomAroundHeading = 30;

std::vector<HeadingLine> wrappedTo(double pageWidth, const std::vector<HeadingLine>& heading, qsizetype mostLines) {
    std::vector<HeadingLine> lines;
    for (const HeadingLine& line : heading)
        for (const QString& text : wrapped(line.text, line.style, pageWidth - 2 * pageMargin, mostLines))
            lines.push_back({text, line.style});
    return lines;
}

double heightOf(const std::vector<HeadingLine>& heading) {
    double height = heading.empty() ? 0 : roomAroundHeading;
    for (const HeadingLine& line : heading)
        height += line.height();
    return height;
}

/// The parts of a page from the top down, within its outer margin.
struct PageParts {
    double width = 0;
    std::vector<HeadingLine> heading{};
    PageBody body{};
    double bodyHeight = 0;
    double bodyScale = 1;
    double margin = 0;
};

PageParts fittedParts(const Scene& scene, const Page& page) {
    constexpr double widestForHeading = 1400;
    constexpr double narrowestPage = 560;
    PageParts parts{.heading = headingOf(scene, page), .body = bodyOf(scene, page)};
    parts.width = std::max(parts.body.size.width(), narrowestPage);
    parts.bodyHeight = parts.body.size.height();

    // A narrow picture is asked for so that its labels come out large, and no heading may widen it.
    const bool staysNarrow = page.direction == Page::Direction::Down || page.isGrid;
    if (staysNarrow)
        parts.heading = wrappedTo(parts.width, parts.heading, 4);
    for (const HeadingLine& line : parts.heading) {
        const double wanted = widthOf(line.text, line.style) + 2 * pageMargin + 4;
        if (!staysNarrow)
            parts.width = std::max(parts.width, std::min(wanted, widestForHeading));
    }
    parts.width = std::ceil(parts.width);
    return parts;
}

PageParts shapedParts(const Scene& scene, const Page& page, QSizeF size) {
    constexpr double mostEnlarged = 1.5;
    const bool isA4 = page.shape == Page::Shape::A4;
    PageParts parts{.margin = isA4 ? a4Margin : 0};
    parts.width = size.width() - 2 * parts.margin;
    parts.heading = wrappedTo(parts.width, headingOf(scene, page), isA4 ? 4 : 1);

    const double taken = 2 * parts.margin + heightOf(parts.heading) + PageFoot(scene, page, parts.width).height();
    const QSizeF room(parts.width, size.height() - taken);
    parts.body = bodyOf(scene, page, room);
    parts.bodyScale = std::min(scaleToFit(parts.body.size, room), mostEnlarged);
    // On a slide the foot stays at the bottom. On paper it follows the picture.
    parts.bodyHeight = isA4 ? parts.body.size.height() * parts.bodyScale : room.height();
    return parts;
}

void paintParts(Surface& surface, const Scene& scene, const Page& page, const PageParts& parts) {
    double y = 18;
    for (const HeadingLine& line : parts.heading) {
        surface.label({pageMargin, y, parts.width - 2 * pageMargin, line.height()}, line.text, line.style);
        y += line.height();
    }

    const double top = heightOf(parts.heading);
    surface.push({0, top}, parts.bodyScale);
    parts.body.paint(surface, QRectF(QPointF(), QSizeF(parts.width, parts.bodyHeight) / parts.bodyScale));
    surface.pop();
    if (top > 0)
        surface.line({{0, top}, {parts.width, top}}, {scene.theme->border});
    PageFoot(scene, page, parts.width).paint(surface, top + parts.bodyHeight);
}

} // namespace

Picture composePicture(const Scene& scene, const Page& page) {
    if (page.canvas)
        return composeCanvas(scene, page);
    const bool isFitted = page.shape == Page::Shape::Fitted;
    QSizeF size = page.shape == Page::Shape::A4 ? a4Size : slideSize;
    const PageParts parts = isFitted ? fittedParts(scene, page) : shapedParts(scene, page, size);
    if (isFitted) {
        const double height = heightOf(parts.heading) + parts.bodyHeight + PageFoot(scene, page, parts.width).height();
        size = {parts.width, std::ceil(height)};
    }

    const auto paint = [=](Surface& surface) {
        if (!page.isTransparent)
            surface.fill({QPointF(), size}, scene.theme->ground);
        surface.push({parts.margin, parts.margin}, 1);
        paintParts(surface, scene, page, parts);
        surface.pop();
    };
    return {.title = titleOf(scene, page), .size = size, .paint = paint, .isTransparent = page.isTransparent};
}

void paintOnDevice(const Picture& picture, QPaintDevice& device, double scale) {
    PainterSurface surface(&device);
    surface.push({}, scale);
    picture.paint(surface);
    surface.pop();
}

QSize sizeInPixels(QSizeF size, double scale) {
    return (size * scale).toSize().expandedTo({1, 1});
}

QImage renderImage(const Picture& picture, double scale) {
    const QSize size = sizeInPixels(picture.size, scale);
    QImage image(size, picture.isTransparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    if (image.isNull())
        return image;
    image.fill(picture.isTransparent ? Qt::transparent : Qt::white);
    paintOnDevice(picture, image, scale);
    return image;
}

} // namespace rehearse
