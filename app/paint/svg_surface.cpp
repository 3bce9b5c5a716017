#include "app/paint/svg_surface.h"

#include "engine/base/text.h"

#include <cmath>

namespace rehearse {
namespace {

QString number(double value) {
    return QString::fromStdString(formatNumber(std::round(value * 100) / 100));
}

} // namespace

SvgSurface::SvgSurface(QSizeF size, const QString& title) {
    xml_.setAutoFormatting(true);
    xml_.setAutoFormattingIndent(0);
    xml_.writeStartDocument();
    xml_.writeStartElement("svg");
    xml_.writeAttribute("xmlns", "http://www.w3.org/2000/svg");
    writeNumber("width", size.width());
    writeNumber("height", size.height());
    xml_.writeAttribute("viewBox", QString("0 0 %1 %2").arg(number(size.width()), number(size.height())));
    xml_.writeAttribute("font-family", "Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif");
    xml_.writeAttribute("fill", "none");
    xml_.writeAttribute("stroke-linejoin", "round");
    xml_.writeTextElement("title", title);
}

void SvgSurface::writeNumber(const char* name, double value) {
    xml_.writeAttribute(name, number(value));
}

void SvgSurface::writePaint(const QColor& fill, const Stroke& stroke) {
    if (fill.isValid())
        xml_.writeAttribute("fill", fill.name());
    if (!stroke.colour.isValid())
        return;
    xml_.writeAttribute("stroke", stroke.colour.name());
    writeNumber("stroke-width", stroke.width);
    QStringList dashes;
    for (const double length : stroke.dashes)
        dashes.append(number(length));
    if (!dashes.isEmpty())
        xml_.writeAttribute("stroke-dasharray", dashes.join(' '));
}

void SvgSurface::path(const QPainterPath& path, const QColor& fill, const Stroke& stroke) {
    QString data;
    for (int i = 0; i < path.elementCount(); ++i) {
        const QPainterPath::Element element = path.elementAt(i);
        data += QLatin1Char("MLC "[element.type]) + number(element.x) + ' ' + number(element.y);
    }
    xml_.writeEmptyElement("path");
    xml_.writeAttribute("d", data);
    writePaint(fill, stroke);
}

void SvgSurface::box(const QRectF& rect, double radius, const QColor& fill, const Stroke& stroke) {
    xml_.writeEmptyElement("rect");
    writeNumber("x", rect.x());
    writeNumber("y", rect.y());
    writeNumber("width", std::max(rect.width(), 0.0));
    writeNumber("height", std::max(rect.height(), 0.0));
    if (radius > 0)
        writeNumber("rx", radius);
    writePaint(fill, stroke);
}

void SvgSurface::text(QPointF baseline, const QString& text, const TextStyle& style) {
    xml_.writeStartElement("text");
    writeNumber("x", baseline.x());
    writeNumber("y", baseline.y());
    writeNumber("font-size", style.size);
    xml_.writeAttribute("fill", style.colour.name());
    if (style.bold)
        xml_.writeAttribute("font-weight", "600");
    if (style.monospaced)
        xml_.writeAttribute("font-family", "monospace");
    if (style.align != Qt::AlignLeft)
        xml_.writeAttribute("text-anchor", style.align == Qt::AlignRight ? "end" : "middle");
    if (text.contains("  "))
        xml_.writeAttribute("xml:space", "preserve");
    xml_.writeCharacters(text);
    xml_.writeEndElement();
}

void SvgSurface::push(QPointF offset, double scale) {
    xml_.writeStartElement("g");
    xml_.writeAttribute(
        "transform",
        QString("translate(%1 %2) scale(%3)").arg(number(offset.x()), number(offset.y()), QString::number(scale)));
}

QByteArray SvgSurface::finish() {
    xml_.writeEndDocument();
    return bytes_;
}

} // namespace rehearse
