#include "app/canvas/canvas.h"
#include "tests/bench/measures.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QThread>
#include <QWheelEvent>
#include <fmt/format.h>

namespace rehearse::bench {
namespace {

constexpr int frameCount = 240;

double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Gives how long that took.
double awaitSharpness(MainWindow& window) {
    QElapsedTimer timer;
    timer.start();
    for (QApplication::processEvents(); window.isBusy(); QApplication::processEvents())
        QThread::usleep(200);
    return millisecondsOf(timer);
}

/// A frame is the act, and all that the GUI thread then does until the whole window is on the screen.
void measureRun(MainWindow& window, std::string_view name, const std::function<void(int)>& act) {
    awaitSharpness(window);
    std::vector<double> times;
    for (int frame = 0; frame < frameCount; ++frame) {
        QElapsedTimer timer;
        timer.start();
        act(frame);
        QApplication::processEvents();
        times.push_back(millisecondsOf(timer));
        QThread::usleep(static_cast<unsigned long>(std::max(0.0, 16.7 - times.back()) * 1000));
    }
    window.document().setMoment(window.document().scene().seconds);
    std::ranges::sort(times);
    fmt::print("| A frame of {} | median {:.1f} ms, 95% under {:.1f} ms; sharp {:.0f} ms after the last |\n", name,
               times[frameCount / 2], times[frameCount * 95 / 100], awaitSharpness(window));
}

void turnWheel(Canvas& canvas, int angle, Qt::KeyboardModifiers modifiers) {
    const QPointF at = QRectF(canvas.rect()).center();
    QWheelEvent event(at, canvas.mapToGlobal(at), {}, {0, angle}, {}, modifiers, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&canvas, &event);
}

} // namespace

void measureFrames(MainWindow& window, const std::string& path) {
    Document& document = window.document();
    document.open({.inputs = {path}}, {}, {.folding = Folding::None});
    awaitPicture(window);
    Canvas& canvas = *window.findChild<Canvas*>();
    const Pace& pace = document.scene().presentation->pace;
    const auto pan = [&](int) { turnWheel(canvas, -60, Qt::ShiftModifier); };
    const auto play = [&](int frame) {
        const double position = pace.length() * (frame + 0.5) / frameCount;
        document.setMoment(pace.secondsAt(position), position);
    };
    const std::size_t count = document.scene().view().nodes.size();
    measureRun(window, fmt::format("panning {} resources, legible", count), pan);
    measureRun(window, "playing them, legible", play);
    measureRun(window, "zooming out to all of them and in again",
               [&](int frame) { turnWheel(canvas, frame < frameCount / 2 ? -30 : 30, {}); });
    canvas.fit();
    measureRun(window, "playing them, all in sight", play);
}

void measureStalls(MainWindow& window, const std::string& path) {
    awaitSharpness(window);
    double longest = 0;
    QElapsedTimer sinceTick;
    QTimer ticker;
    ticker.setTimerType(Qt::PreciseTimer);
    QObject::connect(&ticker, &QTimer::timeout, [&] {
        longest = std::max(longest, millisecondsOf(sinceTick));
        sinceTick.restart();
    });
    ticker.start(1);
    sinceTick.start();
    window.document().open({.inputs = {path}}, {}, {.folding = Folding::None});
    const double took = awaitSharpness(window);
    fmt::print("| Longest stall of the GUI thread while opening {} resources | {:.0f} ms, of {:.0f} ms in all |\n",
               window.document().scene().view().nodes.size(), std::max(longest, millisecondsOf(sinceTick)), took);
}

} // namespace rehearse::bench
