#include "engine/base/text.h"
#include "engine/editing/completions.h"
#include "engine/editing/edits.h"
#include "engine/report/headline.h"
#include "engine/report/json_report.h"
#include "engine/report/text_report.h"
#include "engine/rerun/items.h"
#include "engine/review/losses.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

#include <QDir>
#include <algorithm>
#include <fmt/format.h>
#include <set>

using namespace rehearse;
using namespace rehearse::test;

namespace {

Rehearsal rehearseCase(const std::string& name, const std::string& more = {}) {
    std::string arguments = "@plan.json " + more;
    for (std::size_t at = 0; (at = arguments.find('@')) != std::string::npos;)
        arguments.replace(at, 1, "./terraform/" + name + "/");
    return rehearseFiles(arguments);
}

Rehearsal rehearseSource(const std::string& text) {
    return simulate(load({.inputs = {"main.tf"}, .buffers = {{"main.tf", text}}}), {});
}

/// One entry of `resource_changes`.
std::string entry(const std::string& address, const std::string& actions, const std::string& before,
                  const std::string& after) {
    return fmt::format(R"({{"address":{},"change":{{"actions":[{}],"before":{{{}}},"after":{{{}}}}}}})", quote(address),
                       actions, before, after);
}

const Resource& resourceAt(const Rehearsal& rehearsal, const std::string& address) {
    return rehearsal.model().resources.at(rehearsal.graph().book.find(address));
}

/// `id = "a"; size = 2`
std::string spelled(const std::vector<Field>& fields) {
    std::vector<std::string> parts;
    for (const Field& field : fields)
        parts.push_back(field.name + " = " + field.value.display());
    return join(parts, "; ");
}

std::string allFieldsOf(const Model& model) {
    std::vector<Resource> resources = model.unlisted;
    resources.insert(resources.end(), model.resources.begin(), model.resources.end());
    std::string text;
    for (const Resource& resource : resources)
        for (const std::optional<Declaration>& side : {resource.before, resource.after})
            text += spelled(side.value_or(Declaration()).fields);
    for (const Change& change : model.given->changes)
        for (const OldCopy& copy : change.deposed)
            text += spelled(copy.fields);
    return text;
}

} // namespace

TEST(theOrderIsExactlyTheEnginesOwn) {
    const QStringList names = QDir(fixture("terraform").c_str()).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    QVERIFY(names.size() >= 12);
    for (const QString& name : names) {
        const bool hasState = QFile::exists(QString(fixture("terraform/%1/state-before.json").c_str()).arg(name));
        const Rehearsal real = rehearseCase(name.toStdString(), "--graph @apply-graph.dot");
        const Rehearsal predicted =
            rehearseCase(name.toStdString(), hasState ? "--source @src --from @state-before.json" : "--source @src");
        QVERIFY2(real.plan.isAsGiven && real.model().given->observedOrder, qPrintable(name));
        QVERIFY2(orderOf(predicted) == orderOf(real) && predicted.operations.count() > 1, qPrintable(name));
        QVERIFY2(!problemsOf(predicted).contains("incomplete-graph"), qPrintable(name));
    }
}

TEST(aLocalIsAHoleThatTheSourceOrTheGraphFills) {
    const Rehearsal alone = rehearseCase("locals-chain");
    const Rehearsal withGraph = rehearseCase("locals-chain", "--graph @graph.dot");
    QCOMPARE(problemsOf(alone), "incomplete-graph");
    QCOMPARE(problemsOf(withGraph), "");
    QVERIFY(edgesOf(withGraph).contains("recorded"));
    QVERIFY(orderOf(alone).size() < orderOf(withGraph).size());
    // A plain graph has no instance keys, so it can only err towards waiting.
    QVERIFY(std::ranges::includes(orderOf(withGraph), orderOf(rehearseCase("locals-chain", "--source @src"))));
}

TEST(theWrongSourceOrGraphIsNamed) {
    QVERIFY(contains(rehearseCase("locals-chain", "--source ./terraform/sensitive/src").diagnostics.at(0).message,
                     "not the one that was planned"));
    QVERIFY(contains(
        rehearseCase("locals-chain", "--graph ./terraform/sensitive/apply-graph.dot").diagnostics.at(0).message,
        "does not fit the plan"));
}

TEST(anEdgeShowsItsChainWithFileAndLine) {
    const Rehearsal rehearsal = rehearseFiles("./terraform/module-instances/src");
    const AddressBook& book = rehearsal.graph().book;
    const Reason reason = explainEdge(rehearsal.model(), rehearsal.graph(), book.find("terraform_data.europe_dns"),
                                      book.find("module.region.terraform_data.web"))
                              .at(0);
    QCOMPARE(reason.steps.at(0).text + "; " + reason.steps.at(1).text,
             "input = module.region[\"eu.west\"].address; module.region.output.address = terraform_data.web.id");
    QVERIFY(rehearsal.loaded->sources.describe(*reason.steps[1].where).ends_with("modules/service/main.tf:18:11"));
}

TEST(sourceHasNoEdgeWhereTerraformHasNone) {
    const Rehearsal rehearsal = rehearseSource(R"(
        resource "a_b" "rule" {}
        resource "a_b" "used" {}
        data "a_b" "last" {}
        resource "a_b" "main" {
          provider = a.rule
          dynamic "a_b" {
            for_each = [for a_b in var.x : a_b.rule]
            content { x = a_b.rule }
          }
          provisioner "x" { command = "${a_b.used.id} ${a_b.main.id}" }
          lifecycle { ignore_changes = [a_b.rule] }
          depends_on = [data.a_b.last]
        })");
    QCOMPARE(edgesOf(rehearsal), "a_b.main > a_b.used implicit; a_b.main > data.a_b.last explicit");
    QCOMPARE(problemsOf(rehearsal), "");
}

TEST(aMissingModuleIsOneVertexAndNoFalseCycle) {
    const Rehearsal rehearsal =
        rehearseSource("module \"net\" {\n source = \"acme/net/aws\"\n hop = a_b.vm.id\n}\nresource \"a_b\" \"vm\" { "
                       "net = module.net.id }\nwidget {}\n");
    QCOMPARE(edgesOf(rehearsal), "a_b.vm > module.net implicit");
    QCOMPARE(problemsOf(rehearsal), "unknown-block 6:1; incomplete-graph 1:1");
}

TEST(statesOfEachVersionDestroyInReverse) {
    for (
        const std::string state :
        {R"({"version":3,"serial":1,"modules":[{"path":["root","m"],"resources":{"a_b.x.0":{},"a_b.y":{"depends_on":["a_b.x.*"]}}}]})",
         R"({"version":4,"serial":1,"resources":[{"module":"module.m","type":"a_b","name":"x","instances":[{"index_key":0}]},
                 {"module":"module.m","type":"a_b","name":"y","instances":[{"dependencies":["module.m.a_b.x"]}]}]})",
         R"({"format_version":"0.1","values":{"root_module":{"child_modules":[{"address":"module.m","resources":[{"address":"a_b.x","index":0},
                 {"address":"a_b.y","depends_on":["module.m.a_b.x"]}]}]}}})"}) {
        QCOMPARE(edgesOf(test::rehearse(state)), "module.m.a_b.y > module.m.a_b.x[0] recorded");
        QCOMPARE(runOf(test::rehearse(state, "", "--destroy")), "destroy module.m.a_b.y | destroy module.m.a_b.x[0]");
    }
}

TEST(dotFromTerraformAndFromElsewhere) {
    QCOMPARE(
        edgesOf(test::rehearse(
            R"dot(digraph { "[root] a_b.y (expand)" -> "[root] local.l (expand)" -> "[root] a_b.x" -> "[root] provider.a" })dot")),
        "a_b.y > a_b.x recorded");
    QCOMPARE(roundsOf(test::rehearse("digraph { compile -> \"run tests\" }")), "compile | run tests");
    QCOMPARE(problemsOf(test::rehearse("digraph {\n a -> b\n c -> -> d\n}")), "syntax 3:1");
    QCOMPARE(problemsOf(test::rehearse("digraph {\n a -> }")), "syntax 2:1");
}

TEST(secretsAreMaskedEvenInUnmarkedCopies) {
    const Rehearsal rehearsal = rehearseCase("sensitive", "--source @src");
    QVERIFY(contains(textOf(fixture("terraform/sensitive/plan.json")), "CANARY"));
    QVERIFY(!contains(planJson(rehearsal, true) + TextReport(false).plan(rehearsal, true), "CANARY"));
    QVERIFY(contains(planJson(rehearsal, true), "engine-16") && !contains(planJson(rehearsal, false), "engine-16"));
}

TEST(anAwsTargetGroupIsAPool) {
    const std::string plan = example("terraform/plan.json");
    const Rehearsal rehearsal = rehearseFiles(plan);
    QCOMPARE(problemsOf(rehearsal), ""); // Its source lies beside it.
    QCOMPARE(capacityOf(rehearsal, "aws_lb_target_group.web"), "41 s: full 3, zero 40, degraded 0, standing 3, end 3");
    QCOMPARE(capacityOf(rehearseFiles(plan + ";--lifecycle;create-first"), "aws_lb_target_group.web"),
             "41 s: full 3, zero 0, degraded 0, standing 6, end 3");
}

TEST(aGoogleGroupIsFoundByValue) {
    const std::string joins = R"("instance_group":"front","instance":)";
    const Rehearsal rehearsal = test::rehearse(
        "{\"resource_changes\":[" +
        join({entry("google_compute_instance_group.g", R"("no-op")", R"("name":"front")", R"("name":"front")"),
              entry("google_compute_instance.a", R"("delete","create")", R"("name":"a")", R"("name":"a")"),
              entry("google_compute_instance.b", R"("no-op")", R"("name":"b")", R"("name":"b")"),
              entry("google_compute_instance_group_membership.a", R"("no-op")", joins + "\"a\"", joins + "\"a\""),
              entry("google_compute_instance_group_membership.b", R"("no-op")", joins + "\"b\"", joins + "\"b\"")},
             ",") +
        "]}");
    QCOMPARE(capacityOf(rehearsal, "google_compute_instance_group.g"),
             "31 s: full 2, zero 0, degraded 31, standing 2, end 2");
}

TEST(anAzurePoolGoesDownWithTheMachineBehindItsInterface) {
    const std::string joins = R"("backend_address_pool_id":"/POOL","network_interface_id":"/nic")";
    const std::string uses = R"("network_interface_ids":["/nic"])";
    const Rehearsal rehearsal = test::rehearse(
        "{\"resource_changes\":[" +
        join({entry("azurerm_lb_backend_address_pool.p", R"("no-op")", R"("id":"/pool")", ""),
              entry("azurerm_network_interface.n", R"("no-op")", R"("id":"/nic")", ""),
              entry("azurerm_linux_virtual_machine.m", R"("delete","create")", uses, uses),
              entry("azurerm_managed_disk.d", R"("delete")", "", ""),
              entry("azurerm_network_interface_backend_address_pool_association.a", R"("no-op")", joins, joins)},
             ",") +
        "]}");
    QCOMPARE(capacityOf(rehearsal, "azurerm_lb_backend_address_pool.p"),
             "113 s: full 1, zero 113, degraded 0, standing 1, end 1");
    QCOMPARE(rehearsal.model().nameOf(rehearsal.plan.dataLoss().at(0)), "azurerm_managed_disk.d");
}

TEST(aReplayKnowsWhatWasSkipped) {
    for (const std::string log : {"@apply.jsonl", "@apply.txt"}) {
        const Rehearsal rehearsal = rehearseCase("failure-partway", log);
        QCOMPARE(operationsThatAre(Outcome::Failed, rehearsal), "create terraform_data.migration");
        QCOMPARE(operationsThatAre(Outcome::Skipped, rehearsal),
                 "create terraform_data.lb, create terraform_data.web[0], create terraform_data.web[1]");
        QVERIFY(problemsOf(rehearsal).startsWith("failed "));
        QVERIFY(std::abs(rehearsal.trace.seconds - 2.1) < 0.2 && rehearsal.prediction->seconds == 50);
    }
}

TEST(twoDestroysOfOneAddressAreToldApart) {
    const Rehearsal rehearsal = rehearseCase("deposed-and-replaced", "@apply.jsonl");
    QCOMPARE(rehearsal.trace.count(Outcome::Applied), 7U);
    const std::vector<OperationId> order = rehearsal.trace.byStart();
    QCOMPARE(rehearsal.operations.list[order[5]].id, "destroy terraform_data.web (deposed 2f67c62a)");
}

TEST(aHumanLogsStartsAreReconstructed) {
    const Rehearsal rehearsal = test::rehearse(
        "data.a_b.d: Reading...\ndata.a_b.d: Read complete after 9s\nPlan: 3 to add\n"
        "12:00 ci: a_b.x[\"k 1\"]: Creating...\n12:01 ci: a_b.x[\"k 1\"]: Creation complete after 1m2s [id=1]\n"
        "a_b.y: Creating...\na_b.y: Still creating... [00m10s elapsed]\na_b.z: Crea");
    QCOMPARE(operationsThatAre(Outcome::Applied, rehearsal), "create a_b.x[\"k 1\"]");
    QCOMPARE(operationsThatAre(Outcome::Unfinished, rehearsal), "create a_b.y");
    QCOMPARE(headlineOf(rehearsal, reviewOf(rehearsal)).duration, "took 72 s so far");
}

TEST(timingsAreLearnedByAddressAndByType) {
    const Request request{.inputs = {"r"},
                          .timings = "log",
                          .buffers = {{"r", "resource a_b x {} resource a_b new {}"},
                                      {"log", "a_b.x: Creating...\na_b.y: Creating...\na_b.x: Creation complete after "
                                              "4s\na_b.y: Creation complete after 8s\n"}}};
    const Rehearsal rehearsal = simulate(load(request), {});
    QCOMPARE(std::pair(rehearsal.trace.runs.at(0).end, rehearsal.trace.runs.at(1).end), std::pair(4.0, 6.0));
    QCOMPARE(rehearsal.operations.list.at(1).duration.source(), "learned: median of 2 of this type in log");
}

TEST(aReplacedDatabaseTellsOfItsSnapshotAndOfItsName) {
    const std::string plan = R"({"resource_changes": [{"address": "aws_db_instance.a", "change": {
        "actions": ["delete", "create"], "before": {"identifier": "shop", "skip_final_snapshot": true},
        "after": {"identifier": "shop"}}}]})";
    QCOMPARE(describeDataLoss(test::rehearse(plan).changeOf(ResourceId(0))), "its databases, with no final snapshot");
    QVERIFY(!problemsOf(test::rehearse(plan)).contains("name-clash"));
    QVERIFY(problemsOf(test::rehearse(plan, {}, "--lifecycle create-first")).contains("name-clash"));
    const Rehearsal failing = test::rehearse(plan, {}, "--fail aws_db_instance.a");
    const Headline failed = headlineOf(failing, reviewOf(failing));
    QCOMPARE(failed.problems.at(1).remark.text, "Data loss: aws_db_instance.a");
}

TEST(plansSideBySideEachKeepTheirOwnOrder) {
    const std::vector<std::string> names{"deposed-and-replaced", "module-instances", "removed-forget-terraform"};
    std::string arguments = "--parallelism 0";
    for (const std::string& name : names)
        arguments += " ./terraform/" + name + "/plan.json";
    const Rehearsal all = rehearseFiles(arguments);
    std::size_t operations = 0;
    for (const std::string& name : names) {
        const Rehearsal own = rehearseFiles("./terraform/" + name + "/plan.json");
        const auto inAll = [&](std::string id) { return id.insert(id.find(' ') + 1, "plan[\"" + name + "\"]."); };
        operations += own.operations.count();
        for (const Operation& first : own.operations.list)
            for (const Operation& second : own.operations.list)
                QCOMPARE(precedes(all, inAll(first.id), inAll(second.id)), precedes(own, first.id, second.id));
    }
    QCOMPARE(all.operations.count(), operations);
    for (const Link& link : all.model().links)
        QVERIFY(link.from < all.model().nodeCount() && link.to < all.model().nodeCount());
}

TEST(orderPassesThroughEphemeralResources) {
    const Rehearsal tofu = rehearseFiles("./ephemeral/tofu.json");
    QCOMPARE(problemsOf(tofu), "");
    QCOMPARE(runOf(tofu), "create terraform_data.logs, create terraform_data.policy | create terraform_data.database | "
                          "create terraform_data.app");
    QCOMPARE(problemsOf(rehearseFiles("./ephemeral/terraform.json")), "incomplete-graph");
}

TEST(aPlanIsEmptyOnlyIfApplyingItDoesNothing) {
    const auto isEmpty = [](const std::string& members) { return test::rehearse("{" + members + "}").plan.isEmpty(); };
    QVERIFY(isEmpty(
        R"("resource_changes": [{"address": "ephemeral.a_b.c", "mode": "ephemeral", "change": {"actions": ["open"]}}])"));
    QVERIFY(!isEmpty(
        R"("resource_changes": [{"address": "a_b.c", "previous_address": "a_b.d", "change": {"actions": ["no-op"]}}])"));
    QVERIFY(!isEmpty(R"("resource_changes": [], "output_changes": {"url": {"actions": ["update"]}})"));
}

TEST(aPlanFillsBothSidesOfEveryResource) {
    const Rehearsal rehearsal = test::rehearse(R"({"resource_changes": [
        {"address": "a_b.changed", "change": {"actions": ["update"],
            "before": {"size": 1, "id": "c", "note": null, "tags": {"a": "1"}},
            "after": {"size": 2, "id": "c", "tags": {}}, "after_unknown": {"arn": true, "tags": {"a": true}}}},
        {"address": "a_b.changed", "deposed": "k", "change": {"actions": ["delete"], "before": {"id": "old"}}},
        {"address": "a_b.same", "change": {"actions": ["no-op"], "before": {"id": "s"}, "after": {"id": "s"}}},
        {"address": "a_b.forgotten", "change": {"actions": ["forget"], "before": {"id": "f"}}}],
        "prior_state": {"values": {"root_module": {"resources": [
            {"address": "a_b.same", "values": {"id": "s"}}, {"address": "data.a_b.read", "values": {"id": "r"}}]}}}})");
    const Resource& changed = resourceAt(rehearsal, "a_b.changed");
    QCOMPARE(spelled(changed.before->fields), R"(id = "c"; size = 1; tags = { a = "1" })");
    QCOMPARE(spelled(changed.after->fields),
             R"(arn = (known after apply); id = "c"; size = 2; tags = { a = (known after apply) })");
    QCOMPARE(spelled(rehearsal.changeOf(ResourceId(0)).deposed.at(0).fields), R"(id = "old")");
    QCOMPARE(spelled(resourceAt(rehearsal, "a_b.forgotten").before->fields), R"(id = "f")");

    const Resource& same = resourceAt(rehearsal, "a_b.same");
    QCOMPARE(spelled(same.after->fields), R"(id = "s")");
    QVERIFY(same.before->field("id").text() == same.after->field("id").text());
    QVERIFY(same.provider.empty() && !same.configuredFields);

    QCOMPARE(rehearsal.model().resourceCount(), 3U);
    QCOMPARE(rehearsal.model().unlisted.size(), 1U);
    QCOMPARE(spelled(rehearsal.model().unlisted[0].before->fields), R"(id = "r")");
}

TEST(aStateOfEachFormFillsBothSides) {
    for (const std::string state : {
             R"({"version": 3, "serial": 1, "modules": [{"path": ["root"],
                 "outputs": {"o": {"sensitive": true, "value": "CANARY"}},
                 "resources": {"a_b.x": {"primary": {"attributes": {"key": "CANARY", "id": "at CANARY"}}}}}]})",
             R"({"version": 4, "serial": 1, "resources": [{"type": "a_b", "name": "x", "instances": [{
                 "attributes": {"key": {"value": {"in": ["CANARY"]}, "type": "t"}, "id": "at CANARY", "no": null},
                 "sensitive_attributes": [[{"value": "key"}, {"value": "in"}, {"value": {"value": 0}}]]}]}]})",
             R"({"format_version": "1.0", "values": {"root_module": {"resources": [{"address": "a_b.x",
                 "values": {"key": "CANARY", "id": "at CANARY"}, "sensitive_values": {"key": true}}]}}})"}) {
        const Rehearsal rehearsal = test::rehearse(state);
        const Resource& resource = resourceAt(rehearsal, "a_b.x");
        QCOMPARE(spelled(resource.before->fields), R"x(id = "at (sensitive)"; key = "(sensitive)")x");
        QVERIFY(resource.before->fields == resource.after->fields);
    }
}

TEST(noFieldHoldsASecret) {
    for (const std::string file : {"plan.json", "state-before.json"}) {
        QVERIFY(contains(textOf(fixture("terraform/sensitive/" + file)), "CANARY"));
        const std::string fields = allFieldsOf(rehearseFiles("./terraform/sensitive/" + file).model());
        QVERIFY2(contains(fields, "engine-15") && !contains(fields, "CANARY"), fields.c_str());
    }
}

TEST(masksAreEqualOnlyIfWhatTheyHideIs) {
    const Rehearsal rehearsal = test::rehearse(R"json({"resource_changes": [{"address": "a_b.x", "change": {
        "actions": ["update"], "before_sensitive": {"key": true}, "after_sensitive": {"key": true},
        "before": {"key": "alpha", "copy": "alpha", "url": "u/alpha", "map": {"alpha": 1}, "word": "(sensitive)"},
        "after": {"key": "omega", "copy": "alpha", "url": "u/omega", "map": {"omega": 1}, "word": "(sensitive)"}
    }}]})json");
    const Declaration& before = *resourceAt(rehearsal, "a_b.x").before;
    const Declaration& after = *resourceAt(rehearsal, "a_b.x").after;
    QCOMPARE(spelled(before.fields), spelled(after.fields));
    for (const std::string name : {"key", "url", "map"})
        QVERIFY2(before.field(name) != after.field(name), name.c_str());
    QVERIFY(before.field("key") == after.field("copy"));
    QVERIFY(before.field("key") != before.field("word"));
    QVERIFY(before.field("key").isMasked() && before.field("url").isMasked() && !before.field("word").isMasked());
}

TEST(aPlanTellsHowEachBlockIsConfigured) {
    const std::string changes =
        join({entry("a_b.x[0]", R"("create")", "", ""), entry("a_b.x[1]", R"("create")", "", ""),
              entry("module.m.a_b.inherits", R"("create")", "", ""),
              entry("module.m.module.n.c_d.own", R"("create")", "", ""), entry("a_b.gone", R"("delete")", "", "")},
             ",");
    const Rehearsal rehearsal = test::rehearse(R"({"resource_changes": [)" + changes + R"(], "configuration": {
        "provider_config": {"a": {}, "a.west": {"alias": "west"}, "module.m:a": {"module_address": "module.m"},
                            "module.m:c": {"module_address": "module.m", "expressions": {"region": {}}}},
        "root_module": {
            "resources": [{"address": "a_b.x", "provider_config_key": "a.west", "provisioners": [{"type": "file"}],
                           "expressions": {"size": {"constant_value": 1}, "disk": [{"kind": {}}]}}],
            "module_calls": {"m": {"module": {
                "resources": [{"address": "a_b.inherits", "provider_config_key": "module.m:a"}],
                "module_calls": {"n": {"module": {
                    "resources": [{"address": "c_d.own", "provider_config_key": "n:c"}]}}}}}}}}})");
    const Resource& first = resourceAt(rehearsal, "a_b.x[0]");
    QCOMPARE(first.provider, "a.west");
    QVERIFY(first.hasProvisioner);
    QCOMPARE(join(*first.configuredFields, " "), "disk size");
    QVERIFY(first.configuredFields == resourceAt(rehearsal, "a_b.x[1]").configuredFields);

    const Resource& inherits = resourceAt(rehearsal, "module.m.a_b.inherits");
    QCOMPARE(inherits.provider, "a");
    QVERIFY(!inherits.hasProvisioner && inherits.configuredFields->empty());
    QCOMPARE(resourceAt(rehearsal, "module.m.module.n.c_d.own").provider, "module.m:c");
    QVERIFY(!resourceAt(rehearsal, "a_b.gone").configuredFields);
}

TEST(attributesAreNotTakenForARecordsFields) {
    const std::string values = R"("count": 3, "seconds": 999, "holds_data": true, "targets": ["a"], "attached": "a")";
    const Rehearsal rehearsal =
        test::rehearse(R"({"resource_changes": [)" + entry("a_b.x", R"("create")", "", values) + "]}");
    QCOMPARE(runOf(rehearsal), "create a_b.x");
    QVERIFY(rehearsal.trace.seconds < 999);
    QVERIFY(completionsOf(rehearsal.model(), "a_b.x.").empty());
    QCOMPARE(countItems(rehearsal).target, 1U);
}

TEST(aLogsTimestampsMayHaveAnyZoneAndPrecision) {
    const auto secondsUntil = [](const std::string& end) {
        const auto event = [](const std::string& type, const std::string& time) {
            return R"({"@level":"info","@message":"a_b.x: Creating...","@timestamp":")" + time + R"(","type":")" +
                   type + R"(","hook":{"resource":{"addr":"a_b.x"},"action":"create"}})" + "\n";
        };
        const std::string log = event("apply_start", "2026-12-31T23:59:50.000000Z") + event("apply_complete", end);
        return test::rehearse(log).trace.runs.at(0).end;
    };
    QCOMPARE(secondsUntil("2027-01-01T00:00:02.500000Z"), 12.5);
    QCOMPARE(secondsUntil("2027-01-01T05:30:02.5+05:30"), 12.5);
    QCOMPARE(secondsUntil("2026-12-31T16:00:02.500000000-08:00"), 12.5);
    QCOMPARE(secondsUntil("2027-01-01T01:00:02+0100"), 12.0);
    QCOMPARE(secondsUntil("2027-01-01 00:00:02Z"), 12.0);
    // A time that cannot be read leaves the clock where it was.
    for (const std::string unreadable : {"", "soon", "infinite-future", "2027-01-01T00:00:02", "2027-13-45T99:00:00Z"})
        QCOMPARE(secondsUntil(unreadable), 0.0);
}

TEST(aLogsDurationsEndWhereTheirUnitsDo) {
    const auto secondsOf = [](const std::string& figure) {
        return test::rehearse("a_b.x: Creating...\na_b.x: Creation complete after " + figure).trace.runs.at(0).end;
    };
    QCOMPARE(secondsOf("1h2m3s [id=4s]"), 3723.0);
    QCOMPARE(secondsOf("00m10s"), 10.0);
    QCOMPARE(secondsOf("1.5s."), 1.5);
    QCOMPARE(secondsOf("500ms"), 0.5);
    QCOMPARE(secondsOf("2m3"), 120.0);
    QCOMPARE(secondsOf("999999999999h"), 1e9);
    for (const std::string unreadable : {"", "7", "inf", "-4s", "a while"})
        QCOMPARE(secondsOf(unreadable), 0.0);
}
