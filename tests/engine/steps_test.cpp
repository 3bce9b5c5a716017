#include "engine/editing/unlinking.h"
#include "engine/load/load.h"
#include "engine/report/step_sentence.h"
#include "engine/view/units.h"
#include "tests/support/random_records.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

using namespace rehearse;
using namespace rehearse::test;

namespace {

/// A letter for each unit: old, leaving, gone (_), being made, made, new; two where both copies stand.
QString unitsAt(const std::string& arguments, double seconds) {
    const auto fleet = [](const std::string& image) {
        return "resource machine m { count = 3 image = " + image +
               " }\nresource load_balancer b { targets = [machine.m.id] }";
    };
    QStringList marks;
    for (const UnitMark mark : unitMarksAt(test::rehearse(fleet("2"), fleet("1"), arguments), ResourceId(0), seconds)) {
        const QString both = QString(" ol"[static_cast<int>(mark.old)]) + " bmnf"[static_cast<int>(mark.fresh)];
        marks.append(both == "  " ? "_" : both.trimmed());
    }
    return marks.join(" ");
}

/// The block of t.b, after its link to t.a has been removed.
QString unlinked(const std::string& block) {
    std::string text = block + "\nresource t a {}\nresource t z {}";
    for (const Edit& edit : editsToUnlink(*load(requestFor(text)), {0, 1}))
        text.replace(edit.range.begin, edit.range.end - edit.range.begin, edit.text);
    return QString::fromStdString(text.substr(0, text.find("\nresource t a")));
}

} // namespace

TEST(aSlowOperationOfAnEarlyRoundDoesNotSwallowTheSteps) {
    const Rehearsal rehearsal =
        test::rehearse("resource t slow {} resource t a {} resource t b { x = t.a.id } resource t c { x = t.b.id }", "",
                       "--schedule;eager;--duration;create t.slow=40");
    std::vector<double> stops;
    for (const Step& step : findSteps(rehearsal.trace))
        stops.push_back(step.seconds);
    QCOMPARE(stops, (std::vector{10.0, 20.0, 40.0}));
}

TEST(thereAreAsManyStepsAsRoundsAndEachIsLater) {
    const auto check = [](const RandomChange& change) -> std::string {
        const Rehearsal rehearsal = test::rehearse(change.newRecord(), change.oldRecord(), change.arguments());
        const Pace pace(rehearsal.trace);
        std::size_t presses = 0;
        for (double seconds = 0; seconds < pace.end(); ++presses) {
            seconds = pace.nextStop(seconds);
            if (pace.stepAt(seconds)->number != presses || describeStep(rehearsal, pace, seconds).ended.empty())
                return "a step is not that of its round, or tells nothing";
        }
        return presses == rehearsal.trace.roundEnds.size() ? "" : "the presses are not as many as the rounds";
    };
    QCOMPARE(forRandomChanges(check), "");
}

TEST(aSentenceSaysWhatWasWaitedFor) {
    const auto afterRound0 = [](const std::string& record, const std::string& arguments) {
        const Rehearsal rehearsal = test::rehearse(record, "", arguments);
        return describeStep(rehearsal, Pace(rehearsal.trace), 10).text();
    };
    QCOMPARE(afterRound0("resource t a {} resource t b { x = t.a.id }", ""),
             "Created t.a. Next: create t.b, which waited for t.a.");
    QCOMPARE(afterRound0("resource t a {} resource t b {}", "--parallelism;1"),
             "Created t.a. Next: create t.b, which waited for a free slot.");
}

TEST(aSentenceNamesFewerWhereThereIsLessRoom) {
    const Rehearsal rehearsal =
        test::rehearse("resource t a {} resource t b {} resource t d {} resource t c { x = t.a.id }");
    const auto afterRound0 = [&](Naming naming) {
        return describeStep(rehearsal, Pace(rehearsal.trace), 10, naming).text();
    };
    QCOMPARE(afterRound0(Naming::One), "Created t.a and 2 more. Next: create t.c.");
    QCOMPARE(afterRound0(Naming::CountsOnly), "Created 3. Next: create 1.");
}

TEST(aFleetRollsUnitByUnit) {
    QCOMPARE(unitsAt("--parallelism;1", -1), "o o o");
    QCOMPARE(unitsAt("--parallelism;1", 5), "l o o");
    QCOMPARE(unitsAt("--parallelism;1", 15), "_ o o");
    QCOMPARE(unitsAt("--parallelism;1", 60), "b o o");
    QCOMPARE(unitsAt("--parallelism;1", 105), "m o o");
    QCOMPARE(unitsAt("--parallelism;1", 125), "n _ o");
    QCOMPARE(unitsAt("--lifecycle;create-first", 60), "ob ob ob");
}

TEST(aLinkIsRemovedInTheStyleThatItHas) {
    QCOMPARE(unlinked("resource t b {\n  x = 1\n  linked = [t.a]\n}"), "resource t b {\n  x = 1\n}");
    QCOMPARE(unlinked("resource t b { linked = [t.a, t.z] }"), "resource t b { linked = [t.z] }");
    QCOMPARE(unlinked("resource t b { linked = [t.z, t.a] }"), "resource t b { linked = [t.z] }");
    QCOMPARE(unlinked("resource t b { linked = [\n  t.z, # why\n  t.a,\n] }"),
             "resource t b { linked = [\n  t.z, # why\n] }");
    QCOMPARE(unlinked("resource t b { x = t.a.id }"), "resource t b { x = t.a.id }");
}
