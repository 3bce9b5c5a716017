#include "app/export/encoders.h"

#include "app/export/exporter.h"
#include "app/paint/svg_surface.h"
#include "engine/report/graph_languages.h"

#include "app/paint/painter_surface.h"
#include "engine/view/frames.h"
#include <QBuffer>
#include <QPdfWriter>
#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace rehearse {
namespace {

/// The largest scale at which no side is longer than that.
double scaleWithin(double longestSide, QSizeF size) {
    return longestSide / std::max(size.width(), size.height());
}

double largestPngScale(QSizeF size) {
    constexpr double longestSide = 32'000;
    constexpr double mostPixels = 255e6;
    const double byArea = std::sqrt(mostPixels / (size.width() * size.height()));
    return std::min(scaleWithin(longestSide, size), byArea);
}

} // namespace

std::optional<FileParts> encodeSvg(const ExportJob& job, Diagnostics&) {
    const Picture picture = job.picture();
    SvgSurface surface(picture.size, picture.title);
    picture.paint(surface);
    return surface.finish();
}

std::optional<FileParts> encodePng(const ExportJob& job, Diagnostics& diagnostics) {
    const Picture picture = job.picture();
    const double scale = std::min(job.scale, largestPngScale(picture.size));
    if (scale < job.scale) {
        const std::string message =
            fmt::format("the PNG is scaled to {:.2f} to stay within 32,000 pixels a side and 256 megapixels", scale);
        diagnostics.push_back(makeWarning(Stage::Call, Code::Limit, message, "SVG and PDF have no such limit."));
    }
    QByteArray bytes;
    QBuffer buffer(&bytes);
    if (renderImage(picture, scale).save(&buffer, "PNG"))
        return FileParts{bytes};
    diagnostics.push_back(makeError(Stage::Call, Code::Unwritable, "there is not enough memory for a PNG of this size",
                                    "Lower the scale, or export SVG."));
    return std::nullopt;
}

std::optional<FileParts> encodePdf(const ExportJob& job, Diagnostics&) {
    constexpr double pointsPerPixel = 0.75;
    constexpr double longestSide = 14'400; // In points; viewers refuse a larger page.
    QByteArray bytes;
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("Rehearse");
    writer.setResolution(72);

    std::optional<PainterSurface> surface;
    for (const ExportJob& frame : job.frames()) {
        const Picture picture = frame.picture();
        const double scale = std::min(pointsPerPixel, scaleWithin(longestSide, picture.size));
        writer.setTitle(picture.title);
        writer.setPageSize(QPageSize(picture.size * scale, QPageSize::Point, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        if (surface)
            writer.newPage();
        else
            surface.emplace(&writer);
        surface->push({}, scale);
        picture.paint(*surface);
        surface->pop();
    }
    surface.reset(); // This ends the file.
    return FileParts{bytes};
}

std::optional<FileParts> encodeDot(const ExportJob& job, Diagnostics&) {
    return FileParts{QByteArray::fromStdString(toDot(job.scene.rehearsal(), withoutFrames(job.scene.view())))};
}

std::optional<FileParts> encodeMermaid(const ExportJob& job, Diagnostics& diagnostics) {
    const View view = withoutFrames(job.scene.view());
    const std::string diagram = toMermaid(job.scene.rehearsal(), view);
    warnIfPastMermaidsLimits(view, diagram, diagnostics);
    return FileParts{QByteArray::fromStdString(diagram)};
}

} // namespace rehearse
