#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/digraph.h"

#include <functional>
#include <optional>
#include <vector>

namespace rehearse {

/// The nodes and arrows of a DOT file, as written.
struct DotGraph {
    std::string title{};
    std::vector<std::string> names{};
    std::vector<Arc> arcs{};
    bool runsRightToLeft = false;
};

/// Each digraph of the file. None if any has a fault, which is reported.
std::vector<DotGraph> readDot(const Sources& sources, FileId file, Diagnostics& diagnostics);

/// A graph for dot to order and place. Every edge spans exactly one column.
struct LayeredGraph {
    struct Node {
        std::size_t column = 0;
        double height = 0;
    };
    struct Edge {
        NodeId left = 0;
        NodeId right = 0;
        int weight = 1;
    };
    std::vector<Node> nodes{};
    std::vector<Edge> edges{};
};

/// By node: the height at which dot puts its middle, downwards from anywhere.
using Middles = std::vector<double>;

/// Called between pieces with the share that is done. Returning false gives up.
using KeepGoing = std::function<bool(double done)>;

/// Each graph on its own. Nothing if `keepGoing` gave up; it throws if Graphviz fails.
/// Any thread may call it; Graphviz is not thread-safe, so the calls take turns.
std::optional<std::vector<Middles>> placeWithDot(std::span<const LayeredGraph> graphs, double gap,
                                                 const KeepGoing& keepGoing = {});

std::string graphvizVersion();

} // namespace rehearse
