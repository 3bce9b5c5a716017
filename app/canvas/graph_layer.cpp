#include "app/canvas/graph_layer.h"

#include <QPainter>
#include <QTimer>
#include <QWidget>
#include <sys/resource.h>
#include <unistd.h>
#include <utility>

namespace rehearse {
namespace {

constexpr double transitionMilliseconds = 280;
// Painted beyond the widget's edges, so that a pan finds it ready.
constexpr int reserve = 160;

/// A folded card takes the longer the more it holds.
bool isQuickToPaint(const View& view) {
    constexpr std::size_t mostNodes = 5000;
    return view.cards.size() <= mostShownWhole / 2 && view.shownCount <= mostNodes;
}

/// Of the calling thread. Qt's own priorities do nothing on Linux.
void letTheWindowGoFirst() {
#ifdef Q_OS_LINUX
    constexpr int niceness = 10;
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), niceness);
#endif
}

} // namespace

CachedFrame GraphLayer::blankFor(const Scene& scene, const Camera& camera) const {
    return {scene, camera, widget_.rect(), widget_.devicePixelRatioF(), use_ == Use::Canvas};
}

bool GraphLayer::shows(const Scene& scene, const Camera& camera) const {
    return !transition_ && frame_.servesFor(blankFor(scene, camera));
}

void GraphLayer::forget() {
    worker_.cancel();
    transition_.reset();
    frame_ = {};
    retired_ = {};
}

void GraphLayer::adopt(CachedFrame frame) {
    CachedFrame last = std::exchange(frame_, std::move(frame));
    retired_ = last.image;
    if (use_ == Use::Map || !frame_.scene.glides || !last.scene.presentation || last.hasLayoutOf(frame_.scene))
        return;
    last.area.translate((lastCamera_.offset - last.camera.offset).toPoint());
    last.camera.offset = lastCamera_.offset;
    transition_.emplace(std::move(last), frame_);
    clock_.start();
}

void GraphLayer::paint(QPainter& painter, const Scene& scene, const Camera& camera) {
    CachedFrame wanted = blankFor(scene, camera);
    const bool isSmall = isQuickToPaint(scene.view());
    const int spare = use_ == Use::Canvas && !isSmall && !scene.position ? reserve : 0;
    wanted.area += QMargins(spare, spare, spare, spare) / 2; // The next is ordered before the reserve runs out.
    if (!frame_.servesFor(wanted) && isSmall) {
        worker_.cancel();
        wanted.expose();
        adopt(std::move(wanted));
    } else if (!frame_.servesFor(wanted) && !worker_.isBusy()) {
        wanted.area += QMargins(spare, spare, spare, spare) / 2;
        wanted.takeEdgesFrom(frame_);
        wanted.image = std::exchange(retired_, {});
        worker_.start([this, frame = std::move(wanted)](const JobRunner::Report&) mutable {
            letTheWindowGoFirst();
            frame.expose();
            return [this, frame = std::move(frame)]() mutable {
                adopt(std::move(frame));
                update_();
            };
        });
    }
    const double share = transition_ ? static_cast<double>(clock_.elapsed()) / transitionMilliseconds : 1;
    if (share < 1) {
        transition_->draw(painter, share);
        return QTimer::singleShot(8, &widget_, update_);
    }
    transition_.reset();
    if (frame_.hasLayoutOf(scene))
        lastCamera_ = camera;
    if (frame_.scene.presentation)
        frame_.draw(painter, lastCamera_);
}

} // namespace rehearse
