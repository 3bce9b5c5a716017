#include "engine/base/code.h"
#include "engine/base/text.h"
#include "engine/platform/table.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace rehearse;
using namespace rehearse::test;

namespace {

/// A copy of the table in docs/architecture.md. A folder may include these, and all that these may.
const std::map<QString, QStringList> mayInclude{
    {"engine/base", {}},
    {"engine/model", {"engine/base"}},
    {"engine/syntax", {"engine/base"}},
    {"engine/graphviz", {"engine/base"}},
    {"engine/input", {"engine/syntax"}},
    {"engine/eval", {"engine/syntax"}},
    {"engine/graph", {"engine/model"}},
    {"engine/platform", {"engine/model"}},
    {"engine/readers", {"engine/input", "engine/eval", "engine/graph", "engine/platform", "engine/graphviz"}},
    {"engine/load", {"engine/readers"}},
    {"engine/plan", {"engine/graph", "engine/platform"}},
    {"engine/operations", {"engine/plan"}},
    {"engine/trace", {"engine/operations"}},
    {"engine/capacity", {"engine/trace"}},
    {"engine/rehearsal", {"engine/capacity"}},
    {"engine/review", {"engine/rehearsal"}},
    {"engine/rerun", {"engine/rehearsal"}},
    {"engine/editing", {"engine/syntax", "engine/graph", "engine/platform"}},
    {"engine/study", {"engine/review", "engine/rerun", "engine/editing"}},
    {"engine/view", {"engine/study"}},
    {"engine/layout", {"engine/view", "engine/graphviz"}},
    {"engine/report", {"engine/layout"}},
    {"engine/presentation", {"engine/report"}},
    {"engine/share", {"engine/presentation"}},
    {"app/paint", {"engine/share", "engine/load"}},
    {"app/export", {"app/paint"}},
    {"app/document", {"app/paint"}},
    {"app/widgets", {"app/paint"}},
    {"app/cli", {"app/export"}},
    {"app/commands", {"app/cli", "app/document", "app/widgets"}},
    {"app/canvas", {"app/commands"}},
    {"app/outline", {"app/commands"}},
    {"app/review", {"app/commands"}},
    {"app/inspector", {"app/commands"}},
    {"app/panels", {"app/commands"}},
    {"app/source", {"app/commands"}},
    {"app/window", {"app/canvas", "app/outline", "app/review", "app/inspector", "app/panels", "app/source"}},
    {"app", {"app/window"}},
};

/// "engine/readers" for "engine/readers/puppet/catalog.h", and "app" for "app/main.cpp".
QString folderOf(const QString& path) {
    return path.section('/', 0, -2).section('/', 0, 1);
}

bool isAllowed(const QString& folder, const QString& included) {
    return folder == included ||
           std::ranges::any_of(mayInclude.at(folder), [&](const QString& below) { return isAllowed(below, included); });
}

struct Match {
    QString path;
    QString text;
};

/// The first group of each match in the C++ files under a folder.
std::vector<Match> findInCode(const QString& folder, const QString& pattern) {
    const QRegularExpression expression(pattern, QRegularExpression::MultilineOption);
    const QDir project(PROJECT_FOLDER);
    std::vector<Match> found;
    for (QDirIterator files(project.filePath(folder), {"*.cpp", "*.h"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString path = files.next();
        const QString text = QString::fromStdString(textOf(path.toStdString()));
        for (const QRegularExpressionMatch& match : expression.globalMatch(text))
            found.push_back({project.relativeFilePath(path), match.captured(1)});
    }
    return found;
}

QString describe(const std::vector<Match>& matches) {
    QStringList lines;
    for (const Match& match : matches)
        lines.append(match.path + ": " + match.text);
    return lines.join("; ");
}

} // namespace

TEST(includesFollowTheTable) {
    for (const QString top : {"engine", "app"}) {
        std::vector<Match> includes = findInCode(top, R"(^#include ["<]((?:app|engine|tests)/.+)[">])");
        QVERIFY(includes.size() > 100);
        std::erase_if(includes,
                      [](const Match& include) { return isAllowed(folderOf(include.path), folderOf(include.text)); });
        QCOMPARE(describe(includes), "");
    }
}

TEST(anOwnHeaderIsIncludedByItsWholePath) {
    for (const QString top : {"engine", "app"})
        QCOMPARE(describe(findInCode(top, R"re(^#include "((?!app/|engine/).+)")re")), "");
}

TEST(theEngineKnowsNoQt) {
    const QString qtHeader = R"(^#include <([Qq].*(?<!queue))>)";
    QVERIFY(!findInCode("app", qtHeader).empty());
    QCOMPARE(describe(findInCode("engine", qtHeader)), "");
}

TEST(noCodeNamesATypeOfAProvider) {
    const QString typeInAString =
        R"re(^(?:(?!//).)*?("(?:[^"\n]*\b)?(?:aws|azurerm|google|kubernetes|helm)_[^"\n]*"))re";
    QVERIFY(!findInCode("tests", typeInAString).empty());
    QCOMPARE(describe(findInCode("engine", typeInAString)), "");
    QCOMPARE(describe(findInCode("app", typeInAString)), "");
}

TEST(everyRowOfEveryTableHasASource) {
    const QStringList tables = QDir(PROJECT_FOLDER "/resources/data").entryList(QDir::Files);
    QVERIFY(!tables.empty());
    for (const QString& name : tables) {
        const std::vector<Row> rows = builtInTable(name.toStdString());
        QVERIFY2(!rows.empty(), qPrintable(name));
        for (const Row& row : rows)
            QVERIFY2(!row.cell("source").empty(), qPrintable(name));
    }
}

TEST(theManualExplainsEveryCode) {
    const std::string manual = textOf(PROJECT_FOLDER "/docs/diagnostics.md");
    for (const auto& [code, name] : codeNames) {
        QCOMPARE(nameOf(code), name);
        QVERIFY2(contains(manual, "| `" + std::string(name) + "` |"), name.data());
    }
}
