#include "app/paint/surface.h"

#include <QFontDatabase>
#include <QFontMetricsF>
#include <QGuiApplication>
#include <QHash>
#include <QThreadStorage>
#include <map>

namespace rehearse {
namespace {

struct Face {
    QFont font;
    QFontMetricsF metrics;
    /// Shaping a text to measure it costs as much as drawing it.
    mutable QHash<QString, double> widths{};
};

const Face& faceOf(const TextStyle& style) {
    // Not thread_local: a font must not outlive the application, and the main thread's end comes after that.
    static QThreadStorage<std::map<std::tuple<int, bool, bool>, Face>> storage;
    auto& faces = storage.localData();
    const std::tuple key(style.size, style.bold, style.monospaced);
    if (const auto known = faces.find(key); known != faces.end())
        return known->second;
    QFont font = style.monospaced ? QFontDatabase::systemFont(QFontDatabase::FixedFont) : QGuiApplication::font();
    if (!style.monospaced)
        font.setFamilies({"Inter", font.family()});
    font.setPixelSize(style.size);
    font.setWeight(style.bold ? QFont::DemiBold : QFont::Normal);
    font.setHintingPreference(QFont::PreferNoHinting); // Text must keep its width at any zoom.
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return faces.emplace(key, Face{font, QFontMetricsF(font)}).first->second;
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

double widthOf(const QString& text, const TextStyle& style) {
    constexpr int mostKept = 20'000;
    const Face& face = faceOf(style);
    if (face.widths.size() > mostKept)
        face.widths.clear();
    double& width = face.widths[text];
    return width > 0 ? width : width = face.metrics.horizontalAdvance(text);
}

QString elided(const QString& text, const TextStyle& style, double width) {
    return faceOf(style).metrics.elidedText(text, Qt::ElideMiddle, width + 0.5);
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
    double width = widthOf(whole, style);
    QString fitting = whole;
    if (width > rect.width() + 0.5) {
        fitting = elided(whole, style, rect.width());
        width = widthOf(fitting, style);
    }
    const double x = style.align == Qt::AlignLeft    ? rect.left()
                     : style.align == Qt::AlignRight ? rect.right()
                                                     : rect.center().x();
    if (!fitting.isEmpty())
        text({x, rect.center().y() + style.size * 0.36}, fitting, style);
    return width;
}

} // namespace rehearse
