#pragma once

#include "app/paint/scene.h"
#include "app/paint/surface.h"

namespace rehearse {

void paintCard(Surface& surface, const Scene& scene, NodeId card, const Box& visible, double scale);

} // namespace rehearse
