#include "app/canvas/cached_frame.h"
#include "app/cli/terminal_progress.h"
#include "app/document/editor_text.h"
#include "app/document/job_runner.h"
#include "app/source/editor.h"
#include "tests/app/driver.h"
#include "tests/support/suite.h"

#include <QSemaphore>
#include <QTextBlock>
#include <QTextLayout>
#include <fmt/format.h>
#include <random>

using namespace rehearse;
using namespace rehearse::test;

TEST(aJobDoesNotWaitForOneThatWasLeftBehind) {
    QSemaphore started;
    QSemaphore mayEnd;
    QStringList delivered;
    JobRunner jobs;
    const QSemaphoreReleaser atTheEnd(mayEnd);
    jobs.start([&](const JobRunner::Report&) {
        started.release();
        mayEnd.acquire();
        return [&] { delivered.append("first"); };
    });
    started.acquire();
    jobs.leaveBehind();
    jobs.start([&](const JobRunner::Report&) { return [&] { delivered.append("second"); }; });
    QTRY_COMPARE_WITH_TIMEOUT(delivered, QStringList{"second"}, 60'000);
}

TEST(aLargeTextComesFromAJobAndIsColouredWhereItShows) {
    std::string text = "resource queue \"first\" {}\n";
    while (text.size() < 400'000)
        text += "# A line of a long comment.\n";
    Driver driver;
    driver.open(driver.scratch("long.infra", text + "/* Two\nlines */\n"));
    driver.press(Qt::Key_5, Qt::ControlModifier);
    driver.settle();
    Editor& editor = *driver.find<Editor>();
    const QTextBlock last = editor.document()->lastBlock().previous();
    QCOMPARE(last.text(), "lines */");
    QVERIFY(last.layout()->formats().isEmpty());

    editor.setFocus();
    driver.press(Qt::Key_End, Qt::ControlModifier);
    QTRY_COMPARE(last.layout()->formats().size(), 1);
    QVERIFY(driver.window.document().editBuffers().unsavedPaths().empty());
    driver.type("resource queue \"second\" {}");
    QTRY_COMPARE_WITH_TIMEOUT(driver.scene().rehearsal().model().resourceCount(), 2U, 60'000);

    driver.press(Qt::Key_S, Qt::ControlModifier);
    driver.open(driver.scratch("short.infra", "resource queue \"third\" {}"));
    driver.press(Qt::Key_5, Qt::ControlModifier);
    QCOMPARE(editor.toPlainText(), "resource queue \"third\" {}");
}

TEST(onlyLongWorkShowsInTheTerminalAndLeavesNoTrace) {
    std::vector<std::string> written;
    QSemaphore sawIt;
    const auto write = [&](const std::string& text) {
        written.push_back(text);
        if (text.starts_with("\r\x1b[KLaying out, 40% ("))
            sawIt.release();
    };
    TerminalProgress(write, std::chrono::hours(1)).tell("Reading", {});
    QVERIFY(written.empty());

    TerminalProgress progress(write, {});
    progress.tell("Laying out", 0.4);
    QVERIFY(sawIt.tryAcquire(1, 60'000));
    progress.end();
    QCOMPARE(written.back(), "\r\x1b[K");
}

TEST(aTextKnowsItsContentThroughAnyEdits) {
    const QString insertions[] = {"", "a", "\n", "two\nlines\n", "\u00a0é😀"};
    std::mt19937 random(7);
    EditorText text("one\r\ntwo\nthree");
    const auto replaceSomething = [&](QTextCursor& cursor) {
        for (const auto mode : {QTextCursor::MoveAnchor, QTextCursor::KeepAnchor})
            cursor.setPosition(std::uniform_int_distribution(0, text.characterCount() - 1)(random), mode);
        cursor.insertText(insertions[random() % std::size(insertions)]);
    };
    for (int step = 0; step < 2000; ++step) {
        QTextCursor cursor(&text);
        switch (random() % 5) {
        case 0:
            text.undo();
            break;
        case 1:
            text.redo();
            break;
        case 2:
            cursor.beginEditBlock();
            replaceSomething(cursor);
            replaceSomething(cursor);
            cursor.endEditBlock();
            break;
        default:
            replaceSomething(cursor);
        }
        QCOMPARE(text.content(), contentOf(text));
    }
}

TEST(theStepOfALargeApplyIsToldByAJob) {
    std::string text = "resource network \"main\" {}\n";
    for (int number = 0; number < 6000; ++number)
        text += fmt::format("resource queue \"q{}\" {{ network = network.main.id }}\n", number);
    Driver driver;
    driver.open(driver.scratch("many.infra", text));
    VERIFY_SAYS("stepLine", "First: create network.main");
    driver.press(Qt::Key_Right);
    driver.settle();
    VERIFY_SAYS("stepLine", "Next: create queue.q0, queue.q1 and 5,998 more");
}

TEST(aFrameServesForAPhaseUnlessWorkIsInSight) {
    Driver driver;
    driver.open(driver.scratch("two.infra", "resource queue \"a\" {}\nresource queue \"b\" { after = queue.a.id }"));
    const auto servesASecondLater = [&](CardId inSight) {
        const Box& card = driver.scene().layout().cards[inSight];
        CachedFrame frame{.scene = driver.scene(), .area = QRectF(card.x, card.y, 50, 30).toRect()};
        frame.scene.seconds = 1;
        frame.expose();
        CachedFrame later = frame;
        later.scene.seconds = 2;
        return frame.servesFor(later);
    };
    QVERIFY(!servesASecondLater(CardId(0)));
    QVERIFY(servesASecondLater(CardId(1)));
}
