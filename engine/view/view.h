#pragma once

#include "engine/rehearsal/rehearsal.h"
#include "engine/view/family.h"

namespace rehearse {

/// A resource, or an operation.
struct ViewNode {
    NodeId resource = 0;
    OperationId operation = noNode;
    std::string title{};
    NodeId card = 0;
};

/// One box in the picture. Instances of a block that have the same edges share one, a row each.
struct Card {
    std::vector<NodeId> nodes{};
    std::string caption{};
    /// The names of its modules, shown before each title.
    std::string place{};
    Family family = Family::Neutral;
    std::size_t column = 0;
    bool operator==(const Card&) const = default;
};

/// Edges of one kind from every source card to every target card, drawn as one line that gathers and fans out.
/// Time runs from the sources to the targets.
struct Bundle {
    std::vector<NodeId> sources{};
    std::vector<NodeId> targets{};
    EdgeKinds kinds{};
    bool onCycle = false;
    bool operator==(const Bundle&) const = default;
};

struct ViewOptions {
    /// Operations in place of resources, so that a destroy too reads left to right.
    bool operations = false;
    bool operator==(const ViewOptions&) const = default;
};

/// What a picture shows, before it is placed.
struct View {
    bool showsOperations = false;
    std::vector<ViewNode> nodes{};
    std::vector<Card> cards{};
    std::vector<Bundle> bundles{};
    /// All edges between the nodes, whether or not they are drawn.
    EdgeIndex edges{};
    std::vector<KindedArc> unstated{};
    /// Of the edges that follow from others.
    std::size_t edgesLeftOut = 0;
    /// The columns from this one on hold what is on a cycle or waits for one.
    std::size_t firstBlockedColumn = 0;
    std::size_t columnCount = 0;

    /// The kinds in use, for the legend.
    std::vector<EdgeKinds> kinds() const;
    bool hasCycle() const;
    /// Whether the two get the same layout.
    bool hasShapeOf(const View& other) const;
};

View makeView(const Rehearsal& rehearsal, const ViewOptions& options);

/// The address of a resource, or the id of an operation.
const std::string& nameOf(const Rehearsal& rehearsal, const ViewNode& node);
/// The names of a resource's modules: "db/instance".
std::string placeOf(const Resource& resource);

/// "Round 2"; or "Depth 2" where the apply does not go column by column, as a replacement does not.
std::vector<std::string> columnTitles(const Rehearsal& rehearsal, const View& view);

/// By node: whether it is one of `chosen`, is needed by one, or needs one, however indirectly.
struct Cone {
    std::vector<bool> upstream{};
    std::vector<bool> downstream{};

    bool holds(NodeId node) const { return upstream[node] || downstream[node]; }
};
Cone coneOf(const View& view, const std::vector<NodeId>& chosen);
/// Just the two ends.
Cone coneOfEdge(const View& view, NodeId from, NodeId to);

} // namespace rehearse
