#include "engine/base/text.h"
#include "engine/report/remedy_wording.h"
#include "engine/study/remedies/remedy.h"
#include "tests/support/call.h"
#include "tests/support/plans.h"
#include "tests/support/random_records.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

using namespace rehearse;
using namespace rehearse::test;

namespace {

/// "safe: moved a > b; (forget c)", with those in brackets that are not recommended.
QString describe(const Remedies& remedies) {
    std::vector<std::string> parts;
    for (const Remedy& remedy : remedies.list) {
        std::string part = fmt::format("{} {}", nameOf(remedy.kind), remedy.address);
        if (!remedy.to.empty())
            part += " > " + remedy.to;
        if (remedy.amendments.parallelism)
            part += fmt::format(" {}", *remedy.amendments.parallelism);
        for (const Amendments::Targets& targets : remedy.amendments.targetedApplies())
            part += " | " + join(targets, " ");
        parts.push_back(remedy.isRecommended ? part : "(" + part + ")");
    }
    return QString::fromStdString(fmt::format("{}: {}", nameOf(remedies.verdictAfter), join(parts, "; ")));
}

Remedies findFor(const SmallPlan& plan) {
    const Reviewed run = plan.review();
    return findRemedies(run.rehearsal, run.review, {});
}

QString remediesOf(const SmallPlan& plan) {
    return describe(findFor(plan));
}

QString remediesOf(const std::string& record, const std::string& from = {}) {
    const Rehearsal rehearsal = test::rehearse(record, from);
    return describe(findRemedies(rehearsal, reviewOf(rehearsal), {}));
}

std::string withEdits(std::string text, const Loaded& loaded, const Patch& patch) {
    for (const Edit& edit : place(loaded, patch).edits)
        text.replace(edit.range.begin, edit.range.end - edit.range.begin, edit.text);
    return text;
}

std::string fleet(int image, const std::string& more = {}) {
    return fmt::format("resource machine web {{ count = 4 image = {} {} }} "
                       "resource load_balancer front {{ targets = [machine.web.id] }}",
                       image, more);
}

} // namespace

TEST(anIdentityDecidesAMove) {
    const auto renamed = [](const std::string& values) {
        return SmallPlan().destroys("aws_dynamodb_table.a", "'name': 'orders'").creates("aws_dynamodb_table.b", values);
    };
    QCOMPARE(remediesOf(renamed("'name': 'orders'")), "safe: moved aws_dynamodb_table.a > aws_dynamodb_table.b");
    QCOMPARE(remediesOf(renamed("'name': 'other'")), "disrupts: (forget aws_dynamodb_table.a)");

    // Whether the edit replaces it after all, only the provider knows.
    const Remedies edited = findFor(renamed("'name': 'orders', 'hash_key': 'cart'"));
    QCOMPARE(edited.verdictAfter, Verdict::Unknown);
    QVERIFY(contains(edited.list.at(0).costs.at(0), "still differs in hash_key"));
}

TEST(withoutAnIdentityAllThatIsKnownMustBeEqual) {
    const auto renamed = [](const std::string& values) {
        return remediesOf(
            SmallPlan().destroys("thing.a", "'size': 1, 'spare': 0, 'note': ''").creates("thing.b", values));
    };
    QCOMPARE(renamed("'size': 1"), "safe: moved thing.a > thing.b");
    QCOMPARE(renamed("'size': 2"), "unknown: ");
    QCOMPARE(renamed("'size': '?'"), "unknown: ");
}

TEST(ofSeveralThatFitTheKeyAndThenTheNameChoose) {
    const auto pairs = [](const std::vector<std::string>& olds, const std::vector<std::string>& news) {
        SmallPlan plan;
        for (const std::string& address : olds)
            plan.destroys(address, "'size': 1");
        for (const std::string& address : news)
            plan.creates(address, "'size': 1");
        return remediesOf(plan);
    };
    QCOMPARE(pairs({"thing.a[0]", "thing.a[1]"}, {"thing.b[1]", "thing.b[0]"}), "safe: moved thing.a > thing.b");
    QCOMPARE(pairs({"thing.a[0]", "thing.b[0]"}, {"thing.b[\"x\"]", "thing.a[\"y\"]"}),
             "safe: moved thing.a[0] > thing.a[\"y\"]; moved thing.b[0] > thing.b[\"x\"]");
    QCOMPARE(pairs({"thing.a", "thing.b"}, {"thing.c", "thing.d"}), "unknown: ");
}

TEST(aValueUnknownThroughAReferenceIsEqualOnlyIfThatMovesToo) {
    const auto withParent = [](const std::string& values) {
        return remediesOf(SmallPlan()
                              .destroys("parent.a", "'id': 'p-1', 'size': 1")
                              .creates("parent.b", values + ", 'last_modified': '?'")
                              .destroys("child.a", "'parent': 'p-1'")
                              .creates("child.b", "'parent': '?'")
                              .needs("parent.b"));
    };
    QCOMPARE(withParent("'id': 'p-1', 'size': 1"), "safe: moved parent.a > parent.b; moved child.a > child.b");
    QCOMPARE(withParent("'id': 'p-1', 'size': 2"), "unknown: ");
}

TEST(anEchoOfAMoveGoesAwayAndAnEditBesideItDoesNot) {
    const auto reading = [](const std::string& old) {
        return findFor(SmallPlan()
                           .destroys("parent.a", "'last_modified': 'p-1', 'size': 1")
                           .creates("parent.b", "'size': 1, 'last_modified': '?'")
                           .replaces("child.c", old, "'url': '?'")
                           .needs("parent.b"))
            .verdictAfter;
    };
    QCOMPARE(reading("'url': 'https://p-1/x'"), Verdict::Safe);
    QCOMPARE(reading("'url': 'https://elsewhere/x'"), Verdict::Unknown);
}

TEST(createFirstIsNeverForDataNorForANameThatCannotBeGenerated) {
    QCOMPARE(remediesOf(SmallPlan().replaces("aws_instance.a", "'ami': 'x'", "'ami': 'y'")),
             "safe: create-first aws_instance.a");
    QCOMPARE(remediesOf(SmallPlan().replaces("aws_instance.a", "'ami': 'x', 'subnet_id': 's', 'private_ip': '10.0.0.9'",
                                             "'ami': 'y'")),
             "disrupts: ");
    QCOMPARE(remediesOf(SmallPlan().replaces("aws_dynamodb_table.a", "'name': 'x'", "'name': 'y'")), "disrupts: ");
}

TEST(whatSpreadsIntoAClashIsNotRecommended) {
    const Remedies remedies =
        findFor(SmallPlan()
                    .replaces("aws_lambda_function.q", "'function_name': 'jobs'", "'package_type': 'Image'")
                    .replaces("aws_instance.a", "'ami': 'x'", "'ami': 'y'")
                    .needs("aws_lambda_function.q"));
    QCOMPARE(describe(remedies), "disrupts: (create-first aws_instance.a)");
    QVERIFY(contains(join(remedies.list[0].costs, " "), "It brings a new"));
}

TEST(allUsersLetGoInTheFirstOfTwoSteps) {
    SmallPlan plan;
    plan.destroys("aws_lb_target_group.old", "'arn': 'old'");
    for (const char* listener : {"aws_lb_listener.a", "aws_lb_listener.b"})
        plan.updates(listener, "'default_action': [{'target_group_arn': 'old'}]",
                     "'default_action': [{'target_group_arn': 'new'}]")
            .neededBefore("aws_lb_target_group.old");
    QCOMPARE(remediesOf(plan), "safe: two-steps aws_lb_target_group.old | aws_lb_listener.a aws_lb_listener.b");
}

TEST(instancesThatRestartTakeTurnsAndEachApplyWaitsForTheLast) {
    SmallPlan plan;
    for (const char* address : {"aws_instance.web[0]", "aws_instance.web[1]", "aws_instance.web[2]"})
        plan.updates(address, "'instance_type': 'small'", "'instance_type': 'large'");
    const Remedies remedies = findFor(plan);
    QCOMPARE(describe(remedies), "safe: one-at-a-time aws_instance.web | aws_instance.web[0] | aws_instance.web[1]");
    QCOMPARE(runOf(simulate(amended(*plan.review().rehearsal.loaded, remedies.amendments()), {})),
             "update aws_instance.web[0] | update aws_instance.web[1] | update aws_instance.web[2]");
}

TEST(aRecordCreatesFirstOrElseAppliesFewerAtOnce) {
    QCOMPARE(remediesOf(fleet(2), fleet(1)), "safe: create-first machine.web; (parallelism machine.web 3)");
}

TEST(linksEndARaceAndOneOpensACycle) {
    const std::string two = "resource t a {} resource t b {} ";
    QCOMPARE(remediesOf(two + "requirement t.b { needs = [t.a] }"), "safe: link t.b > t.a");
    QCOMPARE(remediesOf("resource t a { x = t.b.id } resource t b { linked = [t.a] }"),
             "safe: unlink t.b > t.a; (unlink t.a > t.b)");
    QCOMPARE(remediesOf("resource t a { linked = [t.b] } resource t b { linked = [t.a] }"),
             "fails: (unlink t.a > t.b); (unlink t.b > t.a)");
}

TEST(aSearchThatIsGivenUpRehearsesNothingMore) {
    const Rehearsal rehearsal = test::rehearse(fleet(2), fleet(1));
    QVERIFY(findRemedies(rehearsal, reviewOf(rehearsal), {}, [] { return false; }).list.empty());
}

TEST(whatIsRecommendedLeavesTheSameResourcesAndNoWorseAVerdict) {
    int recommended = 0;
    const auto check = [&](const RandomChange& change) -> std::string {
        const ApplyOptions options = callOf(wordsOf("new.infra;" + change.arguments())).apply;
        const Reviewed before = simulateAndReview(load(requestFor(change.newRecord(), change.oldRecord())), options);
        const Remedies remedies = findRemedies(before.rehearsal, before.review, options);
        recommended += remedies.recommendsAny() ? 1 : 0;

        // The text is really edited, and read anew.
        const std::string edited = withEdits(change.newRecord(), *before.rehearsal.loaded, remedies.patch());
        ApplyOptions advised = options;
        if (remedies.amendments().parallelism)
            advised.parallelism = remedies.amendments().parallelism;
        const Reviewed after = simulateAndReview(load(requestFor(edited, change.oldRecord())), advised);
        if (after.review.verdict < before.review.verdict)
            return "the verdict is worse";
        if (after.review.verdict != remedies.verdictAfter)
            return "the verdict is not the one that was promised";
        const auto endsAlike = [](const Resource& one, const Resource& other) {
            return one.address == other.address && one.after.has_value() == other.after.has_value() &&
                   one.declaration().fields == other.declaration().fields;
        };
        return std::ranges::equal(before.rehearsal.model().resources, after.rehearsal.model().resources, endsAlike)
                   ? ""
                   : "the resources differ";
    };
    QCOMPARE(forRandomChanges(check, 600), "");
    QVERIFY(recommended > 30);
}

TEST(sparingAMachineIsNotCalledGoodWhileItsAttachmentStillGoes) {
    const Reviewed run = SmallPlan()
                             .keeps("aws_lb_target_group.web", "'arn':'tg'")
                             .replaces("aws_instance.web", "'id':'i-1','ami':'old'", "'id':'?','ami':'new'")
                             .replaces("aws_lb_target_group_attachment.web",
                                       "'target_group_arn':'tg','target_id':'i-1'", "'target_id':'?'")
                             .needs("aws_instance.web")
                             .needs("aws_lb_target_group.web")
                             .review();
    const Remedies remedies = findRemedies(run.rehearsal, run.review, {});
    QCOMPARE(describe(remedies),
             "safe: create-first aws_instance.web; create-first aws_lb_target_group_attachment.web");

    const Remark first = describeGain(*run.rehearsal.loaded, remedies.list.at(0));
    QCOMPARE(first.text, "Removes the outage at aws_instance.web, but the pool needs more to keep serving.");
    QCOMPARE(first.tone, Tone::Caution);
    QCOMPARE(describeGain(*run.rehearsal.loaded, remedies.list.at(1)).tone, Tone::Good);
}
