#pragma once

#include "app/paint/scene.h"
#include "app/paint/surface.h"
#include "app/paint/viewport.h"

namespace rehearse {

/// Those in sight. Far out, each is a plain patch of its state's colour.
void paintCards(Surface& surface, const Scene& scene, const Viewport& viewport);

/// Whether what `paintCards` paints goes on changing while no operation starts or ends.
bool showsProgress(const Scene& scene, const Viewport& viewport);

} // namespace rehearse
