#include "engine/layout/graphviz.h"

#include "engine/base/text.h"

#include <algorithm>
#include <gvc.h>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>

// The only file that calls Graphviz. No text of the user's goes into a layout, since labels expand escapes.
// Version 2.42 takes `char*` where later ones take `const char*`.

namespace rehearse {
namespace {

constexpr double pointsPerInch = 72;

std::mutex graphvizMutex;

struct CloseGraph {
    void operator()(Agraph_t* graph) const { agclose(graph); }
};
using GraphHandle = std::unique_ptr<Agraph_t, CloseGraph>;

Agsym_t* declare(Agraph_t* graph, int kind, std::string name, std::string value) {
    return agattr(graph, kind, name.data(), value.data());
}

void set(void* object, Agsym_t* attribute, std::string value) {
    agxset(object, attribute, value.data());
}

GVC_t* context() {
    static GVC_t* const shared = gvContext(); // Kept for good: making one takes 5 ms, and 2.42 leaks on each.
    return shared;
}

} // namespace

std::vector<double> placeWithDot(const LayeredGraph& graph, double gap) {
    const std::scoped_lock lock(graphvizMutex);
    GVC_t* const gvc = context();
    const GraphHandle root(agopen(std::string("g").data(), Agdirected, nullptr));
    declare(root.get(), AGRAPH, "rankdir", "LR");
    declare(root.get(), AGRAPH, "splines", "none");
    declare(root.get(), AGRAPH, "nodesep", formatNumber(gap / pointsPerInch));
    // A small graph can afford a longer search for fewer crossings.
    declare(root.get(), AGRAPH, "mclimit", graph.nodes.size() < 300 ? "4" : "1");
    declare(root.get(), AGNODE, "label", "");
    declare(root.get(), AGNODE, "shape", "box");
    declare(root.get(), AGNODE, "fixedsize", "true");
    Agsym_t* const rank = declare(root.get(), AGRAPH, "rank", "");
    Agsym_t* const height = declare(root.get(), AGNODE, "height", "1");
    Agsym_t* const weight = declare(root.get(), AGEDGE, "weight", "1");

    std::vector<Agnode_t*> nodes;
    std::map<std::size_t, Agraph_t*> columns;
    for (const LayeredGraph::Node& node : graph.nodes) {
        Agraph_t*& column = columns[node.column];
        if (!column) {
            column = agsubg(root.get(), std::to_string(node.column).data(), 1);
            set(column, rank, "same");
        }
        nodes.push_back(agnode(column, std::to_string(nodes.size()).data(), 1));
        set(nodes.back(), height, formatNumber(node.height / pointsPerInch));
    }
    for (const LayeredGraph::Edge& edge : graph.edges)
        set(agedge(root.get(), nodes[edge.left], nodes[edge.right], nullptr, 1), weight, std::to_string(edge.weight));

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
