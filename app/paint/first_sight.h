#pragma once

#include "app/paint/camera.h"
#include "app/paint/scene.h"
#include "app/paint/surface.h"

// What a canvas first shows. The window and `export --size` share it.

namespace rehearse {

constexpr double leastFooterHeight = 36;

/// What a canvas of that size has for the graph.
Room roomIn(QSizeF canvas);

/// All of the layout if that is legible. If not, as much as is, around `start` or else around the worst finding.
Camera firstSightOf(const Scene& scene, const QRectF& area, std::optional<Box> start = {});

/// Says how many cards lie outside the area. It has no text if none do.
struct OutsideTag {
    QString text{};
    QRectF place{};

    bool operator==(const OutsideTag&) const = default;
};
/// It ends at `right`.
OutsideTag tagOfWhatLiesOutside(const Scene& scene, const Box& visible, QPointF right);
void paintOutsideTag(Surface& surface, const Theme& theme, const OutsideTag& tag);

} // namespace rehearse
