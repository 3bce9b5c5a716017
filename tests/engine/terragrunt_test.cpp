#include "engine/base/text.h"
#include "engine/report/remedy_wording.h"
#include "tests/support/rehearsals.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

using namespace rehearse;
using namespace rehearse::test;

namespace {

const std::string oneThing = "resource t x {}\n";

/// `app` depends on `db`, and `db` on `net`.
std::map<std::string, std::string> threeUnits() {
    return {{"live/net/terragrunt.hcl", ""},
            {"live/net/main.tf", oneThing},
            {"live/db/terragrunt.hcl",
             "dependency \"net\" {\n config_path = \"../net\"\n}\ninputs = {n = dependency.net.outputs.id}\n"},
            {"live/db/main.tf", oneThing},
            {"live/app/terragrunt.hcl", "dependencies {\n paths = [\"../db\"]\n}\n"},
            {"live/app/main.tf", oneThing}};
}

/// Of a plan that does this to `t.x` and `t.y`.
std::string planThat(const std::string& action, const std::string& more = {}) {
    const std::string change = R"(","change":{"actions":[")" + action + R"("]}})";
    const std::string planned = action == "delete" ? "" : R"({"address":"t.x"})";
    return R"({"format_version":"1.2","configuration":{},)" + more +
           R"("planned_values":{"root_module":{"resources":[)" + planned +
           R"(]}},"resource_changes":[{"address":"t.x)" + change + R"(,{"address":"t.y)" + change + "]}";
}

/// `@` stands for the folder.
Rehearsal rehearseIn(const std::map<std::string, std::string>& files, const QString& arguments) {
    const Scratch folder(files);
    return rehearseFiles(QString(arguments).replace("@", (folder.path() + "/").c_str()).toStdString());
}

QString briefly(QString text) {
    return text.remove("plan[\"").remove("\"]").remove(".t");
}

} // namespace

TEST(unitsGoInTheOrderOfTheirDependencies) {
    const Rehearsal tree = rehearseIn(threeUnits(), "@live");
    QCOMPARE(briefly(runOf(tree)), "create net.x | create db.x | create app.x");
    QCOMPARE(briefly(edgesOf(tree)), "app.x > db.x explicit; db.x > net.x implicit");
    QCOMPARE(briefly(runOf(rehearseIn(threeUnits(), "@live --destroy"))),
             "destroy app.x | destroy db.x | destroy net.x");
}

TEST(anEmptyUnitPassesOrderOnAndAnExcludedOneDoesNot) {
    auto files = threeUnits();
    files["live/db/main.tf"] = "resource t x { count = 0 }\n";
    QCOMPARE(briefly(runOf(rehearseIn(files, "@live"))), "create net.x | create app.x");
    files["live/db/terragrunt.hcl"] += "exclude {\n if = true\n actions = [\"all\"]\n}\n";
    QCOMPARE(briefly(runOf(rehearseIn(files, "@live"))), "create app.x, create net.x");
}

TEST(aCycleAmongUnitsIsReported) {
    auto files = threeUnits();
    files["live/net/terragrunt.hcl"] = "dependencies {\n paths = [\"../app\"]\n}\n";
    QVERIFY(problemsOf(rehearseIn(files, "@live")).startsWith("cycle"));
}

TEST(includesGiveSourceInputsAndDependencies) {
    auto files = threeUnits();
    files["module/main.tf"] = "variable a {}\nvariable b {}\nresource t x { for_each = toset([var.a, var.b]) }\n";
    files["live/env.hcl"] = "locals {\n name = \"prod\"\n}\n";
    files["live/terragrunt.hcl"] = R"(
        locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")).locals }
        terraform { source = "${get_parent_terragrunt_dir()}/..//module" }
        dependency "net" { config_path = "../../net" }
        inputs = {a = "${local.env.name}-${path_relative_to_include()}", b = "replaced"})";
    files["live/apps/web/terragrunt.hcl"] = "include {\n path = find_in_parent_folders()\n}\ninputs = {b = \"own\"}\n";
    const Rehearsal tree = rehearseIn(files, "@live");
    QCOMPARE(problemsOf(tree), "");
    QVERIFY(precedes(tree, R"(create plan["net"].t.x)", R"(create plan["apps/web"].t.x["prod-apps/web"])"));
    QVERIFY(tree.graph().book.find(R"(plan["apps/web"].t.x["own"])") != none);
}

TEST(nothingIsRunOrFetched) {
    const Scratch witness;
    auto files = threeUnits();
    files["live/db/terragrunt.hcl"] =
        "terraform {\n source = \"git::https://example.invalid/db\"\n}\ndependency \"net\" {\n"
        " config_path = run_cmd(\"touch\", \"" +
        witness.path("ran") + "\")\n}\n";
    const Rehearsal tree = rehearseIn(files, "@live");
    QCOMPARE(briefly(runOf(tree)), "create db, create net.x | create app.x");
    QCOMPARE(problemsOf(tree), "incomplete-graph 1:1; incomplete-graph 4:1");
    QVERIFY(!QFile::exists(witness.path("ran").c_str()));
}

TEST(plansTakeTheirOrderFromTheTreeOrTheGraphWhateverTheirActions) {
    auto files = threeUnits();
    files["plans/net/tfplan.json"] = planThat("delete");
    files["plans/db/tfplan.json"] = planThat("create");
    files["dag.dot"] = "digraph {\n\t\"db\" ;\n\t\"db\" -> \"net\";\n\t\"net\" ;\n}\n";
    const QString inOrder = "destroy net.x, destroy net.y | create db.x, create db.y";
    QCOMPARE(briefly(runOf(rehearseIn(files, "@plans --source @live"))), inOrder);
    QCOMPARE(briefly(runOf(rehearseIn(files, "@plans --graph @dag.dot"))), inOrder);
    QCOMPARE(problemsOf(rehearseIn(files, "@plans")), "incomplete-graph");
    QCOMPARE(runOf(rehearseIn(files, "@dag.dot")), "create net | create db");

    files["plans/db/tfplan.json"] = planThat("delete");
    const Rehearsal destroys = rehearseIn(files, "@plans --source @live");
    QCOMPARE(briefly(runOf(destroys)), "destroy db.x, destroy db.y | destroy net.x, destroy net.y");
    QCOMPARE(problemsOf(destroys), "destroy-plans");
}

TEST(aPlanThatReadsAChangingOutputIsStale) {
    auto files = threeUnits();
    files["plans/db/tfplan.json"] = planThat("update");
    files["plans/net/tfplan.json"] = planThat("update", R"("output_changes":{"other":{"actions":["update"]}},)");
    QCOMPARE(problemsOf(rehearseIn(files, "@plans --source @live")), "");
    files["plans/net/tfplan.json"] = planThat("update", R"("output_changes":{"id":{"actions":["update"]}},)");
    QCOMPARE(problemsOf(rehearseIn(files, "@plans --source @live")), "stale-plan 1:1");
}

TEST(eachUnitHasItsOwnSlotsAndAFailureSkipsWholeUnits) {
    auto files = threeUnits();
    for (const std::string unit : {"net", "db", "other"})
        files["plans/" + unit + "/tfplan.json"] = planThat("create");
    const Rehearsal narrow = rehearseIn(files, "@plans --source @live --parallelism 1");
    QCOMPARE(narrow.trace.seconds, 4 * narrow.operations.list[OperationId(0)].duration.seconds);
    const Rehearsal failed = rehearseIn(files, R"(@plans;--source;@live;--fail;create plan["net"].t.x)");
    QCOMPARE(briefly(operationsThatAre(Outcome::Skipped, failed)), "create db.x, create db.y");
}

TEST(aTargetedApplyIsRunInItsUnit) {
    auto files = threeUnits();
    files["plans/db/tfplan.json"] = planThat("update");
    const Rehearsal plans = rehearseIn(files, "@plans --source @live");
    Amendments amendments;
    amendments.firstApply = {R"(plan["db"].t.x)"};
    QCOMPARE(join(commandsOf(*plans.loaded, amendments), "; "),
             "terragrunt run --working-dir db -- apply -target=t.x; terragrunt run --all apply");
}

TEST(aLogKeepsItsUnitsApartAndFollowsItsClockOverMidnight) {
    const Rehearsal replayed = rehearseIn({{"log", "23:59:58.000 STDOUT [a] tofu: t.x: Creating...\n"
                                                   "23:59:59.000 STDOUT [b] tofu: t.x: Creating...\n"
                                                   "00:00:01.500 STDOUT [a] tofu: t.x: Creation complete after 3s\n"
                                                   "00:00:02.000 STDERR [b] tofu: Error: no\n"
                                                   "00:00:02.000 STDERR [b] tofu:   with t.x,\n"
                                                   "00:00:03.000 ERROR  Run failed\nError: no\n"}},
                                          "@log");
    QCOMPARE(briefly(operationsThatAre(Outcome::Applied, replayed)), "create a.x");
    QCOMPARE(briefly(operationsThatAre(Outcome::Failed, replayed)), "create b.x");
    QCOMPARE(replayed.trace.seconds, 4.0);
    QCOMPARE(replayed.diagnostics.size(), 1U);
}
