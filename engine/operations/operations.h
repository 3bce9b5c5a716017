#pragma once

#include "engine/graph/edge_index.h"
#include "engine/plan/plan.h"

// A plan taken apart into single operations, with the order in which they may run and how they bear on each pool.
// draft.h lists the passes that build them.
namespace rehearse {

struct Operation {
    static constexpr int wholeResource = -1;
    static constexpr NodeId noOldCopy = noNode;

    /// `VERB ADDRESS`
    std::string id{};
    Verb verb = Verb::Create;
    ResourceId resource = none;
    /// Which unit of a `count` it is a step of.
    int unit = wholeResource;
    /// By how many units it changes what stands of its type.
    int standing = 0;
    Duration duration{};
    /// Into Change::deposed, if it takes away what an earlier replacement left behind.
    NodeId oldCopy = noOldCopy;
    /// For an add or a remove.
    PoolId pool = none;
    /// Which of several applies it is in, from 0.
    std::size_t apply = 0;
    /// Which run it is in, where each unit has one with slots of its own.
    std::size_t lane = 0;

    bool isOfOneUnit() const { return unit != wholeResource; }
    bool isOldCopy() const { return oldCopy != noOldCopy; }
    bool createsOrUpdates() const { return verb == Verb::Create || verb == Verb::Update; }
};

/// Why one step waits for another.
enum class Rule : std::uint8_t {
    Link,
    SameUnit,
    PoolChange,
    DependentFirst,
    DestroyFirst,
    CreateFirst,
    Observed,
    Batched,
    EarlierApply,
    EarlierUnit
};
std::string_view explain(Rule rule);

/// `from` waits for `to`. Either may be an operation or a gate.
struct Wait {
    NodeId from = 0;
    NodeId to = 0;
    EdgeKind kind = EdgeKind::Implicit;
    Rule rule = Rule::Link;
};

/// A number of units that operations raise and lower.
struct Tally {
    enum class At { Start, End };
    /// It moves the number as that operation starts, or as it ends.
    struct Shift {
        OperationId operation = none;
        At at = At::End;
        int by = 0;
        /// So many seconds before that end, but not before the start.
        double earlier = 0;
    };
    int initial = 0;
    std::vector<Shift> shifts{};
    /// What it takes away is a loss, and does not lower how many are wanted.
    bool isALoss = false;
};

/// How the operations bear on one pool.
struct PoolWiring {
    struct Unit {
        /// As many serve as the least of these allows.
        std::vector<Tally> serving{};
        Tally standing{};
    };
    std::string name{};
    Pool::Kind kind = Pool::Kind::Named;
    ResourceId owner = none;
    std::vector<ResourceId> members{};
    std::vector<ResourceId> attachments{};
    std::vector<Unit> units{};
    /// Nothing serves while this is zero.
    Tally existence{.initial = 1};
    /// Nothing says that its members serve. It is shown as assumed, and makes no finding.
    bool isAssumed = false;
    /// The change to one of its parts is not assessed, so it may lose more than it shows.
    bool isInDoubt = false;
    /// A unit restarts, and is counted as down for as long as that can take.
    bool hasRestart = false;

    /// Its members, their attachments and its owner.
    std::vector<ResourceId> parts() const;
};

/// What an apply does, and in which order it may. Nodes are the operations and then *gates*, which take no time and
/// no slot. Among ready operations, the lower id starts first.
struct Operations {
    IdVector<OperationId, Operation> list{};
    /// How many at the end of the list are repeats.
    NodeId repeatCount = 0;
    NodeId nodeCount = 0;
    std::vector<Wait> waits{};
    /// From each node to what it waits for, and the reverse.
    Digraph order{};
    Digraph followers{};
    /// Every node, after all that it waits for.
    std::vector<NodeId> sorted{};
    /// The operations in the order of their resources, and where those of each resource start.
    std::vector<OperationId> byResource{};
    std::vector<NodeId> firstOfResource{};
    std::vector<PoolWiring> pools{};

    NodeId count() const { return countOf(list); }
    bool isOperation(NodeId node) const { return node < count(); }
    /// Empty where nothing is planned.
    std::span<const OperationId> of(ResourceId resource) const;
    /// Works out `order`, `followers` and the operations of each resource from `list` and `waits`.
    void index(NodeId resourceCount);
    /// Adds what a log has more often than planned. It waits for nothing, and the others keep their ids.
    void addRepeats(const std::vector<Operation>& repeats);
    /// The plan's own operations.
    Operations withoutRepeats() const;
    /// The operation that stands for a resource: its create or update, else its first. `none` if it has none.
    OperationId mainOf(ResourceId resource) const;
    /// The first with that verb, or `none`.
    OperationId find(ResourceId resource, Verb verb) const;
    /// Why one waits directly for another. Of several reasons, a rule is more telling than a link.
    Rule ruleBetween(OperationId from, OperationId to) const;
    /// Which operations wait directly for which, gates dissolved.
    EdgeIndex edges() const;
};

/// The one builder for every kind of input. Operations that form a loop give the error `cycle`, and none at all.
Operations buildOperations(const Model& model, const Plan& plan, Diagnostics& diagnostics);

} // namespace rehearse
