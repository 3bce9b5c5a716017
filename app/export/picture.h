#pragma once

#include "app/paint/scene.h"
#include "app/paint/surface.h"

#include "app/export/page.h"
#include <QImage>
#include <functional>

namespace rehearse {

/// A whole page, with its title and legend, ready to be painted on any surface.
struct Picture {
    QString title{};
    QSizeF size{};
    std::function<void(Surface&)> paint{};
    bool isTransparent = false;
};

Picture composePicture(const Scene& scene, const Page& page);

void paintOnDevice(const Picture& picture, QPaintDevice& device, double scale);
QSize sizeInPixels(QSizeF size, double scale);
/// Null if there is not enough memory.
QImage renderImage(const Picture& picture, double scale);

} // namespace rehearse
