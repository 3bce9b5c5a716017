#include "app/paint/theme.h"

#include "engine/base/text.h"
#include "engine/view/colours.h"

#include <cmath>

namespace rehearse {
namespace {

QColor rgb(QRgb code) {
    return QColor::fromRgb(code);
}

} // namespace

const Theme& Theme::light() {
    static const Theme theme{.isDark = false,
                             .ground = rgb(0xffffff),
                             .band = rgb(0xf8fafc),
                             .chrome = rgb(0xf4f6f9),
                             .card = rgb(0xffffff),
                             .border = rgb(0xd5dbe5),
                             .text = rgb(0x182234),
                             .muted = rgb(0x5d6879),
                             .faint = rgb(0x9aa4b2),
                             .accent = rgb(0x2f6fc4),
                             .good = rgb(0x178a47),
                             .caution = rgb(0xb96400),
                             .bad = rgb(cycleColour),
                             .replace = rgb(0xa22fb0)};
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme{.isDark = true,
                             .ground = rgb(0x14181f),
                             .band = rgb(0x181d26),
                             .chrome = rgb(0x1c222c),
                             .card = rgb(0x232a36),
                             .border = rgb(0x384252),
                             .text = rgb(0xe6eaf0),
                             .muted = rgb(0x9ca7b7),
                             .faint = rgb(0x6b7687),
                             .accent = rgb(0x5f9cf0),
                             .good = rgb(0x3fbf74),
                             .caution = rgb(0xf0a23c),
                             .bad = rgb(0xf56b73),
                             .replace = rgb(0xd98ae6)};
    return theme;
}

QColor Theme::of(Family family) const {
    return mix(rgb(colourOf(family)), Qt::white, isDark ? 0.15 : 0);
}

QColor Theme::of(EdgeKind kind) const {
    return mix(rgb(colourOf(kind)), Qt::white, isDark ? 0.28 : 0);
}

QColor Theme::of(Action action) const {
    const QColor colours[] = {bad, good, caution, replace, bad, accent, muted};
    return colours[static_cast<std::size_t>(action)];
}

QColor Theme::of(Verb verb) const {
    constexpr QRgb colours[] = {0x27995a, 0xc97c0c, 0xd9474f, 0x5b7fae, 0x0d9488, 0x8b52d9, 0x3f7fd0, 0x6f7b8e};
    return rgb(colours[static_cast<std::size_t>(verb)]);
}

QColor Theme::of(Tone tone) const {
    const QColor colours[] = {muted, good, caution, bad};
    return colours[static_cast<std::size_t>(tone)];
}

QColor Theme::tint(const QColor& colour, double strength) const {
    return mix(ground, colour, strength);
}

QColor mix(const QColor& from, const QColor& to, double share) {
    const auto channel = [&](int a, int b) { return static_cast<int>(std::lround(a + (b - a) * share)); };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()), channel(from.blue(), to.blue())};
}

QString shown(std::string_view text) {
    return QString::fromStdString(printable(text));
}

} // namespace rehearse
