#include "app/export/gif_palette.h"

#include <algorithm>
#include <limits>

namespace rehearse {
namespace {

struct CountedColour {
    QRgb colour = 0;
    long long pixels = 0;
    /// To the nearest colour of the palette so far.
    int distance = std::numeric_limits<int>::max();
    unsigned char nearest = 0;

    long long error() const { return pixels * distance; }
};

int distanceBetween(QRgb one, QRgb other) {
    const int red = qRed(one) - qRed(other);
    const int green = qGreen(one) - qGreen(other);
    const int blue = qBlue(one) - qBlue(other);
    return red * red + green * green + blue * blue;
}

} // namespace

GifPalette choosePalette(const QHash<QRgb, int>& pixelCounts, std::size_t mostColours) {
    std::vector<CountedColour> counted;
    for (const auto& [colour, pixels] : pixelCounts.asKeyValueRange())
        counted.push_back({colour, pixels});
    std::ranges::sort(counted, {}, &CountedColour::colour); // The order of a hash differs from run to run.

    GifPalette palette;
    while (!counted.empty() && palette.colours.size() < mostColours) {
        const CountedColour worstServed = *std::ranges::max_element(counted, {}, &CountedColour::error);
        if (worstServed.error() == 0)
            break;
        for (CountedColour& other : counted) {
            const int distance = distanceBetween(other.colour, worstServed.colour);
            if (distance < other.distance) {
                other.distance = distance;
                other.nearest = static_cast<unsigned char>(palette.colours.size());
            }
        }
        palette.colours.push_back(worstServed.colour);
    }
    for (const CountedColour& entry : counted)
        palette.indexOf.insert(entry.colour, entry.nearest);
    return palette;
}

} // namespace rehearse
