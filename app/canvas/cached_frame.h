#pragma once

#include "app/paint/camera.h"
#include "app/paint/scene.h"

#include <QImage>

class QPainter;

namespace rehearse {

/// The graph as a camera saw it, painted ahead on a clear ground.
struct CachedFrame {
    Scene scene{};
    Camera camera{};
    /// What it covers of the widget.
    QRect area{};
    double pixelRatio = 1;
    bool hasEdges = true;
    QImage image{};
    /// What lies under the cards. It takes the longest to paint, and most moments of a playback share it.
    QImage edges{};
    /// If not, only the start or the end of an operation changes the picture.
    bool isInMotion = false;

    /// Saves `expose` the work, if they look the same.
    void takeEdgesFrom(const CachedFrame& earlier);
    /// Fills `image`. Any thread may do it.
    void expose();
    bool hasLayoutOf(const Scene& other) const;
    /// Whether it can stand in for the other with no more than a shift.
    bool servesFor(const CachedFrame& other) const;
    /// Moved and scaled to where another camera would see it.
    void draw(QPainter& painter, const Camera& now) const;
};

} // namespace rehearse
