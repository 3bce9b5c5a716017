#include "app/canvas/canvas.h"
#include "app/document/exploring.h"
#include "app/source/editor.h"
#include "app/window/side_tabs.h"
#include "engine/base/text.h"
#include "tests/bench/measures.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QThread>
#include <QWheelEvent>
#include <fmt/format.h>
#include <fstream>
#include <unistd.h>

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
    changeView(document, [](ViewOptions& view) { view.folding = Folding::Auto; });
    measureRun(window, "playing them, folded", play);
}

namespace {

void keepGoingFor(int milliseconds) {
    for (const QDeadlineTimer end(milliseconds); !end.hasExpired(); QThread::usleep(200))
        QApplication::processEvents();
}

/// The longest gap in a timer of 1 ms, from the act until all that it has started is done.
double longestStallOf(MainWindow& window, const std::function<void()>& act) {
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
    act();
    keepGoingFor(300);
    awaitSharpness(window);
    return std::max(longest, millisecondsOf(sinceTick));
}

long residentMegabytes() {
    std::ifstream status("/proc/self/statm");
    long pages = 0;
    status >> pages >> pages;
    return pages * sysconf(_SC_PAGESIZE) / (1 << 20);
}

} // namespace

void measureStalls(MainWindow& window, const std::string& path) {
    Document& document = window.document();
    const auto type = [&] {
        QKeyEvent key(QEvent::KeyPress, Qt::Key_Space, {}, " ");
        QApplication::sendEvent(window.findChild<Editor*>(), &key);
    };
    const std::pair<const char*, std::function<void()>> acts[] = {
        {"opening", [&] { document.open({.inputs = {path}}); }},
        {"unfolding all", [&] { changeView(document, [](ViewOptions& view) { view.folding = Folding::None; }); }},
        {"selecting", [&] { document.select({ResourceId(document.scene().rehearsal().model().resourceCount() / 2)}); }},
        {"Source", [&] { window.findChild<SideTabs*>()->showSource(); }},
        {"a key", type},
        {"keeping its draft", [&] { keepGoingFor(1500); }}};
    awaitSharpness(window);
    std::vector<std::string> stalls;
    for (const auto& [name, act] : acts)
        stalls.push_back(fmt::format("{} {:.0f}", name, longestStallOf(window, act)));
    fmt::print("| Longest stall of the GUI thread, {} resources in {} | in ms: {} |\n",
               document.scene().view().nodes.size(), counted(document.latest().loaded->sources.size(), "file"),
               join(stalls, ", "));
}

void measureMemory(MainWindow& window, const std::string& path) {
    Document& document = window.document();
    document.open({.inputs = {path}});
    awaitSharpness(window);
    const ViewOptions first = document.viewOptions();
    const auto megabytesAtRest = [&] {
        changeView(document, [&](ViewOptions& view) { view = first; });
        awaitSharpness(window);
        QThread::sleep(12); // The allocator gives back what has been free for ten seconds.
        return residentMegabytes();
    };
    int count = 0;
    const auto changeTwentyTimes = [&] {
        for (const int last = count + 20; count < last; ++count) {
            changeView(document, [&](ViewOptions& view) {
                view.folding = static_cast<Folding>(count % 3);
                view.operations = count % 2 == 1;
                view.directEdgesOnly = count % 5 > 2;
            });
            awaitSharpness(window);
        }
        return megabytesAtRest();
    };
    const long atFirst = megabytesAtRest();
    const long afterTwenty = changeTwentyTimes();
    fmt::print("| The window's memory with {} resources | {} MB at first, {} after 20 changes of view, {} after 40 |\n",
               document.scene().rehearsal().model().resourceCount(), atFirst, afterTwenty, changeTwentyTimes());
}

} // namespace rehearse::bench
