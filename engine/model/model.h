#pragma once

#include "engine/base/digraph.h"
#include "engine/base/source.h"
#include "engine/base/value.h"
#include "engine/model/change.h"
#include "engine/model/edge_kind.h"
#include "engine/model/metrics.h"
#include "engine/model/overlay.h"

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace rehearse {

struct Field {
    std::string name{};
    Value value{};
    bool operator==(const Field&) const = default;
};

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
    std::vector<NodeId> formerNeeds{};
    Refreshes refreshes = Refreshes::Always;
    /// It is never in sync, as a command with no guard.
    bool alwaysRuns = false;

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
    /// Into Model::origins; `noNode` for a link that only joins up the structure.
    std::uint32_t origin = noNode;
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
        NodeId resource = 0;
        NodeId attachment = noNode;
        /// Whether a `targets` list names it before and after the change.
        bool before = true;
        bool after = true;
    };

    std::string name{};
    Kind kind = Kind::Named;
    /// The load balancer or group, without which nothing serves.
    NodeId owner = noNode;
    std::vector<Member> members{};
};

enum class Schedule { Rounds, Eager };

/// How the tool that would apply the input behaves. Past the readers, only these tell inputs apart.
struct Traits {
    Schedule schedule = Schedule::Rounds;
    /// 0 for no limit.
    std::size_t parallelism = 0;
    /// Values may be secrets, so they show only on request.
    bool hidesValues = false;
    bool hasDataSources = false;
    /// The tool writes logs that can be replayed.
    bool keepsLogs = false;
    /// The input tells what exists already, so it cannot be started in sync.
    bool knowsItsStart = false;
    /// Its text is in the record language, and can be edited as such.
    bool isRecord = false;
    /// The changes were taken from a log, so there is no plan to predict from.
    bool isOnlyALog = false;
    /// Puppet's rules hold: what follows a failure is skipped even if it is in sync.
    bool isCatalog = false;
};

/// What every reader produces. Nodes are the resources and then the junctions: locals, variables, outputs and the
/// like, which pass order on and keep n waiting for m at n + m links.
struct Model {
    Traits traits{};
    std::vector<Resource> resources{};
    /// Their names; empty for one that means nothing to a reader.
    std::vector<std::string> junctions{};
    std::vector<Link> links{};
    std::vector<Origin> origins{};
    std::vector<Pool> pools{};
    Overlay overlay{};
    std::optional<GivenPlan> given{};
    std::vector<std::string> environments{};
    std::string environment{};
    /// What the reader had to take for granted, in sentences.
    std::vector<std::string> assumptions{};
    std::optional<Metrics> metrics{};

    NodeId resourceCount() const { return countOf(resources); }
    NodeId nodeCount() const { return countOf(resources) + countOf(junctions); }
    const std::string& nameOf(NodeId node) const;
    /// Call it only once all resources are there.
    NodeId addJunction(std::string name = {});
    std::uint32_t addOrigin(std::string text, std::optional<SourceRange> where = {});
    std::vector<std::string> addresses() const;
    /// The links that order creates and updates.
    Digraph orderGraph() const;
};

/// "a → b → a" for the cycle of a and b.
std::string describePath(const Model& model, const std::vector<NodeId>& cycle);

/// Finds resources by address.
class AddressBook {
public:
    AddressBook() = default;
    explicit AddressBook(const std::vector<Resource>& resources);

    /// `noNode` if there is none.
    NodeId find(const std::string& address) const;
    /// The resource at that address, or else every instance of that block.
    std::vector<NodeId> findAll(const std::string& address) const;

private:
    std::unordered_map<std::string, NodeId> byAddress_;
    std::unordered_map<std::string, std::vector<NodeId>> instances_;
};

} // namespace rehearse
