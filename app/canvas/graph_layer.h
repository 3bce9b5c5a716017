#pragma once

#include "app/canvas/transition.h"
#include "app/document/job_runner.h"

#include <QElapsedTimer>

class QWidget;

namespace rehearse {

/// Puts the graph on a widget within a frame's time, whatever its size. A large one is painted on a worker, and until
/// that is done the last frame is shifted and scaled in its place.
class GraphLayer {
public:
    /// A map has no edges, and does not animate.
    enum class Use { Canvas, Map };

    /// `update` asks for `paint` to be called again.
    GraphLayer(QWidget& widget, Use use, std::function<void()> update)
        : widget_(widget), use_(use), update_(std::move(update)) {}

    void paint(QPainter& painter, const Scene& scene, const Camera& camera);
    /// Whether the widget shows this scene, sharp and at rest.
    bool shows(const Scene& scene, const Camera& camera) const;
    /// Whether its cards are where the scene has them.
    bool isInPlace(const Scene& scene) const { return !transition_ && frame_.hasLayoutOf(scene); }
    bool hasPictureOf(const Scene& scene) const { return frame_.scene.presentation == scene.presentation; }
    /// For another input, which has nothing to move from.
    void forget();

private:
    CachedFrame blankFor(const Scene& scene, const Camera& camera) const;
    void adopt(CachedFrame frame);

    QWidget& widget_;
    Use use_;
    std::function<void()> update_;
    CachedFrame frame_;
    /// The image before its own. Painting over that is quicker than getting the memory for another.
    QImage retired_;
    /// Through which the frame was last drawn.
    Camera lastCamera_;
    std::optional<Transition> transition_;
    QElapsedTimer clock_;
    JobRunner worker_;
};

} // namespace rehearse
