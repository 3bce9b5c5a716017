#include "app/canvas/canvas.h"
#include "app/document/drafts.h"
#include "app/paint/card_status.h"
#include "engine/base/text.h"
#include "tests/app/driver.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTextBrowser>
#include <QTimer>

using namespace rehearse;
using namespace rehearse::test;

namespace {

QString sourceIn(const Driver& driver) {
    return driver.find<QPlainTextEdit>("editor")->toPlainText();
}

std::string copyOfRegion(const Driver& driver) {
    return driver.scratch("region.infra", textOf(example("region.infra")));
}

qsizetype draftsOnDisk() {
    const QDir drafts(qEnvironmentVariable("XDG_DATA_HOME") + "/rehearse/rehearse/drafts");
    return drafts.entryList({"*.draft"}).size();
}

// The window goes without being closed, as in a crash, so its draft stays behind.
void abandonAnEditOfFleet(const std::string& path) {
    QFile::copy(QString::fromStdString(example("fleet.infra")), QString::fromStdString(path));
    Driver driver;
    driver.open(path);
    driver.retype("encoder-41", "not-saved");
    QTRY_COMPARE(draftsOnDisk(), 1);
    QVERIFY(abandonedDrafts().empty());
}

} // namespace

TEST(aNewRecordIsTypedWithProperIndentingAndSavedWithItsEnding) {
    Driver driver;
    driver.press(Qt::Key_N, Qt::ControlModifier);
    VERIFY_SAYS("headline", "3 to create");
    driver.press(Qt::Key_A, Qt::ControlModifier);
    driver.type("resource net a {\nsize = 1\nlifecycle {\n}\n}\nresource vm b {}");
    QCOMPARE(sourceIn(driver), "resource net a {\n  size = 1\n  lifecycle {\n  }\n}\nresource vm b {}");

    QTimer::singleShot(0, [&] {
        auto* name = driver.find<QFileDialog>()->findChild<QLineEdit*>("fileNameEdit");
        name->setText(QString::fromStdString(driver.scratch("mine")));
        QTest::keyClick(name, Qt::Key_Return);
    });
    driver.press(Qt::Key_S, Qt::ControlModifier);
    QCOMPARE(textOf(driver.scratch("mine.infra")), sourceIn(driver).toStdString());
}

TEST(tabIndentsCommentsToggleAndEscapeLeaves) {
    Driver driver;
    driver.open(driver.scratch("a.infra", "resource net a {}\nresource vm b {}\n"));
    driver.press(Qt::Key_5, Qt::ControlModifier);
    driver.press(Qt::Key_A, Qt::ControlModifier);
    driver.press(Qt::Key_Tab);
    driver.press(Qt::Key_Slash, Qt::ControlModifier);
    QCOMPARE(sourceIn(driver), "  # resource net a {}\n  # resource vm b {}\n");
    driver.press(Qt::Key_Slash, Qt::ControlModifier);
    driver.press(Qt::Key_Backtab, Qt::ShiftModifier);
    QCOMPARE(sourceIn(driver), "resource net a {}\nresource vm b {}\n");
    driver.press(Qt::Key_Escape);
    QVERIFY(driver.canvas().hasFocus());
}

TEST(replaceAllIsOneStep) {
    Driver driver;
    const QString text = "resource net a {}\nresource vm b { x = net.a.id }\n";
    driver.open(driver.scratch("a.infra", text.toStdString()));
    driver.press(Qt::Key_5, Qt::ControlModifier);
    driver.press(Qt::Key_F, Qt::ControlModifier);
    driver.type("net");
    VERIFY_SAYS("findBar", "2 found");
    driver.press(Qt::Key_Tab);
    driver.type("network");
    driver.click("Replace all");
    QCOMPARE(sourceIn(driver), "resource network a {}\nresource vm b { x = network.a.id }\n");
    driver.press(Qt::Key_Escape);
    driver.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(sourceIn(driver), text);
}

TEST(anEditIsHeldAgainstTheSavedFile) {
    for (const bool asksForTheCost : {true, false}) {
        Driver driver;
        const std::string path = copyOfRegion(driver);
        driver.open(path);
        driver.retype("\"2-core\"", "\"8-core\"");
        if (asksForTheCost) {
            driver.click("What does my edit cost?");
        } else {
            driver.click("Compare with…");
            driver.chooseFile(path);
        }
        VERIFY_SAYS("headline", "1 to replace");
        VERIFY_SAYS("headline", "half capacity for 105 s");
    }
}

TEST(whatStartsInSyncDoesNotFollowTheTyping) {
    Driver driver;
    driver.open(copyOfRegion(driver));
    driver.chooseInMenu("Start in Sync");
    VERIFY_SAYS("headline", "No changes");
    driver.retype("\"2-core\"", "\"8-core\"");
    VERIFY_SAYS("headline", "1 to replace");
    driver.press(Qt::Key_S, Qt::ControlModifier);
    driver.press(Qt::Key_F5);
    VERIFY_SAYS("headline", "1 to replace");
}

TEST(anErrorIsOnItsCardWithItsStageAndSyntaxLeads) {
    Driver driver;
    driver.click("Types");
    const ResourceId faulty = driver.scene().rehearsal().graph().book.find("machine.resizer");
    QCOMPARE(CardStatus(driver.scene(), driver.scene().view().nodes[faulty].card).error, std::optional(Stage::Type));
    VERIFY_SAYS("problems", "/ type / out-of-set");

    driver.open(driver.scratch("a.infra", "resource vm a { x = nothing.here }\nresource vm b { y = = }\n"));
    QVERIFY2(driver.textIn("problems").startsWith("expected"), qPrintable(driver.textIn("problems")));
    VERIFY_SAYS("headline", "expected");
}

TEST(aLinkIsAddedByKeysAndRemovedFromItsEdge) {
    Driver driver;
    const std::string text = "resource net a {\n}\nresource vm b {\n  size = 1\n}\n";
    driver.open(driver.scratch("a.infra", text));
    driver.clickResource("vm.b", Qt::RightButton);
    driver.chooseInMenu("Make It Wait for");
    driver.press(Qt::Key_Return);
    VERIFY_SAYS("headline", "1 edge, explicit");

    QTest::mouseClick(&driver.canvas(), Qt::LeftButton, {},
                      driver.onCanvas(pointAlong(driver.pointsOfEdge("vm.b", "net.a"), 0.5)));
    driver.press(Qt::Key_Delete);
    driver.press(Qt::Key_5, Qt::ControlModifier);
    QCOMPARE(sourceIn(driver).toStdString(), text);
}

TEST(unsavedTextSurvivesAWindowThatIsNeverClosed) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("a.infra").toStdString();
    abandonAnEditOfFleet(path);

    Driver driver;
    VERIFY_SAYS("start", "Bring back a.infra");
    driver.open(path);
    driver.click("Bring them back");
    driver.press(Qt::Key_5, Qt::ControlModifier);
    QVERIFY(sourceIn(driver).contains("not-saved") && driver.window.isWindowModified());
    driver.press(Qt::Key_S, Qt::ControlModifier);
    QTRY_COMPARE(draftsOnDisk(), 0);
}

TEST(aDraftThatIsGoneLeavesTheTextAsItIs) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("a.infra").toStdString();
    abandonAnEditOfFleet(path);

    Driver driver;
    driver.open(path);
    discardDraft(abandonedDrafts().at(0));
    driver.click("Bring them back");
    VERIFY_SAYS("banner", "no longer kept");
    driver.press(Qt::Key_5, Qt::ControlModifier);
    QVERIFY(sourceIn(driver).contains("encoder-41") && !driver.window.isWindowModified());
}

TEST(theStarFollowsTheEditedFile) {
    Driver driver;
    driver.click("A race");
    driver.retype("2-core", "8-core");
    QCOMPARE(driver.window.windowTitle(), "region.infra[*], region-needs.infra");
}

TEST(helpHasTheLanguage) {
    Driver driver;
    driver.chooseInMenu("The Language");
    QVERIFY(driver.find<QTextBrowser>("language")->toPlainText().contains("create_first"));
}

TEST(typesAreCompleted) {
    Driver driver;
    driver.press(Qt::Key_N, Qt::ControlModifier);
    driver.press(Qt::Key_A, Qt::ControlModifier);
    driver.type("resource d");
    driver.press(Qt::Key_Space, Qt::ControlModifier);
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
    QCOMPARE(sourceIn(driver), "resource database");
}

TEST(anEditIsNotCalledSafeUntilItIsComparedEvenOnceSaved) {
    Driver driver;
    driver.open(copyOfRegion(driver));
    QVERIFY(!driver.textIn("headline").contains("from nothing"));
    driver.retype("\"2-core\"", "\"8-core\"");
    VERIFY_SAYS("headline", "Built from nothing");
    driver.press(Qt::Key_S, Qt::ControlModifier);
    VERIFY_SAYS("headline", "Built from nothing");
    driver.click("What does my edit cost?");
    VERIFY_SAYS("headline", "1 to replace");
    QVERIFY(!driver.textIn("headline").contains("from nothing"));
}

TEST(askingForTheCostAgainKeepsTheStartingPointThroughSaves) {
    Driver driver;
    driver.open(copyOfRegion(driver));
    driver.retype("\"2-core\"", "\"8-core\"");
    driver.press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
    driver.press(Qt::Key_S, Qt::ControlModifier);
    driver.retype("A small region", "A region");
    driver.press(Qt::Key_S, Qt::ControlModifier);
    driver.press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
    VERIFY_SAYS("headline", "1 to replace");
}
