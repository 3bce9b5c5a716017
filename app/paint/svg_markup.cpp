#include "app/paint/svg_markup.h"

#include <charconv>
#include <cmath>

namespace rehearse::svg {
namespace {

void addAttribute(QByteArray& bytes, const char* name, double number) {
    bytes.append(' ').append(name).append("=\"");
    addNumber(bytes, number);
    bytes += '"';
}

void addText(QByteArray& bytes, const QString& text) {
    QString escaped = text.toHtmlEscaped();
    escaped.removeIf([](QChar c) { return c.unicode() < 0x20 || c.unicode() >= 0xFFFE; }); // XML cannot hold these.
    bytes += escaped.toUtf8();
}

void addStroke(QByteArray& bytes, const Stroke& stroke) {
    if (stroke.colour.isValid())
        addAttribute(bytes, "stroke-width", stroke.width);
    if (stroke.dashes.empty())
        return;
    bytes += " stroke-dasharray=\"";
    for (const double length : stroke.dashes) {
        addNumber(bytes, length);
        bytes += ' ';
    }
    bytes.back() = '"';
}

} // namespace

void open(QByteArray& bytes, QSizeF size, const QString& title) {
    bytes += "<svg xmlns=\"http://www.w3.org/2000/svg\"";
    addAttribute(bytes, "width", size.width());
    addAttribute(bytes, "height", size.height());
    bytes += " viewBox=\"0 0 ";
    addNumber(bytes, size.width());
    bytes += ' ';
    addNumber(bytes, size.height());
    bytes += "\" font-family=\"Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif\" fill=\"none\" "
             "stroke-linejoin=\"round\">\n";
    if (title.isEmpty())
        return;
    bytes += "<title>";
    addText(bytes, title);
    bytes += "</title>\n";
}

void startPath(QByteArray& bytes, const QPainterPath& path, const Stroke& stroke) {
    // By QPainterPath::ElementType: move, line, curve, and a curve's further points.
    constexpr char commands[] = {'M', 'L', 'C', ' '};
    bytes += "<path d=\"";
    for (int i = 0; i < path.elementCount(); ++i) {
        const QPainterPath::Element element = path.elementAt(i);
        bytes += commands[element.type];
        addNumber(bytes, element.x);
        bytes += ' ';
        addNumber(bytes, element.y);
    }
    bytes += '"';
    addStroke(bytes, stroke);
}

void startBox(QByteArray& bytes, const QRectF& rect, double radius, const Stroke& stroke) {
    bytes += "<rect";
    addAttribute(bytes, "x", rect.x());
    addAttribute(bytes, "y", rect.y());
    addAttribute(bytes, "width", std::max(rect.width(), 0.0));
    addAttribute(bytes, "height", std::max(rect.height(), 0.0));
    if (radius > 0)
        addAttribute(bytes, "rx", radius);
    addStroke(bytes, stroke);
}

void startText(QByteArray& bytes, QPointF baseline, const QString& text, const TextStyle& style) {
    bytes += "<text";
    addAttribute(bytes, "x", baseline.x());
    addAttribute(bytes, "y", baseline.y());
    addAttribute(bytes, "font-size", style.size);
    if (style.bold)
        bytes += " font-weight=\"600\"";
    if (style.monospaced)
        bytes += " font-family=\"monospace\"";
    if (style.align == Qt::AlignRight)
        bytes += " text-anchor=\"end\"";
    else if (style.align != Qt::AlignLeft)
        bytes += " text-anchor=\"middle\"";
    if (text.contains(u"  "))
        bytes += " xml:space=\"preserve\"";
}

void addColour(QByteArray& bytes, const char* name, const QColor& colour) {
    if (!colour.isValid())
        return;
    char digits[8];
    // With its alpha in front, the number has all six digits.
    std::to_chars(std::begin(digits), std::end(digits), colour.rgb(), 16);
    bytes.append(' ').append(name).append("=\"#").append(digits + 2, 6).append('"');
}

/// To a hundredth. Whole numbers are written several times as fast as fractions are.
void addNumber(QByteArray& bytes, double number) {
    const long long hundredths = std::llround(std::abs(number) * 100);
    char digits[32];
    char* end = digits;
    if (number < 0 && hundredths > 0)
        *end++ = '-';
    end = std::to_chars(end, std::end(digits) - 3, hundredths / 100).ptr;
    if (hundredths % 100 != 0) {
        *end++ = '.';
        *end++ = static_cast<char>('0' + hundredths / 10 % 10);
    }
    if (hundredths % 10 != 0)
        *end++ = static_cast<char>('0' + hundredths % 10);
    bytes.append(digits, end - digits);
}

void endText(QByteArray& bytes, const QString& text) {
    bytes += '>';
    addText(bytes, text);
    bytes += "</text>\n";
}

} // namespace rehearse::svg
