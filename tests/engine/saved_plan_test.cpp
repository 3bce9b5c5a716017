#include "engine/base/text.h"
#include "engine/editing/patch.h"
#include "engine/report/json_report.h"
#include "tests/fuzz/zips.h"
#include "tests/support/rehearsals.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <random>

using namespace rehearse;
using namespace rehearse::test;

namespace {

Rehearsal rehearseBytes(const std::string& bytes) {
    return simulate(load({.inputs = {"nowhere/tfplan"}, .buffers = {{"nowhere/tfplan", bytes}}}), {});
}

std::string savedBytes() {
    return textOf(fixture("saved/tofu/tfplan"));
}

std::string lengthDelimited(int field, const std::string& bytes) {
    std::string spelled(1, static_cast<char>(field << 3 | 2));
    std::size_t size = bytes.size();
    for (; size > 127; size >>= 7)
        spelled += static_cast<char>(size | 128);
    return spelled + static_cast<char>(size) + bytes;
}

/// Later fields of a message win over earlier ones, or are added to them.
Rehearsal rehearseWithFields(const std::string& fields) {
    ZipEntries entries = entriesOfZip(savedBytes());
    entries["tfplan"] += fields;
    return rehearseBytes(zipOf(entries));
}

std::string changeOf(const std::string& address, char action, const std::vector<std::string>& values,
                     const std::string& more = {}) {
    std::string change = std::string("\x08") + action + more;
    for (const std::string& value : values)
        change += lengthDelimited(2, lengthDelimited(1, value));
    return lengthDelimited(3, lengthDelimited(13, address) + lengthDelimited(9, change));
}

QString valuesOf(const Rehearsal& rehearsal, const std::string& address) {
    std::vector<std::string> parts;
    for (const Field& field : rehearsal.model().resources.at(rehearsal.graph().book.find(address)).declaration().fields)
        parts.push_back(field.name + " = " + field.value.display());
    return QString::fromStdString(join(parts, "; "));
}

} // namespace

TEST(aSavedPlanAloneGivesTheEnginesOwnOrder) {
    for (const std::string engine : {"tofu", "terraform"}) {
        const std::string folder = "./saved/" + engine;
        const Rehearsal saved = rehearseFiles(folder + "/tfplan");
        const Rehearsal observed = rehearseFiles(folder + "/plan.json --graph " + folder + "/apply-graph.dot");
        QCOMPARE(problemsOf(saved), "");
        QCOMPARE(changesOf(saved), changesOf(observed));
        QCOMPARE(orderOf(saved), orderOf(observed));
        QVERIFY(precedes(saved, "update terraform_data.listener", "destroy terraform_data.certificate"));
        QCOMPARE(saved.model().roots[0].command, engine);
    }
}

TEST(aPlanInJsonSaysThatTheOrderOfADestroyIsAGuess) {
    const Rehearsal shown = rehearseFiles("./saved/tofu/plan.json --source ./saved/src");
    QVERIFY(problemsOf(shown).startsWith("incomplete-graph"));
    QVERIFY(contains(shown.diagnostics[0].message, "terraform_data.certificate"));
    QVERIFY(contains(shown.diagnostics[0].hint, "saved plan"));
}

TEST(aSecretInTheSourceInsideIsMaskedWhereverItOccurs) {
    const Rehearsal saved = rehearseBytes(savedBytes());
    QVERIFY2(valuesOf(saved, "terraform_data.listener").contains(R"x(note = "with (sensitive)", port = 443)x"),
             qPrintable(valuesOf(saved, "terraform_data.listener")));
    QVERIFY(!valuesOf(saved, "module.app.terraform_data.server[0]").contains("MADE-UP"));
}

TEST(theNewObjectOfAReplacementGetsTheMarksThatTheFileLacks) {
    const std::string markOnKey = lengthDelimited(3, lengthDelimited(1, lengthDelimited(1, "key")));
    const Rehearsal saved = rehearseWithFields(changeOf("vault.a", 6,
                                                        {"\x81\xA3key\xA3old", "\x83\xA3key\xA3new\xA4size\xA3"
                                                                               "big\xA9"
                                                                               "api_token\xA3xyz"},
                                                        markOnKey));
    QCOMPARE(valuesOf(saved, "vault.a"), R"x(api_token = "(sensitive)"; key = "(sensitive)"; size = "big")x");
}

TEST(aPlanFromBeforeTheMarksMasksEveryString) {
    const Rehearsal saved = rehearseWithFields(lengthDelimited(14, "1.5.7") + changeOf("vm.a", 1,
                                                                                       {"\x82\xA1"
                                                                                        "a\xA2zz\xA1"
                                                                                        "b\x07"}));
    QCOMPARE(valuesOf(saved, "vm.a"), R"x(a = "(sensitive)"; b = 7)x");
    QVERIFY(contains(join(saved.model().assumptions, " "), "show -json"));
}

TEST(theSourceInsideIsEditableOnlyWhereItIsOnDiskToo) {
    const auto fileOfNetwork = [](const Rehearsal& rehearsal) {
        const ResourceId id = rehearsal.graph().book.find("terraform_data.network");
        return rehearsal.loaded->sources[rehearsal.model().resources[id].where.value().file];
    };
    const Rehearsal alone = rehearseFiles("./saved/tofu/tfplan");
    QCOMPARE(fileOfNetwork(alone).path, "main.tf");
    QVERIFY(!fileOfNetwork(alone).isEditable() && !findSourceFolder(*alone.loaded));
    QVERIFY(fileOfNetwork(rehearseFiles("./saved/tofu/tfplan --source ./saved/src")).isEditable());

    const Scratch edited;
    edited.write("main.tf", "resource \"terraform_data\" \"network\" {}\n");
    const Rehearsal stale = rehearseFiles("./saved/tofu/tfplan --source " + edited.path());
    QVERIFY(!fileOfNetwork(stale).isEditable());
    QCOMPARE(orderOf(stale), orderOf(alone));
}

TEST(whatCannotBeReadIsRefusedByItsKind) {
    QCOMPARE(problemsOf(rehearseBytes(R"({"encryption_version":"v0","encrypted_data":"AA","serial":1})")), "encrypted");
    QCOMPARE(problemsOf(rehearseBytes(R"({"remote_plan_format":1})")), "unsupported-plan");
    QCOMPARE(problemsOf(rehearseBytes("tfplan\2")), "unsupported-plan");
    QCOMPARE(problemsOf(rehearseBytes(zipOf({{"index.js", "x"}}))), "unrecognised");
    QCOMPARE(problemsOf(rehearseWithFields("\x08\x04")), "unsupported-plan");
    QCOMPARE(problemsOf(rehearseWithFields(changeOf("vm.a", 12, {"\xC0"}))), "unsupported-plan");
    QCOMPARE(problemsOf(rehearseWithFields(changeOf("ephemeral.vm.a", 9, {}))), "");
    QCOMPARE(problemsOf(rehearseWithFields(changeOf("vm.a", 1, {"\xDD\xFF\xFF\xFF\xFF"}))), "syntax");
    QCOMPARE(problemsOf(rehearseWithFields(changeOf("vm.a", 1, {std::string(600, '\x91') + "\xC0"}))), "limit");
    QCOMPARE(problemsOf(rehearseWithFields("\x1A\xFF\xFF\xFF\x7F")), "syntax");

    ZipEntries entries = entriesOfZip(savedBytes());
    entries.erase("tfstate");
    QVERIFY(contains(rehearseBytes(zipOf(entries)).diagnostics.at(0).message, "\"tfstate\": it is missing"));
}

TEST(aDamagedPlanIsRefusedOrReadsTheSame) {
    const std::string whole = savedBytes();
    const QString changes = changesOf(rehearseBytes(whole));
    std::mt19937 random(16);
    for (int round = 0; round < 60; ++round) {
        std::string bytes = whole;
        const std::size_t at = 40 + random() % (bytes.size() - 40);
        if (round % 3 == 0)
            bytes.resize(at);
        else
            bytes[at] = static_cast<char>(~bytes[at]);
        const Rehearsal damaged = rehearseBytes(bytes);
        QVERIFY2(!damaged.diagnostics.empty() || changesOf(damaged) == changes, qPrintable(QString::number(at)));
    }
}
