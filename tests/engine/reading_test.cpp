#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/editing/line_ends.h"
#include "engine/report/json_report.h"
#include "engine/report/text_report.h"
#include "engine/trace/replay.h"
#include "tests/support/rehearsals.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <filesystem>
#include <fmt/format.h>
#include <random>

using namespace rehearse;
using namespace rehearse::test;

// No reader may misread an ordinary file, or say more than it tells.

namespace {

Rehearsal readText(const std::string& text, const std::string& name = "input") {
    const std::string path = "nowhere/" + name;
    return simulate(load({.inputs = {path}, .buffers = {{path, text}}}), {});
}

/// `'` stands for `"`.
std::string asJson(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

Rehearsal readPlanWith(const std::string& members) {
    return readText(asJson("{'format_version':'1.2','configuration':{},'planned_values':{}," + members + "}"));
}

Rehearsal readChange(const std::string& change, const std::string& more = {}) {
    return readPlanWith("'resource_changes':[{'address':'t.a'," + more + "'change':{" + change + "}}]");
}

QString planTextOf(const Rehearsal& rehearsal) {
    return QString::fromStdString(TextReport(false).plan(rehearsal, true));
}

Rehearsal readCatalogOf(const std::string& resources) {
    return readText(asJson("{'catalog_uuid':'1','resources':[" + resources + "]}"));
}

QString gistOf(const Rehearsal& rehearsal) {
    return changesOf(rehearsal) + "/" + edgesOf(rehearsal) + "/" + runOf(rehearsal);
}

std::string withPrefix(const std::string& text) {
    std::string prefixed = "2026-01-01T10:00:00Z Run it\n";
    int second = 10;
    for (const std::string_view line : split(text, '\n'))
        prefixed += fmt::format("2026-01-01T10:00:{}Z {}\n", 10 + second++ % 50, line);
    return prefixed;
}

} // namespace

TEST(aFileThatIsCutPrefixedOrReformattedReadsTheSameOrHasADiagnostic) {
    const std::string folder = fixture("terraform/deposed-and-replaced/");
    std::mt19937 random(17);
    for (const std::string& path : {folder + "plan.json", folder + "state-before.json", folder + "apply-graph.dot",
                                    folder + "apply.jsonl", example("catalog.json")}) {
        const std::string whole = textOf(path);
        const Rehearsal original = readText(whole);
        QCOMPARE(gistOf(readText(withPrefix(whole))), gistOf(original));
        if (const QJsonDocument json = QJsonDocument::fromJson(whole.c_str()); !json.isNull())
            QCOMPARE(changesOf(readText(json.toJson().toStdString())), changesOf(original));

        for (int round = 0; round < 30; ++round) {
            const std::size_t at = 1 + random() % (whole.size() - 1);
            const bool losesItsStart = round % 2 == 0 && !original.loaded->log; // A log may start anywhere.
            const Rehearsal cut = readText(losesItsStart ? whole.substr(at) : whole.substr(0, at));
            const bool isUnfinished = cut.loaded->log && !cut.loaded->log->isOver;
            const bool isTold = cut.diagnostics.size() > original.diagnostics.size() || hasErrors(cut.diagnostics);
            QVERIFY2(isUnfinished || isTold || gistOf(cut) == gistOf(original),
                     fmt::format("{} at {}", path, at).c_str());
        }
    }
}

TEST(aPlanThatDoesAnythingIsNeverNoChanges) {
    const auto headline = [](const Rehearsal& rehearsal) { return describeChanges(rehearsal); };
    QCOMPARE(headline(readChange("'actions':['no-op']")), "No changes");
    QCOMPARE(headline(readChange("'actions':['no-op']", "'previous_address':'t.b',")), "1 to move");
    QCOMPARE(headline(readChange("'actions':['no-op'],'importing':{}")), "1 to import");
    QCOMPARE(headline(readChange("'actions':['forget']")), "1 to forget");
    QCOMPARE(headline(readChange("'actions':['forget','create']")), "1 to create, 1 to forget");
    QCOMPARE(headline(readPlanWith("'output_changes':{'a':{'actions':['update']}}")), "1 output to change");
    QCOMPARE(headline(readPlanWith("'action_invocations':[{'address':'action.a.b'}]")), "1 to invoke");
    QCOMPARE(headline(readPlanWith("'resource_drift':[{'address':'t.a','change':{'actions':['delete']}}]")),
             "1 deleted outside");
}

TEST(whatAPlanLeavesOutOrDoubtsIsNamed) {
    const Rehearsal unknown = readChange("'actions':['rotate']");
    QCOMPARE(problemsOf(unknown), "unknown-action");
    QVERIFY(!unknown.knowsItsDowntime() && reviewOf(unknown).verdict == Verdict::Unknown);
    QCOMPARE(problemsOf(readPlanWith("'complete':false")), "partial-plan");
    QCOMPARE(problemsOf(readPlanWith("'prior_state':{'values':{'root_module':{'resources':[{'address':'t.a'}]}}}")),
             "partial-plan");
    QCOMPARE(problemsOf(readPlanWith("'checks':[{'status':'fail'},{'status':'unknown'}]")), "check-failed");
    const Rehearsal wrapped =
        readText("one\nError: two\n" + asJson("{'format_version':'1','planned_values':{}}\n\nthree"));
    QCOMPARE(problemsOf(wrapped), "skipped-error 2:1");
    QCOMPARE(wrapped.loaded->skippedLines, 3U);
}

TEST(fieldsAreComparedAndShownAsTheInputHasThem) {
    QVERIFY(
        planTextOf(readChange("'actions':['update'],'before':{'n':9007199254740992},'after':{'n':9007199254740993}"))
            .contains("9007199254740992 → 9007199254740993"));
    QVERIFY(planTextOf(readChange("'actions':['update'],'before':{'n':[100000000000000000000001]},"
                                  "'after':{'n':[100000000000000000000002]}"))
                .contains("[100000000000000000000002]"));
    const Rehearsal marked =
        readChange("'actions':['update'],'before':{'k':'x'},'after':{'k':'x'},'after_sensitive':{'k':true}");
    QVERIFY(planTextOf(marked).contains("only the sensitive mark of k changes"));
}

TEST(aSecretStaysMaskedOnceReencoded) {
    const QString text = planTextOf(readChange(
        R"('actions':['create'],'after_sensitive':{'s':true},'after':{'s':['a&b hush','first line\nsecond line\n'],)"
        R"('json':'a\\u0026b hush','url':'?p=a%26b+hush','indented':'  second line','plain':'visible'})"));
    QVERIFY2(!text.contains("hush") && !text.contains("second") && text.contains("visible"), qPrintable(text));
    const Rehearsal damaged = readText(asJson("{'format_version':'1','password':hush}"));
    QVERIFY(!contains(damaged.diagnostics.at(0).message, "hush"));
}

TEST(onlyTheEnginesOwnLinesCountInALog) {
    const Rehearsal log = readText("      + note = \"Error: none\"\n          t.b: Creating...\nPlan: 1 to add.\n"
                                   "t.a: Creating...\nt.a (local-exec): t.c: Creating...\n"
                                   "t.a: Creation complete after 1s\nApply complete! Resources: 1 added.\n"
                                   "Outputs:\nx = <<EOT\nError: no\nt.d: Creating...\nEOT\n");
    QCOMPARE(runOf(log) + problemsOf(log), "create t.a");
    QCOMPARE(runOf(readCatalogOf("{'type':'File','title':'/a','parameters':{'content':'t.a: Creating...'}}")),
             "update File[/a]");
}

TEST(anErrorInALogHasItsPlaceAndIsQuotedOnlyOnRequest) {
    Rehearsal log = readText("t.a: Creating...\n╷\n│ Error: refused\n│ \n│   with t.a,\n│ \n│ Error: in detail\n╵\n");
    QCOMPARE(problemsOf(log), "failed 3:1");
    QVERIFY(!contains(log.diagnostics[0].hint, "refused"));
    quoteLoggedErrors(*log.loaded->log, log.diagnostics);
    QCOMPARE(log.diagnostics[0].hint, "refused · Error: in detail");
}

TEST(eventsAreReadInAnyLayout) {
    const std::string start =
        asJson("{'hook':{'action':'create','resource':{'addr':'t.a'}},'type':'apply_start','@level':'info'}");
    QCOMPARE(runOf(readText(start)), "create t.a");
    QCOMPARE(runOf(readText("[" + start + "]")), "create t.a");
    QCOMPARE(runOf(readText(QJsonDocument::fromJson(start.c_str()).toJson().toStdString())), "create t.a");
}

TEST(sourceIsReadAsTheEnginesReadIt) {
    QCOMPARE(edgesOf(readText("resource t a {}\nresource t b { depends_on = [\"t.a\"] }\n", "main.tf")),
             "t.b > t.a explicit");
    QCOMPARE(
        problemsOf(readText(
            "language {}\nlocals {\n µs = [for x in [1e400] : 1if x > 0]\n f = provider :: a :: b()\n}\n", "main.tf")),
        "");

    const Scratch folder({{"root/main.tf", "locals {\n at = \".\"\n}\nmodule app { source = \"${local.at}/app\" }\n"},
                          {"root/OLD.TF", "resource t old {}\n"},
                          {"real/app/main.tf", "module db { source = \"../db\" }\n"},
                          {"real/db/main.tf", "resource t a {}\n"}});
    std::filesystem::create_directory_symlink(folder.path("real/app"), folder.path("root/app"));
    QCOMPARE(runOf(rehearseFiles(folder.path("root"))), "create module.app.module.db.t.a");
}

TEST(aCycleOfValuesBlocksWhatReadsIt) {
    const Rehearsal source =
        readText("locals {\n a = local.b\n b = local.a\n}\nresource t x { v = local.a }\n", "main.tf");
    const QString json = QString::fromStdString(graphJson(*source.loaded)).simplified();
    QVERIFY2(json.contains(R"("blocked": [ "t.x" ])") && json.contains(R"(["local.a", "local.b"])"), qPrintable(json));
}

TEST(aModuleThatIsNotOnDiskHasNoKnownLength) {
    const Rehearsal source = readText(
        "module a {\n source = \"x/a\"\n v = module.b.o\n}\nmodule b {\n source = \"x/b\"\n v = module.a.o\n}\n",
        "main.tf");
    QVERIFY(!source.knowsItsLength() && !source.knowsItsDowntime());
    QCOMPARE(source.model().unordered.size(), 2U);
}

TEST(puppetsTypesBringTheirEdgesOrAreNamed) {
    QCOMPARE(edgesOf(readCatalogOf("{'type':'File','title':'/a//b/../c'},{'type':'Mount','title':'/a'},"
                                   "{'type':'File_line','title':'l','parameters':{'path':'/a/c'}}")),
             "File[/a//b/../c] > Mount[/a] implicit; File_line[l] > File[/a//b/../c] implicit");
    QCOMPARE(problemsOf(readCatalogOf("{'type':'Firewall','title':'a'},{'type':'Anchor','title':'b'}")),
             "incomplete-graph");
    QCOMPARE(runOf(readCatalogOf("{'type':'Anchor','title':'b'}")), "");
}

TEST(everyDigraphOfAFileCounts) {
    QCOMPARE(runOf(readText("digraph { a -> b }\ndigraph { a }\n")),
             "create graph[1].a, create graph[2].a | create graph[1].b");
    QVERIFY(problemsOf(readText("digraph { a -> b }\ndigraph { a ->")).startsWith("syntax"));
    QCOMPARE(runOf(readText(R"(digraph Expanded_relationships { "Exec[a]" -> "Whit[x]" -> "Exec[b]" })")),
             "create Exec[a] | create Exec[b]");
}

TEST(aStrayByteIsReadAsWindows1252WithAWarning) {
    const Rehearsal record = readText("resource vm a {\n note = \"5 \x80\"\n}\n");
    QCOMPARE(problemsOf(record), "not-utf8 2:12");
    QCOMPARE(record.model().resources[ResourceId(0)].after->field("note").asText(), "5 €");
}

TEST(charactersThatCannotBeSeenAreSpelledOut) {
    const std::string name = "a\xE2\x80\xA8"
                             "b\xC2\x9B"
                             "日本";
    QCOMPARE(printable(name), "a\\u2028b\\x9b日本");
    QCOMPARE(quote(name), "\"a\\u2028b\\u009b日本\"");
}

TEST(savingKeepsWhatWasNotEdited) {
    QCOMPARE(withLineEndsOf("a\r\nb\nc\xE2\x80\xA9"
                            "d\r\n",
                            "a\nnew\nb\nc\nd\n"),
             "a\r\nnew\r\nb\nc\xE2\x80\xA9"
             "d\r\n");

    const Scratch folder;
    folder.write("one", "old");
    folder.write(".rehearse-2147483646-0.part", "left over");
    std::filesystem::create_hard_link(folder.path("one"), folder.path("other"));
    Diagnostics diagnostics;
    QVERIFY(writeFile(folder.path("one"), "new", diagnostics));
    QCOMPARE(textOf(folder.path("other")), "new");
    QCOMPARE(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(aDamagedEventIsCounted) {
    const std::string start =
        asJson("{'@level':'info','type':'apply_start','hook':{'action':'create','resource':{'addr':'t.a'}}}\n");
    QCOMPARE(problemsOf(readText(start + asJson("{'@level':'info','type':NaN}\n"))), "syntax 2:1");
    QCOMPARE(problemsOf(readText(start + asJson("{'@level':'info','ty"))), "");
}

TEST(manyAlikeWarningsAreOneWithACount) {
    std::string source;
    for (int i = 0; i < 20; ++i)
        source += fmt::format("module m{} {{ source = \"far/away\" }}\n", i);
    const Rehearsal folder = readText(source, "main.tf");
    const QString text =
        QString::fromStdString(TextReport(false).diagnostics(folder.loaded->sources, folder.diagnostics));
    QCOMPARE(text.count("warning"), 1);
    QVERIFY(text.contains("(and 19 like it)"));
}
