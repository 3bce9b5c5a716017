#include "engine/graphviz/graphviz.h"

#include "engine/base/text.h"

#include <algorithm>
#include <gvc.h>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <unordered_map>

// The only file that calls Graphviz. No text of the user's goes into a layout, since labels expand escapes.
// Version 2.42 takes `char*` where later ones take `const char*`.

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

GVC_t* context() {
    static GVC_t* const shared = gvContext(); // Kept for good: making one takes 5 ms, and 2.42 leaks on each.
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

std::vector<Agnode_t*> addNodes(Agraph_t* root, const LayeredGraph& graph) {
    Agsym_t* const rank = declare(root, AGRAPH, "rank", "");
    Agsym_t* const height = declare(root, AGNODE, "height", "1");
    std::vector<Agnode_t*> nodes;
    std::map<std::size_t, Agraph_t*> columns;
    for (const LayeredGraph::Node& node : graph.nodes) {
        Agraph_t*& column = columns[node.column];
        if (!column) {
            column = agsubg(root, std::to_string(node.column).data(), createIfAbsent);
            set(column, rank, "same");
        }
        Agnode_t* const added = agnode(column, std::to_string(nodes.size()).data(), createIfAbsent);
        set(added, height, formatNumber(node.height / pointsPerInch));
        nodes.push_back(added);
    }
    return nodes;
}

void addEdges(Agraph_t* root, const LayeredGraph& graph, const std::vector<Agnode_t*>& nodes) {
    Agsym_t* const weight = declare(root, AGEDGE, "weight", "1");
    for (const LayeredGraph::Edge& edge : graph.edges) {
        Agedge_t* const added = agedge(root, nodes[edge.left], nodes[edge.right], nullptr, createIfAbsent);
        set(added, weight, std::to_string(edge.weight));
    }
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

std::vector<double> placeWithDot(const LayeredGraph& graph, double gap) {
    const std::scoped_lock lock(graphvizMutex);
    GVC_t* const gvc = context();
    const GraphHandle root(agopen(std::string("g").data(), Agdirected, nullptr));
    declareStyle(root.get(), graph.nodes.size(), gap);
    const std::vector<Agnode_t*> nodes = addNodes(root.get(), graph);
    addEdges(root.get(), graph, nodes);

    if (gvLayout(gvc, root.get(), "dot") != 0)
        throw std::runtime_error("Graphviz has no dot layout. Install the package graphviz, or run `dot -c`.");
    std::vector<double> middles;
    middles.reserve(nodes.size());
    for (Agnode_t* node : nodes)
        middles.push_back(ND_coord(node).y); // Left to right, dot puts the first node lowest; so this puts it on top.
    gvFreeLayout(gvc, root.get());
    return middles;
}

} // namespace rehearse
