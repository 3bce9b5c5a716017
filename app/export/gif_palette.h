#pragma once

#include <QHash>
#include <QRgb>
#include <vector>

namespace rehearse {

struct GifPalette {
    std::vector<QRgb> colours{};
    /// For each colour that was counted, the nearest of those.
    QHash<QRgb, unsigned char> indexOf{};
};

/// The colours of large areas stay exact, and the rest goes to the edges of letters and lines. Nothing is dithered.
/// giflib's own quantiser keeps five bits a channel, which turns white grey and loses the bands behind the columns.
GifPalette choosePalette(const QHash<QRgb, int>& pixelCounts, std::size_t mostColours);

} // namespace rehearse
