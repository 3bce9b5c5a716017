// What keeps hard shapes in proportion, held against the plain way of working the same thing out. No test here is
// timed.

#include "engine/base/containers.h"
#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/graph/hubs.h"
#include "engine/graphviz/graphviz.h"
#include "engine/graphviz/second_process.h"
#include "engine/readers/secrets.h"
#include "engine/report/json_report.h"
#include "engine/view/activity.h"
#include "engine/view/column_work.h"
#include "tests/support/layouts.h"
#include "tests/support/rehearsals.h"
#include "tests/support/suite.h"

#include <fmt/format.h>
#include <random>
#include <thread>
#include <unistd.h>

using namespace rehearse;
using namespace rehearse::test;

namespace {

/// 100 vertices, and junctions of which some are large enough to stay as hubs.
EdgeIndex randomEdges(std::mt19937& random) {
    constexpr NodeId vertices = 100;
    constexpr NodeId nodes = 105;
    const auto below = [&](NodeId limit) { return static_cast<NodeId>(random() % limit); };
    std::vector<KindedArc> arcs;
    for (int count = 0; count < 250; ++count) {
        const auto kind = static_cast<EdgeKind>(below(5));
        arcs.push_back({vertices + below(nodes - vertices), below(vertices), kind});
        arcs.push_back({below(vertices), count % 2 == 0 ? below(vertices) : vertices + below(nodes - vertices), kind});
    }
    return {vertices, nodes, arcs};
}

/// Steps in a row, each with a helper that waits for nothing.
std::string combOf(int steps) {
    std::string text = "resource step \"s0\" {}\n";
    for (int i = 1; i < steps; ++i)
        text += fmt::format(
            "resource helper \"h{0}\" {{}}\nresource step \"s{0}\" {{ uses = [helper.h{0}.id, step.s{1}.id] }}\n", i,
            i - 1);
    return text;
}

/// Each of `count` servers reads all of as many databases, through a local.
std::string manyToMany(int count) {
    std::string text;
    std::vector<std::string> ids;
    for (int i = 0; i < count; ++i) {
        text += fmt::format("resource db \"d{0}\" {{}}\nresource web \"w{0}\" {{ uses = local.all }}\n", i);
        ids.push_back(fmt::format("db.d{}.id", i));
    }
    return text + fmt::format("local \"shared\" {{ all = [{}] }}\n", join(ids, ", "));
}

/// Five columns of eight, of which each node is joined to two in the next.
LayeredGraph randomLayers(std::mt19937& random) {
    constexpr NodeId inColumn = 8;
    LayeredGraph graph;
    for (NodeId node = 0; node < 5 * inColumn; ++node)
        graph.nodes.push_back({node / inColumn, 30.0 + 10.0 * static_cast<double>(random() % 3)});
    for (NodeId node = 0; node < 4 * inColumn; ++node)
        for (int count = 0; count < 2; ++count)
            graph.edges.push_back({node, (node / inColumn + 1) * inColumn + static_cast<NodeId>(random() % inColumn)});
    return graph;
}

void awaitTasksAhead(const SecondProcess& second, std::size_t count) {
    while (second.countAhead() < count)
        std::this_thread::yield();
}

bool runsThroughACard(const Layout& layout, const Wire& wire) {
    return std::ranges::any_of(layout.cards, [&](const Box& card) { return card.grown(-1).meets(wire.bounds); });
}

} // namespace

TEST(edgesAreCountedAndWalkedAsIfEveryHubWereOpened) {
    std::mt19937 random(3);
    for (int trial = 0; trial < 30; ++trial) {
        const EdgeIndex edges = randomEdges(random);
        QVERIFY(edges.order().size() > edges.vertexCount());
        std::vector<KindedArc> pairs;
        std::set<NodeId> needed;
        std::set<NodeId> walked;
        HubWalk walk(edges, HubWalk::Way::ToNeeds);
        for (NodeId vertex = 0; vertex < edges.vertexCount(); ++vertex) {
            for (const Neighbour need : edges.needsOf(vertex)) {
                pairs.push_back({vertex, need.node, need.kinds});
                needed.insert(need.node);
            }
            for (const NodeId need : walk.stepFrom(vertex))
                walked.insert(need);
            QCOMPARE(walked, needed);
        }
        const EdgeCounts counts = countEdges(edges);
        const EdgeCounts plain = countEdges({edges.vertexCount(), edges.vertexCount(), pairs});
        QCOMPARE(counts.all, pairs.size());
        QCOMPARE(std::tie(counts.implicitOnly, counts.explicitOnly, counts.both),
                 std::tie(plain.implicitOnly, plain.explicitOnly, plain.both));
    }
}

TEST(longEdgesGoRoundTheCardsInFewWires) {
    const Rehearsal rehearsal = test::rehearse(combOf(200));
    const View view = makeView(rehearsal, {.folding = Folding::None});
    const Layout layout = layOut(view).value();
    QCOMPARE(faultOf(view, layout), "");
    std::size_t wires = 0;
    for (NodeId bundle = 0; bundle < view.bundles.size(); ++bundle) {
        for (const Wire& wire : layout.routes[bundle].wires)
            QVERIFY(!runsThroughACard(layout, wire));
        wires += layout.routes[bundle].wires.size();
        const Bundle& ends = view.bundles[bundle];
        const std::vector<Point> way = pointsOfEdge(view, layout, bundle, ends.sources[0], ends.targets[0]);
        QCOMPARE(way.front().x, layout.cards[ends.sources[0]].right());
        QCOMPARE(way.back().x, layout.cards[ends.targets[0]].x);
    }
    QVERIFY(wires < 10 * view.cards.size());
}

TEST(jsonComesInPartsAndIsTheSame) {
    const Rehearsal rehearsal = test::rehearse(manyToMany(100));
    std::vector<std::string> parts;
    const std::string rest = graphJson(*rehearsal.loaded, nullptr, nullptr,
                                       {.sink = [&](std::string_view part) { parts.emplace_back(part); }});
    QVERIFY(parts.size() > 3);
    QCOMPARE(join(parts, "") + rest, graphJson(*rehearsal.loaded));
}

TEST(junctionsStandForThePairs) {
    const Rehearsal rehearsal = test::rehearse(manyToMany(40));
    const QString pairs = QString::fromStdString(graphJson(*rehearsal.loaded));
    const QString brief =
        QString::fromStdString(graphJson(*rehearsal.loaded, nullptr, nullptr, {.keepsJunctions = true}));
    QCOMPARE(pairs.count("\"kinds\""), 1600);
    QCOMPARE(brief.count(R"("to": "[junction 0]")"), 40);
    QCOMPARE(brief.count(R"("from": "[junction 0]")"), 40);
    QVERIFY(brief.contains("\"edges\": 1600"));

    const QString run = QString::fromStdString(simulationJson(rehearsal, {}, {}, {.keepsJunctions = true}));
    QCOMPARE(run.count(R"("after": ["[junction 0]"])"), 40);
    QVERIFY(run.contains(R"({"id": "[junction 0]", "after": ["create db.d0", "create db.d1", )"));
}

TEST(theLongestOfSecretsThatStartAlikeIsMasked) {
    Secrets secrets;
    for (const char* secret : {"arn:a", "arn:a/bc", "arn:a/bd", "arn:c"})
        secrets.add(Value(std::string(secret)));
    QCOMPARE(secrets.maskedWords("arn:a/bd! arn:a/be arn:b arn:"), "(sensitive)! (sensitive)/be arn:b arn:");
}

TEST(aColumnFarIntoALineCountsCharacters) {
    std::string line;
    for (int count = 0; count < 3000; ++count)
        line += "é.";
    Sources sources;
    const FileId file = sources.add("long.infra", "ü\n" + line + "\r\n", true, Dialect::Record);
    const Place place = sources.locate({file, 3 + 3 * 2500, 3 + 3 * 2500});
    QCOMPARE(place.column, 5001U);
    QCOMPARE(std::string(place.lineText), line);
}

TEST(dotPlacesManyGraphsAsItDoesEachAlone) {
    std::mt19937 random(5);
    std::vector<LayeredGraph> graphs;
    std::vector<Middles> alone;
    for (int count = 0; count < 30; ++count) {
        graphs.push_back(randomLayers(random));
        alone.push_back(placeWithDot(std::span(graphs).last(1), 10).value()[0]);
    }
    QVERIFY(placeWithDot(graphs, 10) == alone);
    QVERIFY(!placeWithDot(graphs, 10, [](double done) { return done == 0; }));
}

TEST(whatASecondProcessLeavesUndoneIsTheCallers) {
    SecondProcess second({1, 1, 2, 1}, [](std::size_t index) {
        if (index == 1)
            _exit(1);
        return std::vector<double>(index == 2 ? 2 : 1, static_cast<double>(index));
    });
    awaitTasksAhead(second, 2);
    QVERIFY(!second.take(0));
    QVERIFY(!second.take(1));
    QCOMPARE(second.take(2).value(), (std::vector<double>{2, 2}));
    QCOMPARE(second.take(3).value(), std::vector<double>{3});
}

TEST(anArcIsRedundantAcrossAnyDistance) {
    constexpr NodeId length = 5000;
    std::vector<Arc> arcs;
    for (NodeId node = 1; node < length; ++node)
        arcs.push_back({node, node - 1});
    const std::vector<Arc> shortcuts{{2, 0}, {2049, 2047}, {length - 1, 3}};
    append(arcs, shortcuts);
    arcs.push_back({length, 10});
    arcs.push_back({length, length + 1});
    const Digraph graph(length + 2, arcs);
    QVERIFY(findRedundantArcs(graph, findComponents(graph)) == shortcuts);
}

TEST(manyPairsAreConnectedAsEachAloneIs) {
    constexpr NodeId size = 300;
    std::mt19937 random(11);
    const auto somePairs = [&](std::size_t count) {
        std::uniform_int_distribution<NodeId> anyNode(0, size - 1);
        std::vector<Arc> pairs;
        while (pairs.size() < count)
            pairs.push_back({anyNode(random), anyNode(random)});
        return pairs;
    };
    const Digraph graph(size, somePairs(450));
    const std::vector<Arc> pairs = somePairs(6000);
    std::vector<bool> alone;
    for (const Arc& pair : pairs)
        alone.push_back(reachedFrom(graph, {&pair.from, 1})[pair.to]);
    QVERIFY(has(alone, true) && has(alone, false));
    QVERIFY(areConnected(graph, pairs) == alone);
}

TEST(workComesToACardWithItsCreateAndNotItsDestroy) {
    const std::string before = "resource machine \"a\" { image = \"old\" }\nresource queue \"gone\" {}";
    const Rehearsal rehearsal = test::rehearse("resource machine \"a\" { image = \"new\" }", before);
    const View view = makeView(rehearsal, {});
    const auto startOf = [&](const std::string& address) {
        return firstStartsOf(rehearsal, view)[view.nodes[rehearsal.graph().book.find(address)].card].main;
    };
    const OperationId create = rehearsal.operations.find(rehearsal.graph().book.find("machine.a"), Verb::Create);
    QVERIFY(rehearsal.trace.runs[create].start > 0);
    QCOMPARE(startOf("machine.a"), std::optional(rehearsal.trace.runs[create].start));
    QVERIFY(!startOf("queue.gone"));
}

TEST(aColumnIsAtWorkWhileAnOperationRunsInIt) {
    const Rehearsal rehearsal = test::rehearse(combOf(6), {}, "--schedule eager --parallelism 2");
    const View view = makeView(rehearsal, {});
    const ColumnWork work(rehearsal, view);
    for (double seconds = -5; seconds < rehearsal.trace.seconds; seconds += 2.5) {
        std::vector<bool> isAtWork(view.columnCount);
        for (const OperationId id : rehearsal.trace.runs.ids())
            if (rehearsal.trace.runs[id].start < seconds && seconds <= rehearsal.trace.runs[id].end)
                isAtWork[view.cards[view.cardOf(rehearsal, id)].column] = true;
        for (std::size_t column = 0; column < view.columnCount; ++column)
            QCOMPARE(work.goesOnAt(column, seconds), static_cast<bool>(isAtWork[column]));
    }
    QVERIFY(!work.goesOnAt(view.columnCount - 1, rehearsal.trace.seconds));
}
