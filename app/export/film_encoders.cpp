#include "app/export/encoders.h"

#include "app/export/film.h"
#include "app/export/gif_writer.h"
#include "app/export/reel.h"
#include "app/paint/svg_markup.h"

#include <cmath>
#include <fmt/format.h>
#include <set>

namespace rehearse {
namespace {

constexpr std::size_t mostFramesOfGif = 160;
// A browser runs an animation for each thing that comes and goes.
constexpr std::size_t mostFramesOfSvg = 120;

void warnIfStill(const Film& film, Diagnostics& diagnostics) {
    if (film.frameCount() == 1)
        diagnostics.push_back(makeWarning(Stage::Call, Code::NothingToPlay,
                                          "nothing runs in this apply, so the film has one frame",
                                          "Export PNG or SVG for a still."));
}

double scaleOfGif(double asked, QSizeF size, Diagnostics& diagnostics) {
    constexpr double longestSide = 4096;
    const double largest = longestSide / std::max(size.width(), size.height());
    if (asked <= largest)
        return asked;
    diagnostics.push_back(
        makeWarning(Stage::Call, Code::Limit,
                    fmt::format("the GIF is scaled to {:.2f} to stay within 4,096 pixels a side", largest),
                    "An animated SVG has no such limit."));
    return largest;
}

std::string nameOfAnimation(Reel::Showing showing) {
    return fmt::format("f{}-{}", showing.from, showing.to);
}

/// Those who ask for less motion get the first frame, as does a program that plays nothing.
QByteArray styleOfAnimations(const Film& film, const std::set<Reel::Showing>& showings) {
    std::vector<double> starts{0};
    for (std::size_t index = 0; index < film.frameCount(); ++index)
        starts.push_back(starts.back() + film.secondsOf(index));
    const auto percentAt = [&](std::size_t frame) { return 100 * starts[frame] / starts.back(); };

    std::string style = "<style>@media (prefers-reduced-motion: no-preference) {\n";
    style += fmt::format("g[class]{{animation:{:.2f}s step-end infinite}}\n", starts.back());
    for (const Reel::Showing showing : showings)
        style += fmt::format("g.{0}{{animation-name:{0}}}@keyframes "
                             "{0}{{{1:.3f}%{{visibility:visible}}{2:.3f}%,to{{visibility:hidden}}}}\n",
                             nameOfAnimation(showing), percentAt(showing.from), percentAt(showing.to));
    return QByteArray::fromStdString(style + "}</style>\n");
}

} // namespace

std::optional<FileParts> encodeGif(const ExportJob& job, Diagnostics& diagnostics) {
    const Film film(job, mostFramesOfGif);
    warnIfStill(film, diagnostics);
    const QSizeF size = film.frame(0).size;
    const double scale = scaleOfGif(job.scale, size, diagnostics);

    GifWriter writer(sizeInPixels(size, scale));
    for (std::size_t index = 0; index < film.frameCount(); ++index) {
        if (!job.goesOn(index, film.frameCount()))
            return std::nullopt;
        Picture picture = film.frame(index);
        picture.size = size;
        picture.isTransparent = false;
        const QImage image = renderImage(picture, scale);
        if (image.isNull())
            throw std::bad_alloc();
        writer.addFrame(image, film.secondsOf(index));
    }
    if (const std::optional<QByteArray> bytes = writer.finish())
        return FileParts{*bytes};
    diagnostics.push_back(makeError(Stage::Call, Code::Unwritable, "giflib cannot make this film",
                                    "Lower the scale, or export an animated SVG."));
    return std::nullopt;
}

std::optional<FileParts> encodeAnimatedSvg(const ExportJob& job, Diagnostics& diagnostics) {
    const Film film(job, mostFramesOfSvg);
    warnIfStill(film, diagnostics);
    Reel reel;
    for (std::size_t index = 0; index < film.frameCount(); ++index) {
        if (!job.goesOn(index, film.frameCount()))
            return std::nullopt;
        reel.addFrame(shapesOf(film.frame(index)));
    }

    std::set<Reel::Showing> showings;
    const auto addShowing = [&](QByteArray& bytes, Reel::Showing showing) {
        showings.insert(showing);
        bytes += " class=\"" + QByteArray::fromStdString(nameOfAnimation(showing)) + '"';
        if (showing.from > 0)
            bytes += " visibility=\"hidden\"";
    };
    const auto addColours = [](QByteArray& bytes, const Shape& shape) {
        svg::addColour(bytes, "fill", shape.colours.fill);
        svg::addColour(bytes, "stroke", shape.colours.stroke);
    };
    const QByteArray shapes = reel.markup({addShowing, addColours});

    const Picture first = film.frame(0);
    QByteArray bytes = svg::declaration;
    svg::open(bytes, first.size, first.title);
    return FileParts{bytes, styleOfAnimations(film, showings), shapes, "</svg>\n"};
}

} // namespace rehearse
