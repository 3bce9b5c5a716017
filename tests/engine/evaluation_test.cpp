#include "engine/base/text.h"
#include "engine/eval/hcl/functions.h"
#include "engine/syntax/expression_parser.h"
#include "tests/support/rehearsals.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include <filesystem>

using namespace rehearse;
using namespace rehearse::test;

namespace {

using Files = std::map<std::string, std::string>;

Rehearsal evaluateFolder(const Files& files, const std::vector<Evaluating::Variables>& variables = {}) {
    const Scratch folder(files);
    Request request{.inputs = {folder.path()}, .evaluating = {.isWanted = true, .variables = variables}};
    for (Evaluating::Variables& given : request.evaluating.variables)
        if (given.isFile)
            given.text = folder.path(given.text);
    return simulate(load(request), {});
}

QString instancesIn(const Rehearsal& rehearsal) {
    return QString::fromStdString(join(rehearsal.model().addresses(), " "));
}

/// Of a block `t.a` with that `count` or `for_each`, beside other source.
QString instancesWith(const std::string& repetition, const std::string& beside = {}) {
    const Rehearsal rehearsal = evaluateFolder({{"main.tf", "resource t a {\n" + repetition + "\n}\n" + beside}});
    std::vector<std::string> keys;
    for (const Resource& resource : rehearsal.model().resources)
        if (resource.block == "t.a")
            keys.push_back(resource.address.substr(3));
    return QString::fromStdString(join(keys, ""));
}

const std::string unknownId = "resource t b {\n  count = 2\n  name = \"n${count.index}\"\n}\n";

} // namespace

TEST(expressionsGiveWhatTerraformGives) {
    const std::string table = textOf(fixture("expressions.tsv"));
    std::vector<std::string> wrong;
    for (const std::string_view line : split(trimmed(table), '\n')) {
        const std::vector<std::string_view> cells = split(line, '\t');
        syntax::Scanner scanner(cells[0], {}, Dialect::Hcl);
        const Value value = hcl::evaluateAlone(syntax::parseExpression(scanner, syntax::Lines::End));
        const bool isRefused = value.unknown() && !value.unknown()->formula.empty();
        const std::string answer = isRefused ? "refused" : hcl::encodeAsJson(value);
        if (answer != cells[1])
            wrong.push_back(std::string(line) + "\tbut\t" + answer);
    }
    QCOMPARE(QString::fromStdString(join(wrong, "\n")), "");
}

TEST(whatIsUnknownIsNeverGuessed) {
    QCOMPARE(instancesWith("count = length(t.b[0].id)", unknownId), "[*]");
    QCOMPARE(instancesWith("count = try(length(t.b[0].id), 1)", unknownId), "[*]");
    QCOMPARE(instancesWith("count = can(t.b[0].id) ? 1 : 0", unknownId), "[*]");
    QCOMPARE(instancesWith("count = t.b[0].id == null ? 1 : 0", unknownId), "[*]");
    QCOMPARE(instancesWith("count = length(keys(t.b[0]))", unknownId), "[*]");
    QCOMPARE(instancesWith("for_each = toset(t.b[*].id)", unknownId), "[*]");
    QCOMPARE(instancesWith("count = try(local.bad, 1)", "locals {\n bad = [][0]\n}\n"), "[*]");
    QCOMPARE(instancesWith("count = length(uuid())"), "[*]");
}

TEST(whatIsKnownIsUsedBesideWhatIsNot) {
    QCOMPARE(instancesWith("count = length(t.b[*].id)", unknownId), "[0][1]");
    QCOMPARE(instancesWith("for_each = {for b in t.b : b.name => b.id}", unknownId), R"(["n0"]["n1"])");
    QCOMPARE(instancesWith("count = t.b[0].id == \"x\" && false ? 1 : 0", unknownId), "");
    QCOMPARE(instancesWith("count = t.b[*].id == null ? 0 : 1", unknownId), "[0]");
    QCOMPARE(instancesWith("for_each = true ? [] : toset(t.b[*].id)", unknownId), "");
    QCOMPARE(instancesWith("count = try(t.b[2].id, 1)", unknownId), "[0]");
}

TEST(whatTheEnginesRefuseIsUnknownWithTheReason) {
    for (const std::string repetition : {"count = -1", "count = 1.5", "count = null", "for_each = [\"a\"]",
                                         "for_each = toset([1])", "count = local.a"}) {
        const Rehearsal rehearsal =
            evaluateFolder({{"main.tf", "resource t a {\n" + repetition + "\n}\nlocals {\n a = [][0]\n}\n"}});
        QCOMPARE(instancesIn(rehearsal), "t.a[*]");
        QVERIFY(contains(rehearsal.diagnostics.at(0).message, "the engines would refuse"));
    }
}

TEST(noSecretReachesAnAddress) {
    const std::string secret = "variable s {\n sensitive = true\n default = \"hush\"\n}\n";
    for (const std::string keys :
         {"toset([var.s])", "{(var.s) = 1}", "{for k in [var.s] : upper(k) => 1}", "toset(split(\"u\", \"${var.s}!\"))",
          "zipmap([var.s], [1])", "toset(keys(merge({(var.s) = 1})))"})
        QCOMPARE(instancesWith("for_each = " + keys, secret), "[*]");
    QCOMPARE(instancesWith("for_each = {a = var.s}", secret), R"(["a"])");
    QCOMPARE(instancesWith("for_each = toset([nonsensitive(var.s)])", secret), R"(["hush"])");
    QVERIFY(evaluateFolder({{"main.tf", secret}}).model().settings.at(0).value.isMasked());
}

TEST(eachSourceOfAVariableWinsOverThoseBeforeIt) {
    Files files{{"main.tf", "variable n {\n default = 1\n}\nresource t a {\n for_each = toset([\"${var.n}x\"])\n}\n"},
                {"named.tfvars", "n = 6"}};
    const auto winner = [&](const std::vector<Evaluating::Variables>& options = {}) {
        const Rehearsal rehearsal = evaluateFolder(files, options);
        return instancesIn(rehearsal).mid(5, 1) + " " + rehearsal.model().settings.at(0).origin.c_str();
    };
    QCOMPARE(winner(), "1 default");
    files["terraform.tfvars"] = "n = 2";
    QCOMPARE(winner(), "2 terraform.tfvars");
    files["terraform.tfvars.json"] = R"({"n": 3})";
    QCOMPARE(winner(), "3 terraform.tfvars.json");
    files["b.auto.tfvars"] = "n = 5";
    files["a.auto.tfvars.json"] = R"({"n": 4})";
    QCOMPARE(winner(), "5 b.auto.tfvars");
    QCOMPARE(winner({{"n=7"}, {"named.tfvars", true}}), "6 named.tfvars");
    QCOMPARE(winner({{"named.tfvars", true}, {"n=7"}}), "7 --var");
}

TEST(aWrongVariableIsNamed) {
    const std::string source = "variable size {\n type = list(number)\n}\n";
    QCOMPARE(problemsOf(evaluateFolder({{"main.tf", source}}, {{"sise=[1]"}})), "option");
    QCOMPARE(problemsOf(evaluateFolder({{"main.tf", source}}, {{"size=[\"a\"]"}})), "option");
    QCOMPARE(problemsOf(evaluateFolder({{"main.tf", source}, {"terraform.tfvars", "sise = 1"}})),
             "unknown-variable 1:1");
}

TEST(valuesAreConvertedToTheirTypesAtEveryDepth) {
    QCOMPARE(instancesWith("for_each = var.v.x.ports", R"(variable v {
        type = map(object({ports = optional(set(string), [80, 22])}))
        default = {x = {ports = null}}
    })"),
             R"(["22"]["80"])");
}

TEST(modulesAreEvaluatedOnceForEachInstance) {
    const Rehearsal rehearsal = evaluateFolder({{"main.tf", R"(
        module m {
            for_each = {a = 1, b = 2, c = null}
            source = "./m"
            size = each.value
        }
        resource t after {
            count = module.m["b"].twice - 3
        })"},
                                                {"m/main.tf", R"(
        variable size {
            default = 0
            nullable = false
        }
        resource t x { count = var.size }
        resource t never { count = 0 }
        output twice { value = 2 * length(t.x) })"}});
    QCOMPARE(instancesIn(rehearsal), R"(t.after[0] module.m["a"].t.x[0] module.m["b"].t.x[0] module.m["b"].t.x[1])");
    QCOMPARE(rehearsal.model().absent, std::vector<std::string>{"module.m.t.never"});
    QVERIFY(precedes(rehearsal, "create module.m[\"b\"].t.x[1]", "create t.after[0]"));
}

TEST(orderPassesThroughABlockWithNoInstance) {
    const Rehearsal rehearsal = evaluateFolder(
        {{"main.tf", "resource t a {}\nresource t b {\n count = 0\n x = t.a.id\n}\nresource t c { x = t.b[*].id }\n"}});
    QCOMPARE(runOf(rehearsal), "create t.a | create t.c");
}

TEST(filesAreReadOnlyBelowTheFolders) {
    const Scratch folder({{"outside.txt", "1"}, {"root/in/a.txt", "2"}, {"root/in/deep/b.txt", ""}});
    std::filesystem::create_symlink(folder.path("outside.txt"), folder.path("root/link.txt"));
    const auto instances = [&](const std::string& repetition) {
        folder.write("root/main.tf", "resource t a {\n" + repetition + "\n}\n");
        return instancesIn(simulate(load({.inputs = {folder.path("root")}, .evaluating = {.isWanted = true}}), {}));
    };
    QCOMPARE(instances("count = file(\"${path.module}/in/a.txt\")"), "t.a[0] t.a[1]");
    QCOMPARE(instances("for_each = fileset(\"in\", \"**/*.{txt,md}\")"), R"(t.a["a.txt"] t.a["deep/b.txt"])");
    QCOMPARE(instances("count = file(\"../outside.txt\")"), "t.a[*]");
    QCOMPARE(instances("count = file(\"link.txt\")"), "t.a[*]");
    QCOMPARE(instances("count = fileexists(\"../outside.txt\") ? 1 : 0"), "t.a[*]");
}

TEST(evaluationEndsAtItsLimits) {
    const auto problemWith = [](const std::string& count) {
        return problemsOf(evaluateFolder({{"main.tf", "resource t a {\ncount = " + count + "\n}\n"}}))
            .section(' ', 0, 0);
    };
    QCOMPARE(problemWith("2000000"), "limit");
    QCOMPARE(problemWith("length(setproduct(range(1000), range(1000), range(1000)))"), "limit");

    std::string chain = "locals {\nl0 = 1\n";
    for (int i = 1; i <= 3000; ++i)
        chain += "l" + std::to_string(i) + " = local.l" + std::to_string(i - 1) + "\n";
    QCOMPARE(instancesWith("count = local.l3000", chain + "}\n"), "[*]");
    QCOMPARE(instancesWith("count = local.l300", chain + "}\n"), "[0]");
}
