#include "app/source/editor.h"
#include "tests/app/driver.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QTreeWidget>

using namespace rehearse;
using namespace rehearse::test;

namespace {

constexpr const char* source = R"(
variable "nat" {
  type    = bool
  default = false
}
variable "zones" {
  type = list(string)
}
resource "net" "main" {}
resource "gateway" "nat" {
  count = var.nat ? 1 : 0
  net   = net.main.id
}
resource "subnet" "zone" {
  for_each = toset(var.zones)
  net      = net.main.id
}
)";

QString drawnIn(Driver& driver) {
    QStringList addresses;
    for (const std::string& address : driver.scene().rehearsal().model().addresses())
        addresses.append(address.c_str());
    return addresses.join(" ");
}

void clickValueOf(Driver& driver, const QString& variable) {
    auto* table = driver.find<QWidget>("variables")->findChild<QTreeWidget*>();
    const QRect row = table->visualItemRect(table->findItems(variable, Qt::MatchExactly).at(0));
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, {table->columnViewportPosition(1) + 10, row.center().y()});
    driver.settle();
}

} // namespace

TEST(theGraphFollowsTheVariables) {
    Driver driver;
    driver.open(driver.scratch("main.tf", source));
    QCOMPARE(drawnIn(driver), "net.main subnet.zone[*]");
    clickValueOf(driver, "nat");
    QCOMPARE(drawnIn(driver), "net.main gateway.nat[0] subnet.zone[*]");
    clickValueOf(driver, "zones");
    driver.type(R"(["a"])");
    driver.press(Qt::Key_Return);
    QCOMPARE(drawnIn(driver), R"(net.main gateway.nat[0] subnet.zone["a"])");

    driver.clickResource("gateway.nat[0]");
    VERIFY_SAYS("inspector", "count = var.nat ? 1 : 0");
    VERIFY_SAYS("inspector", "var.nat = true");
    driver.chooseInMenu("Copy as Command");
    QVERIFY(QApplication::clipboard()->text().contains("--evaluate --var nat=true"));
    driver.press(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(drawnIn(driver), "net.main gateway.nat[0] subnet.zone[*]");
}

TEST(aValueOfAnotherTypeIsRefusedAndThePictureStays) {
    Driver driver;
    driver.open(driver.scratch("main.tf", source));
    clickValueOf(driver, "zones");
    driver.type("7");
    driver.press(Qt::Key_Return);
    VERIFY_SAYS("banner", "list(string)");
    QCOMPARE(drawnIn(driver), "net.main subnet.zone[*]");
}

TEST(absentBlocksShowOnRequestAndEvaluationCanBeSwitchedOff) {
    Driver driver;
    driver.open(driver.scratch("main.tf", source));
    QVERIFY(QString::fromStdString(driver.exportedSvg()).contains("how many is unknown"));
    driver.click("Show 1 block with no instance");
    QCOMPARE(drawnIn(driver), "net.main subnet.zone[*] gateway.nat");
    QCOMPARE(driver.scene().rehearsal().operations.count(), 2U);
    driver.click("Work out the instances");
    QCOMPARE(drawnIn(driver), "net.main gateway.nat subnet.zone");
}

TEST(theSourceInsideASavedPlanIsShownButCannotBeEdited) {
    Driver driver;
    driver.open(driver.scratch("tfplan", textOf(fixture("saved/tofu/tfplan"))));
    driver.clickResource("terraform_data.network");
    driver.press(Qt::Key_5, Qt::ControlModifier);
    const QString text = driver.find<Editor>()->toPlainText();
    QVERIFY(text.contains("triggers_replace = var.zone"));
    driver.type("x");
    QCOMPARE(driver.find<Editor>()->toPlainText(), text);
    VERIFY_SAYS("source", "inside the saved plan");
    QVERIFY(driver.window.document().editBuffers().unsavedPaths().empty());
}

TEST(aSecretThatIsTypedReachesNeitherTheTableNorTheClipboard) {
    Driver driver;
    driver.open(
        driver.scratch("main.tf", "variable key {\n sensitive = true\n}\nresource t a { count = length(var.key) }\n"));
    clickValueOf(driver, "key");
    driver.type("hush");
    driver.press(Qt::Key_Return);
    QCOMPARE(driver.scene().rehearsal().model().resourceCount(), 4U);
    driver.clickResource("t.a[0]");
    driver.chooseInMenu("Copy as Command");
    QVERIFY(!(driver.textIn("variables") + driver.textIn("inspector") + QApplication::clipboard()->text())
                 .contains("hush"));
}
