#include "app/export/reel.h"

#include "app/paint/svg_markup.h"

#include <QTransform>

namespace rehearse {
namespace {

class ShapeRecorder final : public Surface {
public:
    std::vector<Shape> shapes;

    void path(const QPainterPath& path, const QColor& fill, const Stroke& stroke) override {
        svg::startPath(add({fill, stroke.colour}).start, path, stroke);
    }
    void box(const QRectF& rect, double radius, const QColor& fill, const Stroke& stroke) override {
        svg::startBox(add({fill, stroke.colour}).start, rect, radius, stroke);
    }
    void text(QPointF baseline, const QString& text, const TextStyle& style) override {
        Shape& shape = add({style.colour});
        svg::startText(shape.start, baseline, text, style);
        shape.end.clear();
        svg::endText(shape.end, text);
    }
    void push(QPointF offset, double scale) override { enter({scale, 0, 0, scale, offset.x(), offset.y()}); }
    void pushMirrored() override { enter({0, 1, 1, 0, 0, 0}); }
    void pop() override { places_.pop_back(); }

private:
    struct Place {
        QTransform transform{};
        QByteArray written{};
    };

    Shape& add(const Shape::Colours& colours) {
        return shapes.emplace_back(Shape{.end = emptyEnd_, .placement = places_.back().written, .colours = colours});
    }

    void enter(const QTransform& step) {
        const QTransform all = step * places_.back().transform;
        QByteArrayList numbers;
        for (const double number : {all.m11(), all.m12(), all.m21(), all.m22(), all.dx(), all.dy()})
            numbers.append(QByteArray::number(number));
        places_.push_back({all, "matrix(" + numbers.join(' ') + ")"});
    }

    const QByteArray emptyEnd_ = "/>\n";
    std::vector<Place> places_{Place()};
};

std::size_t hashOfShape(const Shape& shape) {
    return qHashMulti(0, shape.start, shape.end, shape.placement, shape.colours.fill.rgb(), shape.colours.stroke.rgb());
}

} // namespace

std::vector<Shape> shapesOf(const Picture& picture) {
    ShapeRecorder recorder;
    picture.paint(recorder);
    return std::move(recorder.shapes);
}

std::vector<Shape> shapesOf(const Picture& light, const Picture& dark) {
    std::vector<Shape> shapes = shapesOf(light);
    const std::vector<Shape> darkShapes = shapesOf(dark);
    for (std::size_t index = 0; index < shapes.size(); ++index)
        shapes[index].inTheDark = darkShapes.at(index).colours;
    return shapes;
}

void Reel::addFrame(std::vector<Shape> shapes) {
    // Sorted, so that the same frames give the same bytes.
    std::vector<std::pair<std::size_t, std::size_t>> indexByHash;
    for (std::size_t index = 0; index < lastFrame_.size(); ++index)
        indexByHash.emplace_back(hashOfShape(lastFrame_[index]->shape), index);
    std::ranges::sort(indexByHash);

    // A shape stays only if it follows the last that stayed, which keeps the order of painting.
    std::size_t firstFree = 0;
    auto place = entries_.begin();
    std::vector<std::list<Entry>::iterator> frame;
    for (Shape& shape : shapes) {
        const auto like = std::ranges::lower_bound(indexByHash, std::pair(hashOfShape(shape), firstFree));
        const bool stays = like != indexByHash.end() && lastFrame_[like->second]->shape == shape;
        if (stays) {
            frame.push_back(lastFrame_[like->second]);
            firstFree = like->second + 1;
        } else {
            frame.push_back(entries_.insert(place, {std::move(shape), {.from = frameCount_}}));
        }
        frame.back()->showing.to = frameCount_ + 1;
        place = std::next(frame.back());
    }
    lastFrame_ = std::move(frame);
    ++frameCount_;
}

QByteArray Reel::markup(const Writing& writing) const {
    QByteArray bytes;
    const Entry* previous = nullptr;
    for (const Entry& entry : entries_) {
        const bool joinsGroup =
            previous && previous->showing == entry.showing && previous->shape.placement == entry.shape.placement;
        if (!joinsGroup) {
            bytes += previous ? "</g><g" : "<g";
            if (!entry.shape.placement.isEmpty())
                bytes += " transform=\"" + entry.shape.placement + '"';
            if (entry.showing != Showing{0, frameCount_})
                writing.addShowing(bytes, entry.showing);
            bytes += '>';
        }
        bytes += entry.shape.start;
        writing.addColours(bytes, entry.shape);
        bytes += entry.shape.end;
        previous = &entry;
    }
    return previous ? bytes + "</g>\n" : bytes;
}

} // namespace rehearse
