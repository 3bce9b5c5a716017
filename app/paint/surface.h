#pragma once

#include <QColor>
#include <QFont>
#include <QPainterPath>
#include <QRectF>
#include <QStringList>
#include <functional>
#include <vector>

namespace rehearse {

/// An invalid colour draws nothing.
struct Stroke {
    QColor colour{};
    double width = 1;
    /// Lengths of dashes and gaps in turn.
    std::vector<double> dashes{};
};

struct TextStyle {
    /// In pixels.
    int size = 12;
    QColor colour{};
    bool bold = false;
    Qt::AlignmentFlag align = Qt::AlignLeft;
    bool monospaced = false;
};

QFont fontOf(const TextStyle& style);
/// Finding the fonts takes a while the first time, which any thread can do ahead.
void findFonts();
double widthOf(const QString& text, const TextStyle& style);
/// Shortened in the middle, since addresses differ at their ends.
QString elided(const QString& text, const TextStyle& style, double width);
/// Of several wordings, the longest first. Empty if none fits.
QString firstNarrowerThan(double width, const QStringList& texts, const TextStyle& style);

/// In at most so many lines. The last takes all that is left, and may be too long.
QStringList wrapped(const QString& text, const TextStyle& style, double width, qsizetype mostLines);

/// What the painters draw on. The screen, PNG and PDF are one kind; SVG is the other.
class Surface {
public:
    Surface() = default;
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    virtual ~Surface() = default;

    virtual void path(const QPainterPath& path, const QColor& fill, const Stroke& stroke) = 0;
    virtual void box(const QRectF& rect, double radius, const QColor& fill, const Stroke& stroke) = 0;
    /// The style's alignment says which end of the text lies at the point.
    virtual void text(QPointF baseline, const QString& text, const TextStyle& style) = 0;
    /// Until the matching `pop`, all is scaled and then moved.
    virtual void push(QPointF offset, double scale) = 0;
    /// The same, with x and y changed over. It is for lines, since text would come out mirrored.
    virtual void pushMirrored() = 0;
    virtual void pop() = 0;

    using Layer = std::function<void(Surface&)>;
    /// One over the other. A surface may paint the two at the same time, so they must change nothing that they share.
    virtual void layers(const Layer& below, const Layer& above);

    void fill(const QRectF& rect, const QColor& colour, double radius = 0) { box(rect, radius, colour, {}); }
    void line(std::initializer_list<QPointF> points, const Stroke& stroke);
    void polygon(std::initializer_list<QPointF> points, const QColor& fill);
    void dot(QPointF centre, double radius, const QColor& fill, const Stroke& stroke = {});
    /// One line, centred in the rectangle's height and shortened to its width. Gives the width used.
    double label(const QRectF& rect, const QString& text, const TextStyle& style);
};

} // namespace rehearse
