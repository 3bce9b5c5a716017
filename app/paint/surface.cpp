#include "app/paint/surface.h"

#include <QFontDatabase>
#include <QFontMetricsF>
#include <QGuiApplication>
#include <QHash>
#include <QThreadStorage>
#include <map>

namespace rehearse {
namespace {

constexpr std::size_t plainCount = 128;

struct Face {
    QFont font;
    QFontMetricsF metrics;
    /// Shaping a text to measure it costs as much as drawing it.
    mutable QHash<QString, double> widths{};
    /// For each two plain characters, how far the second moves the pen after the first; 0 until it is asked for.
    mutable std::vector<float> advances = std::vector<float>(plainCount * plainCount);
};

/// What tells one font from another.
struct FaceKey {
    int size = 0;
    bool bold = false;
    bool monospaced = false;
    auto operator<=>(const FaceKey&) const = default;
};

QFont makeFont(const TextStyle& style) {
    QFont font;
    if (style.monospaced) {
        font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    } else {
        font = QGuiApplication::font();
        font.setFamilies({"Inter", font.family()});
    }
    font.setPixelSize(style.size);
    font.setWeight(style.bold ? QFont::DemiBold : QFont::Normal);
    font.setHintingPreference(QFont::PreferNoHinting); // Text must keep its width at any zoom.
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

const Face& faceOf(const TextStyle& style) {
    // Not thread_local: a font must not outlive the application, and the main thread's end comes after that.
    static QThreadStorage<std::map<FaceKey, Face>> storage;
    std::map<FaceKey, Face>& faces = storage.localData();
    const FaceKey key{style.size, style.bold, style.monospaced};
    auto known = faces.find(key);
    if (known == faces.end()) {
        const QFont font = makeFont(style);
        known = faces.emplace(key, Face{font, QFontMetricsF(font)}).first;
    }
    return known->second;
}

double shapedWidthOf(const QString& text, const Face& face) {
    constexpr int mostKept = 20'000;
    if (face.widths.size() > mostKept)
        face.widths.clear();
    double& width = face.widths[text];
    if (width <= 0)
        width = face.metrics.horizontalAdvance(text);
    return width;
}

/// Names are many and all differ, but their pairs of letters are few. A pair has its kerning.
double widthByPairsOf(const QString& text, const Face& face) {
    double width = shapedWidthOf(text.left(1), face);
    for (qsizetype at = 1; at < text.size(); ++at) {
        float& advance = face.advances[text[at - 1].unicode() * plainCount + text[at].unicode()];
        if (advance == 0)
            advance = static_cast<float>(face.metrics.horizontalAdvance(text.mid(at - 1, 2)) -
                                         shapedWidthOf(text.mid(at - 1, 1), face));
        width += advance;
    }
    return width;
}

/// It has no space and no sign that a font might join with its neighbours.
bool isPlainName(const QString& text) {
    const auto isPlain = [](QChar c) {
        return c.unicode() < plainCount && (c.isLetterOrNumber() || c == '_' || c == '.');
    };
    return std::ranges::all_of(text, isPlain);
}

double anchorIn(const QRectF& rect, Qt::AlignmentFlag align) {
    if (align == Qt::AlignLeft)
        return rect.left();
    if (align == Qt::AlignRight)
        return rect.right();
    return rect.center().x();
}

QPainterPath through(std::initializer_list<QPointF> points) {
    QPainterPath path(*points.begin());
    for (const QPointF* point = points.begin() + 1; point != points.end(); ++point)
        path.lineTo(*point);
    return path;
}

} // namespace

QFont fontOf(const TextStyle& style) {
    return faceOf(style).font;
}

void findFonts() {
    widthOf("a", {});
    widthOf("a", {.bold = true});
    widthOf("+", {.bold = true, .monospaced = true});
}

double widthOf(const QString& text, const TextStyle& style) {
    const Face& face = faceOf(style);
    if (isPlainName(text))
        return widthByPairsOf(text, face);
    return shapedWidthOf(text, face);
}

QString elided(const QString& text, const TextStyle& style, double width) {
    // No letter is narrower than a fifth of its size, so more than this cannot stay at either end.
    const auto mostAtOneEnd = static_cast<qsizetype>(std::max(width, 0.0) / 2 / (style.size / 5.0)) + 2;
    const bool isFarTooLong = text.size() > 2 * mostAtOneEnd && isPlainName(text);
    const QString ends = isFarTooLong ? text.left(mostAtOneEnd) + text.right(mostAtOneEnd) : text;
    return faceOf(style).metrics.elidedText(ends, Qt::ElideMiddle, width + 0.5);
}

QString firstNarrowerThan(double width, const QStringList& texts, const TextStyle& style) {
    for (const QString& text : texts)
        if (widthOf(text, style) < width)
            return text;
    return {};
}

void Surface::layers(const Layer& below, const Layer& above) {
    below(*this);
    above(*this);
}

void Surface::line(std::initializer_list<QPointF> points, const Stroke& stroke) {
    path(through(points), {}, stroke);
}

void Surface::polygon(std::initializer_list<QPointF> points, const QColor& fill) {
    QPainterPath outline = through(points);
    outline.closeSubpath();
    path(outline, fill, {});
}

void Surface::dot(QPointF centre, double radius, const QColor& fill, const Stroke& stroke) {
    box({centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius}, radius, fill, stroke);
}

double Surface::label(const QRectF& rect, const QString& whole, const TextStyle& style) {
    if (whole.isEmpty())
        return 0;
    double width = widthOf(whole, style);
    QString fitting = whole;
    if (width > rect.width() + 0.5) {
        fitting = elided(whole, style, rect.width());
        width = widthOf(fitting, style);
    }
    const QPointF baseline(anchorIn(rect, style.align), rect.center().y() + style.size * 0.36);
    if (!fitting.isEmpty())
        text(baseline, fitting, style);
    return width;
}

QStringList wrapped(const QString& text, const TextStyle& style, double width, qsizetype mostLines) {
    QStringList lines;
    for (const QString& word : text.split(' ')) {
        const bool staysInLine =
            !lines.isEmpty() && (lines.size() == mostLines || widthOf(lines.last() + ' ' + word, style) <= width);
        if (staysInLine)
            lines.last() += ' ' + word;
        else
            lines.append(word);
    }
    return lines;
}

} // namespace rehearse
