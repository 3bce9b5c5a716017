#include "app/export/gif_writer.h"

#include "app/export/gif_palette.h"

#include <array>
#include <bit>
#include <cmath>
#include <gif_lib.h>
#include <span>
#include <utility>

namespace rehearse {
namespace {

int appendGifBytes(GifFileType* file, const GifByteType* bytes, int count) {
    static_cast<QByteArray*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
}

std::span<const QRgb> pixelsOfRow(const QImage& image, int y) {
    return {reinterpret_cast<const QRgb*>(image.constScanLine(y)), static_cast<std::size_t>(image.width())};
}

/// Calls `visit(y, from, to, colour)` for each run of new pixels of one colour.
template <class Visit>
void forEachNewRun(const QImage& last, const QImage& image, const Visit& visit) {
    for (int y = 0; y < image.height(); ++y) {
        const std::span<const QRgb> before = pixelsOfRow(last, y);
        const std::span<const QRgb> row = pixelsOfRow(image, y);
        if (std::ranges::equal(before, row))
            continue;
        for (std::size_t x = 0; x < row.size();) {
            const std::size_t from = x;
            while (x < row.size() && row[x] != before[x] && row[x] == row[from])
                ++x;
            if (x > from)
                visit(y, static_cast<int>(from), static_cast<int>(x), row[from]);
            else
                ++x;
        }
    }
}

} // namespace

GifWriter::GifWriter(QSize size)
    : file_(EGifOpen(&bytes_, appendGifBytes, nullptr)), last_(size, QImage::Format_ARGB32) {
    if (!file_ || last_.isNull())
        throw std::bad_alloc();
    last_.fill(Qt::transparent); // So every pixel of the first frame is new.
    EGifSetGifVersion(file_, /*gif89=*/true);
    check(EGifPutScreenDesc(file_, size.width(), size.height(), 8, 0, nullptr));
    writeLoop();
}

GifWriter::~GifWriter() {
    if (file_)
        EGifCloseFile(file_, nullptr);
}

void GifWriter::check(int status) {
    hasFailed_ = hasFailed_ || status == GIF_ERROR;
}

void GifWriter::writeLoop() {
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
    check(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file_, application.size(), application.data()));
    check(EGifPutExtensionBlock(file_, forEver.size(), forEver.data()));
    check(EGifPutExtensionTrailer(file_));
}

void GifWriter::writeDelay(double seconds, int transparent) {
    const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                       .UserInputFlag = false,
                                       .DelayTime = static_cast<int>(std::lround(100 * seconds)),
                                       .TransparentColor = transparent};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    check(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
}

void GifWriter::addFrame(const QImage& image, double seconds) {
    // Fewer than a GIF can have. They are as sharp to the eye, and pack better.
    constexpr std::size_t mostColours = 127;
    QHash<QRgb, int> pixelCounts;
    QRect area;
    forEachNewRun(last_, image, [&](int y, int from, int to, QRgb colour) {
        pixelCounts[colour] += to - from;
        area |= QRect(from, y, to - from, 1);
    });
    if (area.isEmpty())
        area = {0, 0, 1, 1};
    const GifPalette palette = choosePalette(pixelCounts, mostColours);

    const auto transparent = static_cast<GifPixelType>(palette.colours.size());
    std::vector<GifPixelType> pixels(static_cast<std::size_t>(area.width()) * area.height(), transparent);
    forEachNewRun(last_, image, [&](int y, int from, int to, QRgb colour) {
        const std::ptrdiff_t start = std::ptrdiff_t(y - area.top()) * area.width() + from - area.left();
        std::fill_n(pixels.begin() + start, to - from, palette.indexOf.value(colour));
    });

    std::vector<GifColorType> colours;
    for (const QRgb colour : palette.colours)
        colours.push_back({GifByteType(qRed(colour)), GifByteType(qGreen(colour)), GifByteType(qBlue(colour))});
    colours.resize(std::max<std::size_t>(std::bit_ceil(colours.size() + 1), 2));
    const auto count = static_cast<int>(colours.size());
    const ColorMapObject map{
        .ColorCount = count, .BitsPerPixel = GifBitSize(count), .SortFlag = false, .Colors = colours.data()};

    writeDelay(seconds, transparent);
    check(EGifPutImageDesc(file_, area.left(), area.top(), area.width(), area.height(), /*interlace=*/false, &map));
    check(EGifPutLine(file_, pixels.data(), static_cast<int>(pixels.size())));
    last_ = image;
}

std::optional<QByteArray> GifWriter::finish() {
    check(EGifCloseFile(std::exchange(file_, nullptr), nullptr));
    if (hasFailed_)
        return std::nullopt;
    return std::move(bytes_);
}

} // namespace rehearse
