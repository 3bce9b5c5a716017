#pragma once

#include "engine/operations/operations.h"

#include <map>

// What the passes that build Operations share. A *maker* is a create, an update or a read: an operation that brings
// a resource to what is wanted, so that its dependents can go ahead.
namespace rehearse::building {

/// The adds, or the removes, of one unit.
using PoolSteps = std::map<PoolId, OperationId>;

/// `none` if it has no step for that pool.
OperationId stepFor(const PoolSteps& steps, PoolId pool);

/// The steps of one unit, or of a resource that is not split into units. An absent step is `none`.
struct UnitSteps {
    /// How many units it stands for before and after.
    int before = 0;
    int after = 0;
    OperationId create = none;
    OperationId destroy = none;
    PoolSteps adds{};
    PoolSteps removes{};
    /// The pools that name its resource, but that it is not in at the start.
    std::vector<PoolId> outside{};
};

struct Destroy {
    /// An operation, or the gate that stands in for the destroy of something that is only forgotten.
    NodeId node = noNode;
    /// It comes after the makers related to it, as with create first, and not before them.
    bool isLate = false;
    /// Entries of the Lineage.
    const std::vector<NodeId>* needs = nullptr;
    std::string deposedKey{};
    /// Of an old copy: how it leaves each pool that it serves in.
    PoolSteps removes{};

    bool isOfOldCopy() const { return !deposedKey.empty(); }
};

struct ResourceSteps {
    std::vector<OperationId> makers{};
    std::vector<Destroy> destroys{};
    std::vector<UnitSteps> units{};
    OperationId attach = none;
    OperationId refresh = none;
    /// Before its makers, and after them. They are one node when it has at most one maker.
    NodeId ready = noNode;
    NodeId done = noNode;
};

/// Operations under construction. All operations are added before the first gate.
struct Draft {
    const Model& model;
    const Plan& plan;
    Operations result{};
    IdVector<ResourceId, ResourceSteps> steps{};

    OperationId addOperation(Operation operation);
    NodeId addGate();
    /// Does nothing if either is absent.
    void wait(NodeId from, NodeId to, Rule rule, EdgeKind kind = EdgeKind::Sequence);
    /// Whether members join and leave it by operations of their own in this run.
    bool hasSteps(PoolId pool) const;
};

/// Whether one resource is to be attached to another, and not just was.
bool isWantedAttachment(const Link& link);

// The passes, in their order.

/// Every operation, with the order among the steps of one unit.
void addSteps(Draft& draft);
/// Creates and updates follow the links, also through what is unchanged.
void orderMakers(Draft& draft);
/// Destroys go against the recorded dependencies.
void orderDestroys(Draft& draft);
/// In place of the last two, where the engine's own graph of this plan is at hand.
void orderAsObserved(Draft& draft, const ObservedOrder& observed);
/// All operations of a unit wait for all those of the units before it.
void orderUnits(Draft& draft);
/// Where the model is applied in parts: each apply keeps its own order, and waits for the one before.
void separateApplies(Draft& draft);
/// Which operations raise and lower what serves and what stands in each pool.
void wirePools(Draft& draft);

} // namespace rehearse::building
