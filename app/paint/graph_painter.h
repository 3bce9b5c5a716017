#pragma once

#include "app/paint/scene.h"
#include "app/paint/surface.h"
#include "app/paint/viewport.h"
#include "engine/view/progress.h"

namespace rehearse {

constexpr double columnTitleHeight = 30;
/// That, or nothing where the columns have no titles.
double titleStripOf(const Scene& scene);

/// What a node shows at the scene's moment.
Progress progressOf(const Scene& scene, NodeId node);
/// Before the apply, only a state that it will not alter is worth showing.
bool showsState(const Scene& scene, State state);

/// The bands behind the columns, in the area's own coordinates: the layout is scaled and then moved right by `left`.
void paintColumns(Surface& surface, const Scene& scene, const QRectF& area, double left, double scale);
/// The same for the strip of titles at the top of the area.
/// With a ground, it hides what has been moved under it.
void paintColumnTitles(Surface& surface, const Scene& scene, const QRectF& area, double left, double scale,
                       bool hasGround = true);

/// They do where a failure spreads along them.
bool edgesChangeInPlayback(const Scene& scene);
/// Frames and edges.
void paintUnderCards(Surface& surface, const Scene& scene, const Viewport& viewport);
/// Edges and cards, in the layout's coordinates.
void paintGraph(Surface& surface, const Scene& scene, const Viewport& viewport);
/// What lies over them and may change with each frame: travelling work, races, and the marks of findings
/// and of what is stale.
void paintActivity(Surface& surface, const Scene& scene, const Viewport& viewport);

} // namespace rehearse
