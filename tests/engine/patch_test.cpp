#include "engine/base/text.h"
#include "engine/editing/block_editor.h"
#include "engine/editing/diff.h"
#include "engine/syntax/parser.h"
#include "tests/support/suite.h"

using namespace rehearse;

namespace {

using Editing = std::function<void(BlockEditor&)>;

struct Edited {
    QString text{};
    QString diff{};
};

/// Edits the first block of a file, in which only `password` is a secret.
Edited edit(const std::string& text, const Editing& editing, Dialect dialect = Dialect::Hcl) {
    Loaded loaded;
    const FileId file = loaded.sources.add("main.tf", text, true, dialect);
    const syntax::Body body = syntax::parseFile(loaded.sources, file, dialect, loaded.diagnostics);
    BlockEditor editor(loaded.sources, body.blocks.at(0), {"name", "size", "now"});
    editing(editor);
    std::string result = text;
    for (const Edit& one : place(loaded, editor.patch()).edits)
        result.replace(one.range.begin, one.range.end - one.range.begin, one.text);
    return {QString::fromStdString(result), QString::fromStdString(unifiedDiff(hunksOf(loaded, editor.patch())))};
}

QString withGeneratedName(const std::string& expression, bool fits = true) {
    const auto generate = [&](BlockEditor& editor) { editor.generateName("name", "name_prefix", 6, fits); };
    return edit("resource t a {\n  name = " + expression + "\n}\n", generate).text.section('\n', 1, 1).trimmed();
}

} // namespace

TEST(createFirstGoesIntoTheLifecycleThatIsThere) {
    const auto edited = [](const std::string& text) { return edit(text, &BlockEditor::setCreateFirst).text; };
    QCOMPARE(edited("resource t a {\n\tsize = 1 # why\n}\n"),
             "resource t a {\n\tsize = 1 # why\n\n\tlifecycle {\n\t\tcreate_before_destroy = true\n\t}\n}\n");
    QCOMPARE(edited("resource t a {\n  lifecycle { create_before_destroy = false }\n}"),
             "resource t a {\n  lifecycle { create_before_destroy = true }\n}");
    QCOMPARE(edited("resource t a {\n  lifecycle { prevent_destroy = false }\n}"),
             "resource t a {\n  lifecycle {\n    prevent_destroy = false\n    create_before_destroy = true\n  }\n}");
    QCOMPARE(edited("resource t a {}"), "resource t a {\n\n  lifecycle {\n    create_before_destroy = true\n  }\n}");
    QCOMPARE(edit("resource t a { size = 1 }", &BlockEditor::setCreateFirst, Dialect::Record).text,
             "resource t a { size = 1  lifecycle { create_first = true } }");
}

TEST(aNameBecomesAPrefixThatFits) {
    QCOMPARE(withGeneratedName("\"web\""), "name_prefix = \"web-\"");
    QCOMPARE(withGeneratedName("\"storefront\""), "name_prefix = \"storef\"");
    QCOMPARE(withGeneratedName("var.name"), "name_prefix = \"${var.name}-\"");
    QCOMPARE(withGeneratedName("var.big ? var.a : (var.b)"), "name_prefix = \"${var.big ? var.a : (var.b)}-\"");
    QCOMPARE(withGeneratedName("\"a-${var.name}\"", false), "name_prefix = substr(\"a-${var.name}-\", 0, 6)");
    QCOMPARE(withGeneratedName("\"${var.name}\""), "name_prefix = \"${var.name}-\"");
}

TEST(aCountBecomesForEachOnlyIfTheIndexHasNoOtherUse) {
    const auto edited = [](const std::string& name) {
        return edit("resource t a {\n  count = length(var.l)\n  name = " + name + "\n}", &BlockEditor::repeatByKey)
            .text;
    };
    QCOMPARE(edited("upper(var.l[count.index])"),
             "resource t a {\n  for_each = toset(var.l)\n  name = upper(each.key)\n}");
    QVERIFY(edited("\"${var.l[count.index]}${count.index}\"").contains("count = length"));
    QVERIFY(edited("var.other[count.index]").contains("count = length"));
}

TEST(aDiffKeepsLineEndsAndQuotesNoSecret) {
    const auto switchOff = [](BlockEditor& editor) { editor.switchOff("now"); };
    QCOMPARE(edit("resource t a {\r\n  password = \"x\"\r\n  size = 1\r\n  now = true\r\n}", switchOff).diff,
             "--- a/main.tf\n+++ b/main.tf\n@@ -3,3 +3,3 @@\n   size = 1\r\n-  now = true\r\n+  now = false\r\n }\n"
             "\\ No newline at end of file\n");
    QVERIFY(edit("resource t a {\r\n}\r\n", &BlockEditor::setCreateFirst).diff.contains("+  lifecycle {\r\n"));
    QCOMPARE(edit("resource t a {\n  now = var.now\n}", switchOff).diff, "");
}
