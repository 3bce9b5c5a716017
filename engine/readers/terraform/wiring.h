#pragma once

#include "engine/readers/terraform/configuration.h"

#include <set>
#include <unordered_map>

namespace rehearse::terraform {

/// What the order needs to know of each resource of the Model.
struct Instance {
    enum class Role {
        /// It is created, updated or read, or it is unchanged and has a condition to check.
        Maker,
        Unchanged,
        /// It is only destroyed or forgotten, which references do not order.
        Leaving,
    };
    Address address{};
    Role role = Role::Maker;
};

/// Where the two engines order makers differently.
enum class Engine { OpenTofu, Terraform };

/// What each resource of the model is. In source, it can also be a whole module that is not on disk.
enum class Vertices { BlocksOfSource, InstancesOfSource, PlannedInstances };

/// Turns a configuration's references into the Model's links, as Terraform builds its apply graph: through a node for
/// each block, local, variable and output, and a start and an end for each module call. docs/terraform.md has the
/// rules.
class Wiring {
public:
    /// A block of the configuration, or one that only the instances tell of.
    struct BlockNode {
        const Block* configured = nullptr;
        std::string modulePath{};
        NodeId node = noNode;
        std::vector<ResourceId> instances{};
    };

    Wiring(Model& model, const Configuration& configuration, const std::vector<Instance>& instances, Engine engine,
           Vertices vertices);

    const std::map<std::string, BlockNode>& blocks() const { return blocks_; }
    /// Null if there is none.
    const BlockNode* findBlock(std::string_view address) const;
    /// The block that a node stands for or is an instance of, or null.
    const BlockNode* blockAt(NodeId node) const { return node < blockAt_.size() ? blockAt_[node] : nullptr; }
    /// The nodes of locals whose definition is not known, and of modules that are not on disk.
    const std::vector<NodeId>& holes() const { return holes_; }

    /// A link between whole blocks that the configuration does not show.
    void addRecorded(const BlockNode& from, const BlockNode& to, const std::string& origin, Link::Use use);

    /// OpenTofu drops the pass-through nodes that only a module's end needs. Call it last.
    void pruneUnused();

private:
    struct ModuleNodes {
        NodeId start = noNode;
        NodeId end = noNode;
        std::unordered_map<std::string, NodeId> locals{}, variables{}, outputs{};
    };
    /// The ways in which references have picked among the instances of one block.
    struct Groups {
        std::map<std::string_view, std::vector<ResourceId>> byModuleInstance{};
        /// By the candidates, the key, and whether only makers count.
        std::map<std::tuple<const std::vector<ResourceId>*, std::string, bool>, NodeId> nodes{};
    };
    /// The dependent end of a reference.
    struct Source {
        NodeId node = 0;
        /// Set for an instance, whose direct links stay within its module instance.
        const std::string* moduleInstance = nullptr;
        Link::Use use = Link::Use::DrawAndOrder;
    };

    void declareNodes();
    void wireModule(NodeId module);
    void wireBlock(NodeId module, const Block& block);
    void wireAll(Source source, NodeId module, const References& references);
    void wire(Source source, NodeId module, const Reference& reference);
    NodeId holeNamed(const std::string& name);
    void wireToBlock(Source source, const BlockNode& block, const std::string& key, EdgeKind kind, OriginId origin);
    void link(Source source, NodeId to, EdgeKind kind = EdgeKind::Implicit, OriginId origin = none,
              Link::Use use = Link::Use::DrawAndOrder);
    /// One node for those instances of a block that are in a module instance, have a key, or are makers.
    NodeId group(const BlockNode& block, const std::string* moduleInstance, const std::string& key, bool makersOnly);

    Model& model_;
    const Configuration& configuration_;
    const std::vector<Instance>& instances_;
    Engine engine_;
    bool blocksAreVertices_;
    bool isPlanned_;
    std::vector<ModuleNodes> modules_;
    std::vector<NodeId> providers_;
    std::map<std::string, BlockNode> blocks_;
    /// Every reference asks, and a search of `blocks_` misses the cache at each level.
    std::unordered_map<std::string_view, const BlockNode*> blockNamed_;
    std::vector<const BlockNode*> blockAt_;
    /// By a block's node.
    std::vector<Groups> groups_;
    std::unordered_map<const Reference*, OriginId> origins_;
    std::vector<NodeId> holes_;
    std::unordered_map<std::string, NodeId> undeclared_;
};

} // namespace rehearse::terraform
