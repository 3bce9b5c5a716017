#pragma once

#include "app/export/picture.h"

#include <list>

namespace rehearse {

/// One element of SVG. Its colours stand apart, so that a page can have two for each.
struct Shape {
    struct Colours {
        QColor fill{};
        QColor stroke{};
        bool operator==(const Colours&) const = default;
    };

    /// Before its colours, and after them.
    QByteArray start{};
    QByteArray end{};
    /// The value of a `transform`.
    QByteArray placement{};
    Colours colours{};
    Colours inTheDark{};

    bool operator==(const Shape&) const = default;
};

/// In the order of painting.
std::vector<Shape> shapesOf(const Picture& picture);
/// The same picture in both themes.
std::vector<Shape> shapesOf(const Picture& light, const Picture& dark);

/// The frames of a film as one SVG, in which a shape stands once for as long as it stays the same.
class Reel {
public:
    /// From the first frame that shows a shape to the first that no longer does.
    struct Showing {
        std::size_t from = 0;
        std::size_t to = 0;
        auto operator<=>(const Showing&) const = default;
    };

    /// Both append attributes.
    struct Writing {
        /// Not called for what is in every frame.
        std::function<void(QByteArray& bytes, Showing showing)> addShowing{};
        std::function<void(QByteArray& bytes, const Shape& shape)> addColours{};
    };

    void addFrame(std::vector<Shape> shapes);
    QByteArray markup(const Writing& writing) const;

private:
    struct Entry {
        Shape shape{};
        Showing showing{};
    };

    /// In an order that suits every frame.
    std::list<Entry> entries_;
    std::vector<std::list<Entry>::iterator> lastFrame_;
    std::size_t frameCount_ = 0;
};

} // namespace rehearse
