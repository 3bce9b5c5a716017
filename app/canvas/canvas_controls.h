#pragma once

#include "app/canvas/canvas.h"

namespace rehearse {

/// Floats the switch between resources and operations, and the zoom buttons, in the canvas's lower right corner.
void addCanvasControls(Canvas& canvas, QAction* showOperations, QAction* zoomOut, QAction* fit, QAction* zoomIn);

} // namespace rehearse
