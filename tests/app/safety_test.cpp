#include "app/canvas/canvas.h"
#include "app/source/editor.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/app/driver.h"
#include "tests/support/estates.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

#include <QAbstractButton>
#include <QDialog>
#include <QDir>

#include <QFileDialog>
#include <QLineEdit>
#include <QScopeGuard>
#include <QTimer>
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

using namespace rehearse;
using namespace rehearse::test;

namespace {

const std::string record = "resource net a {}\nresource vm b { x = net.a.id }\n";

void edit(Driver& driver, const QString& text) {
    driver.clickTab("Source");
    driver.find<Editor>()->setFocus();
    driver.find<Editor>()->moveCursor(QTextCursor::End);
    driver.type(text);
}

/// To this process, the disk is then full after that many bytes of a file.
auto fillTheDisk(rlim_t bytes) {
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tight{bytes, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    return qScopeGuard([before] { setrlimit(RLIMIT_FSIZE, &before); });
}

/// With only the given folder on the PATH.
auto useToolsIn(const std::string& folder) {
    const QByteArray before = qgetenv("PATH");
    qputenv("PATH", folder.c_str());
    return qScopeGuard([before] { qputenv("PATH", before); });
}

QStringList filesBeside(const Driver& driver) {
    return QDir(QString::fromStdString(driver.scratch(""))).entryList(QDir::Files | QDir::Hidden);
}

} // namespace

TEST(aFullDiskLeavesTheFileAndTheEdit) {
    Driver driver;
    const std::string path = driver.scratch("a.infra", record);
    driver.open(path);
    edit(driver, "# mine");
    {
        const auto full = fillTheDisk(10);
        driver.press(Qt::Key_S, Qt::ControlModifier);
    }
    QVERIFY(driver.textIn("banner").contains("Not saved") && driver.window.isWindowModified());
    QCOMPARE(textOf(path), record);
    QCOMPARE(filesBeside(driver), QStringList{"a.infra"});
    driver.press(Qt::Key_S, Qt::ControlModifier);
    QCOMPARE(textOf(path), record + "# mine");
}

TEST(aReadOnlyFolderIsReportedAndLeftAsItIs) {
    const Driver driver;
    const std::string path = driver.scratch("a.infra", record);
    const QString folder = QString::fromStdString(driver.scratch(""));
    QFile::setPermissions(folder, QFile::Permissions(0x5555));
    QFile::setPermissions(QString::fromStdString(path), QFile::Permissions(0x6666));
    const uid_t user = geteuid();
    QCOMPARE(seteuid(user == 0 ? 65534 : user), 0); // Nothing is read-only to root.
    Diagnostics diagnostics;
    const bool wrote = writeFile(path, "other", diagnostics);
    QCOMPARE(seteuid(user), 0);
    QFile::setPermissions(folder, QFile::Permissions(0x7700));
    QVERIFY(!wrote && contains(diagnostics.at(0).message, "Permission denied"));
    QCOMPARE(textOf(path), record);
}

TEST(aFileThatVanishesCanBeSavedAgain) {
    Driver driver;
    const std::string path = driver.scratch("a.infra", record);
    driver.open(path);
    QFile::remove(QString::fromStdString(path));
    QTRY_VERIFY_WITH_TIMEOUT(driver.window.isWindowModified(), 60'000);
    driver.settle();
    QVERIFY(driver.textIn("banner").contains("a.infra is gone"));
    QCOMPARE(driver.scene().view().nodes.size(), 2U);
    driver.press(Qt::Key_S, Qt::ControlModifier);
    QCOMPARE(textOf(path), record);
}

TEST(aPlanThatVanishesStaysInSightAndIsReadWhenItComesBack) {
    Driver driver;
    const std::string path = driver.scratch("plan.json", estatePlan(1, 1));
    driver.open(path);
    QFile::remove(QString::fromStdString(path));
    QTRY_VERIFY_WITH_TIMEOUT(driver.window.findChild<QWidget*>("banner")->isVisible(), 60'000);
    QCOMPARE(driver.scene().view().nodes.size(), 3U);
    driver.scratch("plan.json", estatePlan(2, 1));
    QTRY_COMPARE_WITH_TIMEOUT(driver.scene().view().nodes.size(), 5U, 60'000);
    QVERIFY(!driver.window.findChild<QWidget*>("banner")->isVisible());
}

TEST(anEditMadeWhileAnotherInputLoadsIsAskedAbout) {
    Driver driver;
    driver.open(driver.scratch("a.infra", record));
    edit(driver, "");
    driver.window.document().open({.inputs = {driver.scratch("plan.json", estatePlan(1, 1))}});
    driver.find<Editor>()->insertPlainText("# late");
    bool wasAsked = false;
    driver.window.document().guardLeavingWith([&] { return !(wasAsked = true); });
    driver.settle();
    QVERIFY(wasAsked && driver.find<Editor>()->toPlainText().endsWith("# late"));
}

TEST(closingDuringALoadEndsQuietly) {
    Driver driver;
    driver.window.document().open({.inputs = {driver.scratch("plan.json", estatePlan(300, 5))}}, {},
                                  {.folding = Folding::None});
    QVERIFY(driver.window.close());
    driver.settle();
    QVERIFY(!driver.window.document().isOpen());
}

TEST(closingTheFileDuringADragOrUnderABannerIsHarmless) {
    Driver driver;
    driver.open(driver.scratch("a.infra", record));
    Canvas& canvas = driver.canvas();
    edit(driver, "# mine");
    driver.scratch("a.infra", record + "# theirs");
    QTRY_VERIFY_WITH_TIMEOUT(driver.window.findChild<QWidget*>("banner")->isVisible(), 60'000);
    QTest::mousePress(&canvas, Qt::LeftButton, {}, {100, 100});
    driver.window.document().guardLeavingWith([] { return true; });
    driver.press(Qt::Key_W, Qt::ControlModifier);
    QTest::mouseRelease(&canvas, Qt::LeftButton, {}, {100, 100});
    QVERIFY(!driver.window.document().isOpen() && !driver.window.findChild<QWidget*>("banner")->isVisible());
}

TEST(undoAfterAChangeOnDiskDoesNotPassTheOldTextOffAsSaved) {
    Driver driver;
    driver.open(driver.scratch("a.infra", record));
    edit(driver, "#");
    driver.scratch("a.infra", record + "# theirs");
    QTRY_VERIFY_WITH_TIMEOUT(driver.window.findChild<QWidget*>("banner")->isVisible(), 60'000);
    driver.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(driver.find<Editor>()->toPlainText().toStdString(), record);
    QVERIFY(driver.window.isWindowModified());
}

TEST(savingSaysWhenItChangesTheEncoding) {
    Driver driver;
    driver.open(driver.scratch("a.infra", "# caf\xE9\n" + record));
    edit(driver, "#");
    driver.press(Qt::Key_S, Qt::ControlModifier);
    QVERIFY(driver.textIn("banner").contains("is now plain UTF-8"));
    QVERIFY(textOf(driver.scratch("a.infra")).starts_with("# café\n"));
}

TEST(closingWaitsForAnExport) {
    Driver driver;
    driver.open(driver.scratch("a.infra", record));
    driver.press(Qt::Key_E, Qt::ControlModifier);
    driver.find<QDialog>()->accept();
    QVERIFY(!driver.window.close());
    QTRY_VERIFY_WITH_TIMEOUT(!driver.window.isVisible(), 60'000);
    QVERIFY(textOf(driver.scratch("a-graph.svg")).ends_with("</svg>\n"));
}

TEST(anExportNeverReplacesAnInput) {
    Driver driver;
    const std::string path = driver.scratch("g.dot", "digraph { a -> b }");
    driver.open(path);
    driver.exportTo(path);
    QVERIFY(driver.textIn("banner").contains("is an input"));
    QCOMPARE(textOf(path), "digraph { a -> b }");
}

TEST(aPlanThatOnlyItsToolCanReadIsShownThroughThatAfterAsking) {
    Driver driver;
    const std::string path = driver.scratch("tfplan", R"({"remote_plan_format":1})");
    const auto tools = useToolsIn(driver.scratch(""));
    driver.open(path);
    QVERIFY(driver.textIn("banner").contains("terraform show -json") && !driver.textIn("banner").contains("Run tofu"));

    const std::string tool =
        driver.scratch("tofu", "#!/bin/sh\necho \"$@\" > called\necho '" + estatePlan(1, 1) + "'\n");
    QFile::setPermissions(QString::fromStdString(tool), QFile::Permissions(0x7700));
    driver.open(path);
    QVERIFY(!filesBeside(driver).contains("called"));
    driver.click("Run tofu show -json");
    QCOMPARE(textOf(driver.scratch("called")), "show -json -no-color " + path + "\n");
    QCOMPARE(driver.scene().view().nodes.size(), 3U);
}

TEST(aSecondInputOpensAfterEachPartShowedASelection) {
    Driver driver;
    driver.open(driver.scratch("a.infra", record));
    driver.clickResource("vm.b");
    for (const Qt::Key tab : {Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_4, Qt::Key_5})
        driver.press(tab, Qt::ControlModifier);
    QVERIFY(!driver.find<Editor>()->extraSelections().empty());
    driver.press(Qt::Key_1, Qt::ControlModifier);
    driver.open(driver.scratch("b.infra", "resource queue jobs {}\n"));
    driver.press(Qt::Key_5, Qt::ControlModifier);
    QCOMPARE(driver.find<Editor>()->toPlainText(), "resource queue jobs {}\n");
    QVERIFY(driver.find<Editor>()->extraSelections().empty());
}

TEST(savingAnExampleAsksWhereAndLeavesTheBundledFile) {
    Driver driver;
    const std::string bundled = textOf(example("region.infra"));
    driver.click("A region that orders itself");
    edit(driver, "# mine");
    QString offered;
    QTimer::singleShot(0, &driver.window, [&] {
        auto* dialog = driver.find<QFileDialog>();
        offered = dialog->directory().absolutePath();
        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        name->setText(QString::fromStdString(driver.scratch("mine.infra")));
        QTest::keyClick(name, Qt::Key_Return);
    });
    driver.press(Qt::Key_S, Qt::ControlModifier);
    QCOMPARE(textOf(example("region.infra")), bundled);
    QCOMPARE(offered, QDir::homePath());
    QCOMPARE(textOf(driver.scratch("mine.infra")), bundled + "# mine");
    QVERIFY(driver.window.windowTitle().startsWith("mine.infra"));
}
