#pragma once

#include <QSizeF>
#include <QString>
#include <optional>

namespace rehearse {

/// The graph, the timeline, the scenarios side by side, the curve over parallelism, or a step list beside its record.
enum class Subject { Graph, Timeline, Capacity, Sweep, Script };

/// What a picture shows, and how it is to lie on its page.
struct Page {
    /// As large as its contents, 16:9, or A4 upright.
    enum class Shape { Fitted, Slide, A4 };

    /// The way that time runs in a graph. `Best` is across, unless down comes out larger in the shape.
    enum class Direction { Best, Across, Down };

    Subject subject = Subject::Graph;

    /// Which input it shows, and how that was read if not plainly.
    QString name{};
    QString reading{};

    /// In place of the name and the changes. An empty one leaves out the heading.
    std::optional<QString> title{};

    /// With this it is no page at all, but what a canvas of that size would first show.
    std::optional<QSizeF> canvas{};

    Shape shape = Shape::Fitted;
    Direction direction = Direction::Best;
    bool isTransparent = false;

    /// Scenarios lie in two rows, as they do in any shape but `Fitted`.
    bool isGrid = false;

    /// It is one of a series, and so has the parts that the others have.
    bool isFrame = false;
    /// Nobody can zoom into it, so its text keeps its size as its graph shrinks.
    bool isFilm = false;
};

} // namespace rehearse
