#include "engine/graphviz/graphviz.h"

#include "engine/base/text.h"
#include "engine/graphviz/second_process.h"

#include <algorithm>
#include <gvc.h>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <unordered_map>

// The only file that calls Graphviz. No text of the user's goes into a layout, since labels expand escapes.
// Version 2.42 takes `char*` where later ones take `const char*`.

extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;

namespace rehearse {
namespace {

constexpr double pointsPerInch = 72;
/// For the calls that look a thing up by name.
constexpr int createIfAbsent = 1;

std::mutex graphvizMutex;

struct CloseGraph {
    void operator()(Agraph_t* graph) const { agclose(graph); }
};
using GraphHandle = std::unique_ptr<Agraph_t, CloseGraph>;

/// With dot alone. Graphviz's usual context loads Pango and Cairo too, which takes as long as placing 300 cards.
GVC_t* context() {
    static const lt_symlist_t plugins[] = {{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library}, {}};
    constexpr int loadsOthers = 0;
    static GVC_t* const shared = gvContextPlugins(plugins, loadsOthers); // Kept for good, since 2.42 leaks on each.
    return shared;
}

// Reading

constexpr std::string_view lineIntroduction = " in line ";

std::string parserMessages;

int keepMessage(char* message) {
    parserMessages += message;
    return 0;
}

/// None if the text is not DOT to its end, and `parserMessages` then says why.
std::vector<GraphHandle> parseDot(std::string text) {
    parserMessages.clear();
    text += '\n';
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(fmemopen(text.data(), text.size(), "r"), std::fclose);
    const agusererrf usual = agseterrf(keepMessage);
    agreadline(1);
    std::vector<GraphHandle> graphs;
    // It goes on after an error, since what the parser has buffered would else start the next file.
    while (Agraph_t* root = stream ? agread(stream.get(), nullptr) : nullptr)
        graphs.emplace_back(root);
    agseterrf(usual);
    if (contains(parserMessages, "Error") || contains(parserMessages, "syntax error"))
        graphs.clear();
    return graphs;
}

/// Where the line that " in line 3 ..." names starts in the file. Without a number, it is the first.
std::uint32_t startOfLineNamed(std::string_view place, const SourceFile& file) {
    const std::size_t digitsStart = std::min(lineIntroduction.size(), place.size());
    const std::string_view rest = place.substr(digitsStart);
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    const auto lineCount = static_cast<double>(file.lineStarts.size());
    const double line = std::clamp(parseNumber(digits).value_or(1), 1.0, lineCount);
    return file.lineStarts[static_cast<std::size_t>(line) - 1];
}

/// The text from the first `part` on; empty if it has none.
std::string_view startingAt(std::string_view text, std::string_view part) {
    return text.substr(std::min(text.find(part), text.size()));
}

/// From a message such as "Error: syntax error in line 3 near '}'".
Diagnostic describeDotError(const Sources& sources, FileId file) {
    const std::string_view error = startingAt(parserMessages, "Error");
    const std::string_view place = startingAt(error, lineIntroduction);
    const std::string_view near = startingAt(place, " near ");
    const std::string nearWhat(near.substr(0, near.find('\n')));
    const std::uint32_t start = startOfLineNamed(place, sources[file]);
    if (contains(error, "memory exhausted"))
        return makeError(Stage::Parse, Code::Limit, "this statement is longer than Graphviz can read",
                         "Write each arrow as a statement of its own.", SourceRange{file, start, start});
    return makeError(Stage::Parse, Code::Syntax, "Graphviz cannot read this DOT" + nearWhat,
                     "If the file was cut off, write it again.", SourceRange{file, start, start});
}

bool runsRightToLeft(Agraph_t* root) {
    const char* direction = agget(root, std::string("rankdir").data());
    return direction && direction == std::string_view("RL");
}

DotGraph copyGraph(Agraph_t* root) {
    DotGraph graph{.title = agnameof(root), .runsRightToLeft = runsRightToLeft(root)};
    std::unordered_map<Agnode_t*, NodeId> ids;
    for (Agnode_t* node = agfstnode(root); node; node = agnxtnode(root, node)) {
        ids[node] = countOf(graph.names);
        graph.names.emplace_back(agnameof(node));
    }
    std::map<std::uint64_t, Arc> inOrder;
    for (Agnode_t* node = agfstnode(root); node; node = agnxtnode(root, node))
        for (Agedge_t* edge = agfstout(root, node); edge; edge = agnxtout(root, edge))
            inOrder[AGSEQ(edge)] = {ids[node], ids[aghead(edge)]};
    for (const auto& [number, arc] : inOrder)
        graph.arcs.push_back(arc);
    return graph;
}

// Placing

Agsym_t* declare(Agraph_t* graph, int kind, std::string name, std::string value) {
    return agattr(graph, kind, name.data(), value.data());
}

void set(void* object, Agsym_t* attribute, std::string value) {
    agxset(object, attribute, value.data());
}

void declareStyle(Agraph_t* root, std::size_t nodeCount, double gap) {
    constexpr std::size_t smallBelow = 300;
    // A small graph can afford a longer search for fewer crossings.
    const char* searchEffort = nodeCount < smallBelow ? "4" : "1";
    declare(root, AGRAPH, "rankdir", "LR");
    declare(root, AGRAPH, "splines", "none");
    declare(root, AGRAPH, "nodesep", formatNumber(gap / pointsPerInch));
    declare(root, AGRAPH, "mclimit", searchEffort);
    declare(root, AGNODE, "label", "");
    declare(root, AGNODE, "shape", "box");
    declare(root, AGNODE, "fixedsize", "true");
}

/// Each is slow to set, so the value of the first is the default.
class Attribute {
public:
    Attribute(Agraph_t* root, int kind, std::string name, double first)
        : symbol_(declare(root, kind, std::move(name), formatNumber(first))), usual_(first) {}

    void setOn(void* object, double value) const {
        if (value != usual_)
            set(object, symbol_, formatNumber(value));
    }

private:
    Agsym_t* symbol_;
    double usual_;
};

std::vector<Agnode_t*> addNodes(Agraph_t* root, const LayeredGraph& graph) {
    const Attribute height(root, AGNODE, "height", graph.nodes[0].height / pointsPerInch);
    std::vector<Agnode_t*> nodes;
    for (const LayeredGraph::Node& node : graph.nodes) {
        nodes.push_back(agnode(root, nullptr, createIfAbsent));
        height.setOn(nodes.back(), node.height / pointsPerInch);
    }
    return nodes;
}

void addEdges(Agraph_t* root, const LayeredGraph& graph, const std::vector<Agnode_t*>& nodes) {
    if (graph.edges.empty())
        return;
    const Attribute weight(root, AGEDGE, "weight", graph.edges[0].weight);
    for (const LayeredGraph::Edge& edge : graph.edges)
        weight.setOn(agedge(root, nodes[edge.left], nodes[edge.right], nullptr, createIfAbsent), edge.weight);
}

std::vector<Agraph_t*> pinToColumns(Agraph_t* root, const LayeredGraph& graph, const std::vector<Agnode_t*>& nodes) {
    Agsym_t* const rank = declare(root, AGRAPH, "rank", "");
    std::map<std::size_t, Agraph_t*> byColumn;
    std::vector<Agraph_t*> columns;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        Agraph_t*& column = byColumn[graph.nodes[i].column];
        if (!column) {
            column = columns.emplace_back(agsubg(root, nullptr, createIfAbsent));
            set(column, rank, "same");
        }
        agsubnode(column, nodes[i], createIfAbsent);
    }
    return columns;
}

std::vector<double> runDot(const LayeredGraph& graph, double gap) {
    if (graph.nodes.size() <= 1)
        return std::vector<double>(graph.nodes.size());
    GVC_t* const gvc = context();
    const GraphHandle root(agopen(std::string("g").data(), Agdirected, nullptr));
    declareStyle(root.get(), graph.nodes.size(), gap);
    const std::vector<Agnode_t*> nodes = addNodes(root.get(), graph);
    addEdges(root.get(), graph, nodes);
    const std::vector<Agraph_t*> columns = pinToColumns(root.get(), graph, nodes);

    if (gvLayout(gvc, root.get(), "dot") != 0)
        throw std::runtime_error("Graphviz's dot could not place the cards.");
    std::vector<double> middles;
    middles.reserve(nodes.size());
    for (Agnode_t* node : nodes)
        middles.push_back(ND_coord(node).y); // Left to right, dot puts the first node lowest; so this puts it on top.
    for (Agraph_t* column : columns)         // Freeing a node or an edge would else look for it in each of these.
        agclose(column);
    gvFreeLayout(gvc, root.get());
    return middles;
}

/// Null where making it would take longer than it saves.
std::unique_ptr<SecondProcess> startSecondProcess(std::span<const LayeredGraph> graphs, double gap) {
    constexpr std::size_t fewestEdges = 800;
    std::vector<std::size_t> sizes;
    std::size_t edges = 0;
    for (const LayeredGraph& graph : graphs) {
        sizes.push_back(graph.nodes.size());
        edges += graph.edges.size();
    }
    if (graphs.size() < 2 || edges < fewestEdges)
        return nullptr;
    const std::scoped_lock lock(graphvizMutex); // The copy must not find Graphviz in the middle of a call.
    return std::make_unique<SecondProcess>(sizes, [&](std::size_t index) { return runDot(graphs[index], gap); });
}

} // namespace

std::vector<DotGraph> readDot(const Sources& sources, FileId file, Diagnostics& diagnostics) {
    const std::scoped_lock lock(graphvizMutex);
    std::vector<DotGraph> graphs;
    for (const GraphHandle& root : parseDot(sources[file].text)) {
        if (!agisdirected(root.get())) {
            diagnostics.push_back(makeError(Stage::Call, Code::Unrecognised,
                                            sources[file].path + " is an undirected graph, which tells no order",
                                            "Rehearse reads a digraph."));
            return {};
        }
        graphs.push_back(copyGraph(root.get()));
    }
    if (graphs.empty())
        diagnostics.push_back(describeDotError(sources, file));
    return graphs;
}

std::string graphvizVersion() {
    const std::scoped_lock lock(graphvizMutex);
    return gvcVersion(context());
}

std::optional<std::vector<Middles>> placeWithDot(std::span<const LayeredGraph> graphs, double gap,
                                                 const KeepGoing& keepGoing) {
    const std::unique_ptr<SecondProcess> second = startSecondProcess(graphs, gap);
    std::vector<Middles> placed;
    for (std::size_t index = 0; index < graphs.size(); ++index) {
        const std::size_t done = index + (second ? second->countAhead() : 0);
        if (keepGoing && !keepGoing(static_cast<double>(done) / static_cast<double>(graphs.size())))
            return std::nullopt;
        std::optional<Middles> middles = second ? second->take(index) : std::nullopt;
        if (!middles) {
            const std::scoped_lock lock(graphvizMutex);
            middles = runDot(graphs[index], gap);
        }
        placed.push_back(std::move(*middles));
    }
    return placed;
}

} // namespace rehearse
