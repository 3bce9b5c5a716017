#include "engine/base/text.h"
#include "engine/share/comment.h"
#include "engine/share/markdown.h"
#include "engine/share/moments.h"
#include "engine/share/without_values.h"
#include "tests/support/plans.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

using namespace rehearse;
using namespace rehearse::test;

namespace {

QString commentOn(const Reviewed& run, bool showsValues = false, std::size_t longest = longestComment) {
    const Remedies remedies = findRemedies(run.rehearsal, run.review, {});
    return QString::fromStdString(commentOf(
        {.rehearsal = run.rehearsal, .review = run.review, .remedies = remedies, .showsValues = showsValues}, longest));
}

Reviewed reviewedRecord(const std::string& record, const std::string& from = {}) {
    return simulateAndReview(load(requestFor(record, from)), {});
}

/// Each is a finding of its own.
SmallPlan planOfReplacedServers(int count, const std::string& name) {
    SmallPlan plan;
    for (int number = 0; number < count; ++number)
        plan.replaces(fmt::format("aws_instance.{}{}", name, number), "'ami': 'old-image'", "'ami': 'new-image'");
    return plan.destroys("aws_db_instance.orders", "'skip_final_snapshot': true")
        .updates("odd_thing.x", "'a': 1", "'a': 2");
}

} // namespace

TEST(aSafePlanTakesAFewLines) {
    const QString comment = commentOn(reviewedRecord(R"(resource "queue" "jobs" {})"));
    QVERIFY2(comment.startsWith("<!-- rehearse-review -->\n### 🟢 This apply is safe\n\n1 to create"),
             qPrintable(comment));
    QVERIFY(comment.contains("+ create  queue.jobs"));
    QVERIFY(!comment.contains("mermaid"));
    QVERIFY(comment.count('\n') < 20);
}

TEST(aBrokenInputGetsACommentThatQuotesNothing) {
    const QString comment = commentOn(reviewedRecord(R"(resource "queue" "jobs" { key = hunter2.x.y })"));
    QVERIFY2(comment.contains("This cannot be judged") && comment.contains("new.infra:1"), qPrintable(comment));
    QVERIFY(!comment.contains("hunter2"));
}

TEST(valuesAreThereOnlyWhenAsked) {
    const Reviewed run = planOfReplacedServers(1, "web").review();
    QVERIFY(!commentOn(run).contains("-image"));
    QVERIFY(commentOn(run, true).contains(R"(ami: "old-image" → "new-image")"));
}

TEST(aLongCommentKeepsItsVerdictAndCountsAndSaysWhatIsMissing) {
    const Reviewed run = planOfReplacedServers(300, std::string(3000, 'w')).review();
    for (const std::size_t longest : {longestComment, std::size_t(20'000), std::size_t(5'000), std::size_t(1'000)}) {
        const QString comment = commentOn(run, true, longest);
        QVERIFY(static_cast<std::size_t>(comment.toUtf8().size()) <= longest);
        QVERIFY(comment.contains("This apply causes an outage and loses data"));
        QVERIFY2(comment.contains("**1 data loss, 300 outages, 1 removal, 1 not assessed**"),
                 qPrintable(comment.left(300)));
        QVERIFY(comment.contains("Left out for length: "));
    }
}

TEST(theListOfChangesGivesWayBeforeAnyFinding) {
    const Reviewed run = planOfReplacedServers(3, "web").review();
    const QString whole = commentOn(run);
    const QString shorter = commentOn(run, false, static_cast<std::size_t>(whole.toUtf8().size()) - 1);
    QVERIFY(whole.contains("by module") && !shorter.contains("by module"));
    QCOMPARE(shorter.count("- **"), whole.count("- **"));
}

TEST(onlyPlainWordsStayOutsideCode) {
    QCOMPARE(markdown::prose("It's down for 2.5 s (a guess), × 3."), "It's down for 2.5 s (a guess), × 3.");
    QCOMPARE(markdown::prose(R"(In a.b["@x ]y"], set c_d = true.)"), R"(In `a.b["@x ]y"]`, set `c_d = true`.)");
    QCOMPARE(markdown::prose("@all #1 GH-2 deadbeef1 :x: www.x.com <b>"),
             "`@all` `#1` `GH-2` `deadbeef1` `:x`: `www.x.com` `<b>`");
    QCOMPARE(markdown::code("a`b``"), "``` a`b`` ```");
    QCOMPARE(markdown::block("", {"```", "a\nb"}), "````\n```\na\\nb\n````\n");
}

TEST(aDiffKeepsItsStructureAndLosesItsValues) {
    for (const char* kept :
         {"+ lifecycle {", "+   create_before_destroy = true", "+ }", "+ lifecycle { create_first = true }",
          R"(+ from = a.b["x"].c[0])", "+ depends_on = [a.b, c.d]", R"(- resource "a" "b" {)"})
        QCOMPARE(lineWithoutValues(kept), kept);
    QCOMPARE(lineWithoutValues(R"(- name = "shop")"), "- name = …");
    QCOMPARE(lineWithoutValues(R"(+ to = "someone")"), "+ to = …");
    QCOMPARE(lineWithoutValues("+ port = 8080"), "+ port = …");
    QCOMPARE(lineWithoutValues(R"(-   "an item",)"), "-   …");
}

TEST(theReasonForAnEdgeOfARecordLosesItsLiterals) {
    const Rehearsal run = rehearse::test::rehearse(R"(
        resource "queue" "jobs" {}
        resource "thing" "a" { url = "token-1 ${queue.jobs.id}" }
        resource "thing" "b" { queue = queue.jobs.id })");
    std::vector<std::string> texts;
    for (const Origin& origin : run.model().origins)
        texts.push_back(originWithoutValues(*run.loaded, origin));
    QCOMPARE(join(texts, "; "), "url = … queue.jobs.id …; queue = queue.jobs.id");
}

TEST(framesStopAtEachStepAndStayWithinTheirNumber) {
    const Pace pace(rehearseFiles(example("region.infra")).trace);
    for (const std::size_t most : {2, 6, 24, 200}) {
        const std::vector<Moment> moments = momentsOf(pace, most);
        QVERIFY(moments.size() <= most + 1);
        QVERIFY(!moments.front().seconds);
        QCOMPARE(moments.back().seconds, pace.end());
        QVERIFY(std::ranges::is_sorted(moments, {}, &Moment::seconds));
        const auto stops = static_cast<std::size_t>(std::ranges::count_if(moments, &Moment::isStop));
        QCOMPARE(stops, std::min(most, pace.steps().size()) + 1);
    }
}

TEST(aRefusedApplyIsNotGivenTheDowntimeOfOneThatGoesThrough) {
    const QString comment = commentOn(simulateAndReview(load({.inputs = {example("refused/plan.json")}}), {}));
    QVERIFY(comment.contains("leaves nothing serving"));
    QVERIFY(!comment.contains("down for"));
}

TEST(twoErrorsThatReadTheSameAreToldOnce) {
    const Reviewed run = reviewedRecord("resource x {");
    QCOMPARE(run.rehearsal.diagnostics.size(), 2U);
    QCOMPARE(commentOn(run).count("Error syntax"), 1);
}
