#include "engine/base/text.h"
#include "tests/app/driver.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QFile>

using namespace rehearse;
using namespace rehearse::test;

namespace {

/// A copy that may be saved over.
void openCase(Driver& driver, const std::string& name) {
    for (const char* file : {"main.tf", "providers.tf", "plan.json"})
        driver.scratch(file, textOf(fixture("remedies/" + name + "/" + file)));
    driver.open(driver.scratch("plan.json"));
}

} // namespace

TEST(aRemedyIsRehearsedBesideThePlanAndTakenBack) {
    Driver driver({1366, 768});
    driver.click("Replacing two machines");
    driver.click("Show the safe way");
    VERIFY_SAYS("safeWay", "create_first = true");
    driver.click("Rehearse it");
    VERIFY_SAYS("headline", "With the remedy");
    QCOMPARE(driver.scene().review().verdict, Verdict::Safe);
    QVERIFY(driver.scene().rehearsalBefore().findPool(driver.scene().pool)->secondsZero > 0);
    QCOMPARE(driver.scene().rehearsal().findPool(driver.scene().pool)->secondsZero, 0.0);
    VERIFY_SAYS("safeWay", "Create the new one first");

    driver.click("with the remedy");
    QCOMPARE(driver.scene().review().verdict, Verdict::Disrupts);
}

TEST(aFindingOffersItsRemedyAndAdvicePlaysOneApplyAfterTheOther) {
    Driver driver;
    driver.click("An outage in place");
    driver.press(Qt::Key_F8);
    VERIFY_SAYS("inspector", "It takes 3 applies.");
    driver.click("Copy commands");
    QCOMPARE(QApplication::clipboard()->text(), "tofu apply -target='aws_instance.web[0]'\n"
                                                "tofu apply -target='aws_instance.web[1]'\ntofu apply\n");
    driver.click("Rehearse it");
    QCOMPARE(driver.scene().presentation->applyEnds, (std::vector<double>{65, 130, 195}));
}

TEST(applyingToARecordIsOneStepAndChangesTheVerdict) {
    Driver driver;
    driver.click("Replacing two machines");
    driver.press(Qt::Key_F9);
    driver.click("Rehearse it");
    driver.click("Apply to the source");
    QVERIFY(!driver.scene().presentation->study->rehearsesARemedy());
    QCOMPARE(driver.scene().review().verdict, Verdict::Safe);
    driver.press(Qt::Key_Z, Qt::ControlModifier);
    QVERIFY(driver.window.document().editBuffers().unsavedPaths().empty());
}

TEST(aPatchOfTwoFilesIsWrittenOnlyBySave) {
    Driver driver;
    openCase(driver, "list-shift");
    const std::string original = textOf(driver.scratch("main.tf"));
    driver.press(Qt::Key_F9);
    driver.click("Copy patch");
    QVERIFY(QApplication::clipboard()->text().contains("+++ b/moved.tf"));

    driver.click("Apply to the source");
    VERIFY_SAYS("safeWay", "The source has this now.");
    QCOMPARE(driver.window.document().editBuffers().unsavedPaths().size(), 2U);
    driver.press(Qt::Key_Z, Qt::ControlModifier);
    QVERIFY(driver.window.document().editBuffers().unsavedPaths().empty());

    driver.click("Apply to the source");
    QVERIFY(textOf(driver.scratch("main.tf")) == original);
    QVERIFY(!QFile::exists(QString::fromStdString(driver.scratch("moved.tf"))));
    driver.press(Qt::Key_S, Qt::ControlModifier);
    QVERIFY(contains(textOf(driver.scratch("main.tf")), "for_each = toset(var.images)"));
    QVERIFY(contains(textOf(driver.scratch("moved.tf")), "aws_ecr_repository.image[\"web\"]"));
}
