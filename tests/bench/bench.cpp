#include "app/canvas/canvas.h"
#include "app/source/editor.h"
#include "app/window/side_tabs.h"

#include "app/window/main_window.h"
#include "engine/study/ranking.h"
#include "engine/study/what_ifs.h"
#include "tests/bench/measures.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QScreen>
#include <QThread>

#include <fmt/format.h>

// Times the real window from a user's act to the repainted result. run.sh calls it.

using namespace rehearse;

using namespace rehearse::bench;

void bench::awaitPicture(MainWindow& window) {
    QEventLoop loop;
    QObject::connect(&window.document(), &Document::presented, &loop, &QEventLoop::quit, Qt::QueuedConnection);
    loop.exec();
    // A large graph is painted on a worker, after which its cards start to move.
    for (QApplication::processEvents(); !window.findChild<Canvas*>()->hasCaughtUp(); QApplication::processEvents())
        QThread::usleep(200);
    window.repaint();
}

namespace {

/// `prepare` is not timed.
void measure(std::string_view name, const std::function<void(int)>& act, const std::function<void()>& prepare = {}) {
    constexpr int mostRuns = 21;
    constexpr int fewestRuns = 5;
    const QDeadlineTimer enough(15'000);
    std::vector<double> times;
    for (int i = 0; i < fewestRuns || (i < mostRuns && !enough.hasExpired()); ++i) {
        if (prepare)
            prepare();
        QElapsedTimer timer;
        timer.start();
        act(i);
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    fmt::print("| {} | median {:.0f} ms, slowest {:.0f} ms |\n", name, times[times.size() / 2], times.back());
}

/// The middle of the canvas has no strong colour until there are cards and edges on it.
bool screenShowsGraph() {
    const QImage image = QApplication::primaryScreen()
                             ->grabWindow(0, 620, 300, 500, 260)
                             .toImage()
                             .convertToFormat(QImage::Format_RGB32);
    const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
    const auto isStrong = [](QRgb pixel) { return std::abs(qRed(pixel) - qBlue(pixel)) > 60; };
    return std::any_of(pixels, pixels + image.sizeInBytes() / 4, isStrong);
}

void measureLaunch(MainWindow& window, const std::string& what) {
    const QStringList call = QApplication::arguments().mid(3);
    window.hide();
    QProcess process;
    const auto awaitScreen = [](bool shown) {
        while (screenShowsGraph() != shown)
            QThread::msleep(4);
    };
    const auto stop = [&] {
        process.kill();
        process.waitForFinished();
        awaitScreen(false);
    };
    measure(
        "From launch to the pixels of " + what,
        [&](int) {
            process.start(call[0], call.mid(1));
            awaitScreen(true);
        },
        stop);
    stop();
}

void measureWhatIf(MainWindow& window, const std::string& record) {
    window.document().open({.inputs = {record}, .from = record});
    awaitPicture(window);
    const Model& model = window.document().scene().rehearsal().model();
    // Every service hangs off the network, so replacing it is the what-if that reaches furthest.
    const std::string target = model.nameOf(0);
    measure(fmt::format("A what-if on {} resources, to the repainted window", model.resources.size()), [&](int i) {
        window.document().changeOptions("", [&](ApplyOptions& options) {
            ask(options, {WhatIf::Kind::Replace, {target}});
            ask(options, {WhatIf::Kind::Duration, {target}, Verb::Create, 10.0 + i});
        });
        awaitPicture(window);
    });
}

void measureTyping(MainWindow& window, const std::string& record) {
    window.document().open({.inputs = {record}}, {}, {.folding = Folding::None});
    awaitPicture(window);
    window.findChild<SideTabs*>()->showSource();
    auto* editor = window.findChild<Editor*>();
    editor->setFocus();
    const std::string last = window.document().scene().rehearsal().model().resources.back().address;
    measure(
        fmt::format("The last keystroke of a new resource among {}, to the new picture",
                    window.document().scene().view().nodes.size()),
        [&](int) {
            QKeyEvent key(QEvent::KeyPress, Qt::Key_BraceRight, {}, "}");
            QApplication::sendEvent(editor, &key);
            awaitPicture(window);
        },
        [&, count = 0]() mutable {
            editor->moveCursor(QTextCursor::End);
            editor->insertPlainText(
                QString::fromStdString(fmt::format("\nresource queue \"q{}\" {{ after = {}.id ", ++count, last)));
            awaitPicture(window);
        });
}

void measureRanking(MainWindow& /*window*/, const std::string& record) {
    const Rehearsal rehearsal = prepare(load({.inputs = {record}}), {});
    measure(fmt::format("Ranking {} resources by what each would block", rankByBlocking(rehearsal).size()),
            [&](int) { rankByBlocking(rehearsal); });
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);

    const std::map<std::string, void (*)(MainWindow&, const std::string&)> measures{
        {"crossings", measureCrossings}, {"frames", measureFrames},   {"stalls", measureStalls},
        {"launch", measureLaunch},       {"ranking", measureRanking}, {"typing", measureTyping},
        {"what-if", measureWhatIf},      {"memory", measureMemory}};
    if (argc < 3 || !measures.contains(argv[1])) {
        fmt::print(stderr, "Run tests/bench/run.sh.\n");
        return 2;
    }
    MainWindow window(false);
    window.resize(1600, 1000);
    window.show();
    measures.at(argv[1])(window, argv[2]);
    std::fflush(stdout);
    std::_Exit(0); // As the program does.
}
