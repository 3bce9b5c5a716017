#pragma once

#include "engine/base/digraph.h"
#include "engine/base/source.h"
#include "engine/base/value.h"
#include "engine/model/change.h"
#include "engine/model/edge_kind.h"
#include "engine/model/metrics.h"
#include "engine/model/overlay.h"
#include "engine/model/traits.h"

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace rehearse {

/// Whether the field belongs to a resource as a whole, so that its units cannot differ in it.
bool isOfWholeResource(std::string_view field);

/// One unit of a resource that a run left half done.
struct UnitState {
    bool stands = true;
    /// Where they are not those of the resource.
    std::optional<std::vector<Field>> fields{};
    /// The resource's pools that it has left, or not joined.
    std::vector<std::string> outside{};
};

/// An OldCopy as a saved state holds it.
struct LeftCopy {
    std::string key{};
    std::vector<std::string> needs{};
    std::vector<std::string> pools{};
    int units = 1;
};

struct Lifecycle {
    bool createFirst = false;
    bool preventDestroy = false;
    std::vector<std::string> ignoreChanges{};
};

/// A resource as it is before a change, or as it should be after.
struct Declaration {
    std::vector<Field> fields{};
    Lifecycle lifecycle{};
    std::optional<std::uint32_t> count{};
    /// With a `targets` list: for each entry, the address of the member that it names, or nothing.
    std::optional<std::vector<std::string>> targets{};

    /// Why the platform would refuse to make it; empty if it would not.
    std::string refusal{};

    /// Only a saved state has these. Without `unitStates`, all units stand and are alike.
    std::vector<UnitState> unitStates{};
    std::vector<LeftCopy> oldCopies{};
    bool drifted = false;

    const Value& field(std::string_view name) const;
    /// Null removes it.
    void set(const std::string& name, const Value& value);
    std::uint32_t units() const { return count.value_or(1); }
    int standing() const;
    bool stands(std::size_t unit) const { return unit < units() && (unitStates.empty() || unitStates[unit].stands); }
    bool isOutside(std::size_t unit, const std::string& pool) const;
    const std::vector<Field>& fieldsOf(std::size_t unit) const;
    /// At most old copies are left of it.
    bool isGone() const { return !unitStates.empty() && standing() == 0; }
};

/// What a notification does to a resource. A service that a run starts needs no restart.
enum class Refreshes { Always, UnlessUpdated, Never };

/// Why a block of source has the instances that it has.
struct Repetition {
    /// `count`, `for_each` or `enabled`, and where its expression stands.
    std::string argument{};
    SourceRange where{};
    /// Some of the variables that the expression read, directly or not. Masked.
    std::vector<Field> variables{};
    /// Empty if the instances are known.
    std::string doubt{};
};

/// What a vertex of source stands for.
enum class Presence : std::uint8_t {
    Certain,
    /// Any number of instances.
    Unknown,
    /// A block that has none, shown on request.
    Absent,
    /// All that is in a module or a unit whose source is not at hand.
    NotOnDisk,
    /// No resource, but a local, a variable or an output on a cycle of such.
    ValueOnACycle,
};

struct Resource {
    std::string address{};
    std::string type{};
    /// The address without module and type: `web[0]`.
    std::string name{};
    /// The address without instance keys.
    std::string block{};
    /// The module instance or class that holds it; empty at the top.
    std::string module{};
    bool isData = false;
    bool synthetic = false;
    /// The head of its block, and where in that file the block ends.
    std::optional<SourceRange> where{};
    std::uint32_t blockEnd = 0;
    std::optional<Declaration> before{};
    std::optional<Declaration> after{};
    /// What it depended on directly before the change.
    std::vector<ResourceId> formerNeeds{};
    Refreshes refreshes = Refreshes::Always;
    /// It is never in sync, as a command with no guard.
    bool alwaysRuns = false;
    /// The key of its provider configuration, such as `aws.west` or `module.app:aws`. Empty if the input does not tell.
    std::string provider{};
    /// Of several inputs side by side, the one that it is from.
    std::string side{};
    bool hasProvisioner = false;
    /// The top-level arguments and blocks that its configuration sets, sorted; the instances of a block share them.
    /// Null if the input does not tell.
    std::shared_ptr<const std::vector<std::string>> configuredFields{};
    Presence presence = Presence::Certain;
    /// Of its block, or else of the nearest module call that has one. Null unless its source was evaluated.
    std::shared_ptr<const Repetition> repetition{};

    /// The newest that is known of it.
    const Declaration& declaration() const { return after ? *after : *before; }
};

/// The text that made a link.
struct Origin {
    std::string text{};
    std::optional<SourceRange> where{};
};

/// `from` waits for `to`. Either may be a resource or a junction.
struct Link {
    /// Some links are worth drawing but order nothing (a former edge); some order but would only clutter.
    enum class Use : std::uint8_t { DrawAndOrder, Draw, Order };

    NodeId from = 0;
    NodeId to = 0;
    EdgeKind kind = EdgeKind::Implicit;
    /// `none` for a link that only joins up the structure.
    OriginId origin = none;
    Use use = Use::DrawAndOrder;

    bool isDrawn() const { return use != Use::Order; }
    bool orders() const { return use != Use::Draw && kind != EdgeKind::Attach; }
};

/// Resources that serve together.
struct Pool {
    enum class Kind {
        /// A `targets` list: members join and leave by operations of their own.
        Targets,
        /// Members join and leave as their attachment resources are created and destroyed.
        Attachments,
        /// A `pool` block.
        Named,
        /// The instances of one block.
        Block,
        /// A replaced resource that is in no other pool.
        Single,
    };
    struct Member {
        ResourceId resource = none;
        ResourceId attachment = none;
        /// Whether a `targets` list or its attachment puts it in this pool, before and after the change.
        bool before = true;
        bool after = true;
    };

    std::string name{};
    Kind kind = Kind::Named;
    /// The load balancer or group, without which nothing serves.
    ResourceId owner = none;
    std::vector<Member> members{};
};

/// The top folder of a configuration, where its tool is run.
struct Root {
    /// As in Resource.
    std::string side{};
    /// Nothing if its source is not at hand.
    std::optional<std::string> folder{};
    std::string command{};
    /// Masked.
    std::vector<Field> variables{};
    /// The module calls that are configured, without instance keys and without the side.
    std::vector<std::string> modulePaths{};
    /// For a unit: those of the other roots whose operations all come before its own.
    std::vector<std::size_t> waitsFor{};
};

/// A variable of evaluated source, which the user may set.
struct Setting {
    std::string name{};
    /// As it is written; empty if it has none.
    std::string type{};
    std::string description{};
    /// Masked. Unknown if it has none.
    Value value{};
    /// "default", a file's name or "--var"; empty if it has no value.
    std::string origin{};
    /// What --var would take for that value. Empty for a secret, and nothing if --var cannot give such a value.
    std::optional<std::string> asOption{};
    /// Whether the instances of some block depend on it.
    bool decidesInstances = false;
};

struct Facts;

/// What every reader produces. Nodes are the resources and then the junctions: locals, variables, outputs and the
/// like, which pass order on and keep n waiting for m at n + m links.
struct Model {
    Traits traits{};
    IdVector<ResourceId, Resource> resources{};
    /// Their names; empty for one that means nothing to a reader.
    std::vector<std::string> junctions{};
    std::vector<Link> links{};
    IdVector<OriginId, Origin> origins{};
    IdVector<PoolId, Pool> pools{};
    Overlay overlay{};
    /// The user's own rows, which come before ours. May be null.
    std::shared_ptr<const Facts> facts{};
    std::optional<GivenPlan> given{};
    std::vector<std::string> environments{};
    std::string environment{};
    /// What the reader had to take for granted, in sentences.
    std::vector<std::string> assumptions{};
    std::optional<Metrics> metrics{};
    /// What exists but is no part of the plan, such as a data source that was read while planning. These are no nodes.
    std::vector<Resource> unlisted{};

    /// References that order nothing, since they close a loop through a module that is not on disk.
    std::vector<Arc> unordered{};
    /// Of evaluated source: the blocks that have no instance, and the variables of its root.
    std::vector<std::string> absent{};
    std::vector<Setting> settings{};

    /// One for each side. Empty for a record or a catalog.
    std::vector<Root> roots{};
    /// If it is applied in parts: the targets of each apply before the last, which takes the rest.
    std::vector<std::vector<ResourceId>> targetsOfApplies{};

    /// An empty one if there is none.
    const Root& rootOf(const std::string& side) const;
    NodeId resourceCount() const { return countOf(resources); }
    NodeId nodeCount() const { return countOf(resources) + countOf(junctions); }
    bool isResource(NodeId node) const { return node < resourceCount(); }
    const std::string& nameOf(NodeId node) const;
    /// What its author asks for. Empty where the fields are not written by anyone.
    const Declaration& asWritten(const Resource& resource) const;
    /// Call it only once all resources are there.
    NodeId addJunction(std::string name = {});
    OriginId addOrigin(std::string text, std::optional<SourceRange> where = {});
    std::vector<std::string> addresses() const;
    /// The links that order creates and updates.
    Digraph orderGraph() const;
};

/// Nothing for an input that is no plan.
const Besides& besidesOf(const Model& model);

/// An address of that resource, its block or its module, as its own tool knows it.
std::string withoutSide(const Resource& resource, const std::string& address);

/// "a → b → a" for the cycle of a and b.
std::string describePath(const Model& model, const std::vector<ResourceId>& cycle);

/// Finds resources by address.
class AddressBook {
public:
    AddressBook() = default;
    explicit AddressBook(const std::vector<Resource>& resources);

    /// `none` if there is no such resource.
    ResourceId find(const std::string& address) const;
    /// The resource at that address, or else every instance of that block.
    std::vector<ResourceId> findAll(const std::string& address) const;

private:
    std::unordered_map<std::string, ResourceId> byAddress_;
    std::unordered_map<std::string, std::vector<ResourceId>> instances_;
};

} // namespace rehearse
