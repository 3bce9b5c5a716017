#include "app/paint/svg_markup.h"

#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <utility>

namespace rehearse::svg {
namespace {

/// Appending to a QByteArray costs more than spelling a number does, so short pieces are gathered here first.
class Piece {
public:
    Piece& operator<<(char letter) {
        letters_.push_back(letter);
        return *this;
    }

    Piece& operator<<(std::string_view text) {
        letters_.append(text);
        return *this;
    }

    /// To a hundredth. Whole numbers are written several times as fast as fractions are.
    Piece& operator<<(double number) {
        const long long hundredths = std::llround(std::abs(number) * 100);
        if (number < 0 && hundredths > 0)
            *this << '-';
        const fmt::format_int whole(hundredths / 100);
        *this << std::string_view(whole.data(), whole.size());
        if (hundredths % 100 != 0)
            *this << '.' << static_cast<char>('0' + hundredths / 10 % 10);
        if (hundredths % 10 != 0)
            *this << static_cast<char>('0' + hundredths % 10);
        return *this;
    }

    void addAttribute(std::string_view name, double number) { *this << ' ' << name << "=\"" << number << '"'; }
    void addTo(QByteArray& bytes) const { bytes.append(letters_.data(), static_cast<qsizetype>(letters_.size())); }

private:
    fmt::memory_buffer letters_;
};

void addText(QByteArray& bytes, const QString& text) {
    QString escaped = text.toHtmlEscaped();
    escaped.removeIf([](QChar c) { return c.unicode() < 0x20 || c.unicode() >= 0xFFFE; }); // XML cannot hold these.
    bytes += escaped.toUtf8();
}

void addStroke(Piece& piece, const Stroke& stroke) {
    if (stroke.colour.isValid())
        piece.addAttribute("stroke-width", stroke.width);
    std::string_view before = " stroke-dasharray=\"";
    for (const double length : stroke.dashes)
        piece << std::exchange(before, " ") << length;
    if (!stroke.dashes.empty())
        piece << '"';
}

} // namespace

void open(QByteArray& bytes, QSizeF size, const QString& title) {
    Piece tag;
    tag << "<svg xmlns=\"http://www.w3.org/2000/svg\"";
    tag.addAttribute("width", size.width());
    tag.addAttribute("height", size.height());
    tag << " viewBox=\"0 0 " << size.width() << ' ' << size.height();
    tag << "\" font-family=\"Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif\" fill=\"none\" "
           "stroke-linejoin=\"round\">\n";
    tag.addTo(bytes);
    if (title.isEmpty())
        return;
    bytes += "<title>";
    addText(bytes, title);
    bytes += "</title>\n";
}

void startPath(QByteArray& bytes, const QPainterPath& path, const Stroke& stroke) {
    // By QPainterPath::ElementType: move, line, curve, and a curve's further points.
    constexpr char commands[] = {'M', 'L', 'C', ' '};
    Piece tag;
    tag << "<path d=\"";
    for (int i = 0; i < path.elementCount(); ++i) {
        const QPainterPath::Element element = path.elementAt(i);
        tag << commands[element.type] << element.x << ' ' << element.y;
    }
    tag << '"';
    addStroke(tag, stroke);
    tag.addTo(bytes);
}

void startBox(QByteArray& bytes, const QRectF& rect, double radius, const Stroke& stroke) {
    Piece tag;
    tag << "<rect";
    tag.addAttribute("x", rect.x());
    tag.addAttribute("y", rect.y());
    tag.addAttribute("width", std::max(rect.width(), 0.0));
    tag.addAttribute("height", std::max(rect.height(), 0.0));
    if (radius > 0)
        tag.addAttribute("rx", radius);
    addStroke(tag, stroke);
    tag.addTo(bytes);
}

void startText(QByteArray& bytes, QPointF baseline, const QString& text, const TextStyle& style) {
    Piece tag;
    tag << "<text";
    tag.addAttribute("x", baseline.x());
    tag.addAttribute("y", baseline.y());
    tag.addAttribute("font-size", style.size);
    if (style.bold)
        tag << " font-weight=\"600\"";
    if (style.monospaced)
        tag << " font-family=\"monospace\"";
    if (style.align == Qt::AlignRight)
        tag << " text-anchor=\"end\"";
    else if (style.align != Qt::AlignLeft)
        tag << " text-anchor=\"middle\"";
    if (text.contains(u"  "))
        tag << " xml:space=\"preserve\"";
    tag.addTo(bytes);
}

void addColour(QByteArray& bytes, const char* name, const QColor& colour) {
    if (!colour.isValid())
        return;
    char digits[8];
    // With its alpha in front, the number has all six digits.
    std::to_chars(std::begin(digits), std::end(digits), colour.rgb(), 16);
    (Piece() << ' ' << name << "=\"#" << std::string_view(digits + 2, 6) << '"').addTo(bytes);
}

void addNumber(QByteArray& bytes, double number) {
    (Piece() << number).addTo(bytes);
}

void endText(QByteArray& bytes, const QString& text) {
    bytes += '>';
    addText(bytes, text);
    bytes += "</text>\n";
}

} // namespace rehearse::svg
