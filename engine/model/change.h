#pragma once

#include "engine/base/digraph.h"
#include "engine/base/value.h"
#include "engine/model/field_path.h"

#include <optional>
#include <string>
#include <vector>

namespace rehearse {

enum class Action { None, Create, Update, Replace, Destroy, Read, Forget };
enum class Verb { Create, Update, Destroy, Read, Attach, Refresh, Add, Remove };
constexpr std::size_t verbCount = 8;

std::string_view nameOf(Action action);
std::string_view nameOf(Verb verb);
std::optional<Verb> verbNamed(std::string_view name);

struct Field {
    std::string name{};
    Value value{};
    bool operator==(const Field&) const = default;
};

struct FieldChange {
    std::string name{};
    Value before{};
    Value after{};
    /// The parts of it that force a replacement, each from the top of the resource.
    std::vector<FieldPath> forcingPaths{};
    /// The replaced resource whose output it reads, if that is why it differs.
    std::string spreadFrom{};

    bool forcesReplacement() const { return !forcingPaths.empty(); }
};

/// What objects depended on when they were made, directly or not. This orders destroys; references never do.
/// Entries below the number of resources are resources. The others are groups, which hold further entries,
/// so that long lists are shared.
struct Lineage {
    NodeId resourceCount = 0;
    NodeId groupCount = 0;
    std::vector<Arc> members{};

    NodeId addGroup() { return resourceCount + groupCount++; }
    Digraph graph() const { return {resourceCount + groupCount, members}; }
};

/// An object that an earlier create-first replacement left behind.
struct OldCopy {
    std::string key{};
    /// Entries of the Lineage.
    std::vector<NodeId> needs{};
    /// The provider's id of the object, by which a log tells it from its successor.
    std::string objectId{};
    /// The pools that it still serves in, and how many units it is.
    std::vector<std::string> pools{};
    int units = 1;
    /// Its values, where the input tells them.
    std::vector<Field> fields{};
};

/// Why a resource changes, where its fields do not tell.
enum class Cause {
    None,
    Tainted,
    Requested,
    Triggered,
    BlockGone,
    ModuleGone,
    RepetitionChanged,
    IndexBeyondCount,
    KeyLeft,
    NoMoveTarget,
    ArgumentsUnknown,
    DependencyPending,
    Drifted,
    RunsAlways,
};

/// What the input says of a last backup of an object that is destroyed.
enum class Backup { NotTold, Skipped, Taken };

/// What a plan does to one resource.
struct Change {
    Action action = Action::None;
    /// Its destroy comes after the creates and updates related to it, not before them.
    bool createFirst = false;
    /// The resource that `createFirst` was inherited from, if any.
    ResourceId createFirstFrom = none;
    Cause cause = Cause::None;
    /// The address that its object had, if that is another.
    std::string movedFrom{};
    bool isImported = false;
    /// With a create: the old object is forgotten, and stays.
    bool leavesOldObject = false;
    /// The words of an action that this release does not know. It has no operation, and is not assessed.
    std::string unknownAction{};
    /// The fields of which only the sensitive mark changes. No provider is called for those.
    std::vector<std::string> newlyMarked{};
    std::vector<FieldChange> fields{};
    /// Entries of the Lineage, for its destroy and for its create, update or read.
    std::vector<NodeId> destroyNeeds{};
    std::vector<NodeId> makerNeeds{};
    std::vector<OldCopy> deposed{};
    /// A forget that takes the place of a destroy in the order, in no time.
    bool instantDestroy = false;
    /// What is lost, if the object that it destroys holds data.
    std::string dataLoss{};
    Backup backup = Backup::NotTold;
    /// The field that names the object, if a replacement leaves it as it is.
    std::string keptName{};
    /// By unit, where an earlier run replaced some: whether it is as wanted already.
    std::vector<bool> keptUnits{};
    bool refreshed = false;

    bool destroys() const { return action == Action::Replace || action == Action::Destroy; }
    /// It exists before and after, with other values.
    bool differs() const { return action == Action::Update || action == Action::Replace; }
    bool makesNew() const { return action == Action::Replace || action == Action::Create; }
    /// The new object would be made while the old one still has its name.
    bool clashes() const { return action == Action::Replace && createFirst && !keptName.empty(); }
    /// Whether that field differs.
    bool touches(std::string_view field) const;
    bool isItem() const { return action != Action::None || !deposed.empty(); }
    /// A move or an import does nothing to the object, but is part of the change.
    bool isPartOfTheChange() const { return isItem() || isImported || !movedFrom.empty() || !unknownAction.empty(); }
    /// As `nameOf(action)`, but "move", "import" or "unknown" where that is all there is to it.
    std::string_view deed() const;
    /// `+`, `~`, `-/+`, `+/-`, `-` and so on.
    std::string_view glyph() const;
};

/// A provider may report `tags` once more as `tags_all`, with its defaults added.
bool repeatsAnother(const FieldChange& field, const Change& change);

/// An engine's own graph of a plan's operations.
struct ObservedOrder {
    struct Step {
        /// `none` for a node that only passes order on.
        ResourceId resource = none;
        bool destroy = false;
        std::string deposedKey{};
    };
    std::vector<Step> steps{};
    std::vector<Arc> arcs{};
};

/// What a plan holds that is no change to a resource.
struct Besides {
    struct Output {
        Action action = Action::Update;
        FieldChange change{};
    };
    struct Invocation {
        std::string address{};
        /// Empty if it was asked for by hand.
        std::string triggeredBy{};
    };
    /// What happened to an object outside the tool. Applying the plan only takes note of it.
    struct Drift {
        std::string address{};
        bool isGone = false;
        std::vector<std::string> fields{};
    };

    std::vector<Output> outputs{};
    std::vector<Invocation> invocations{};
    std::vector<Drift> drift{};
};

/// The changes that an input brings along, where they are not left to be worked out.
struct GivenPlan {
    IdVector<ResourceId, Change> changes{};
    Lineage lineage{};
    std::optional<ObservedOrder> observedOrder{};
    /// The tool that made it gave up, so it cannot be applied.
    bool errored = false;
    Besides besides{};
    /// That of the whole plan, once only a remainder of it is left.
    std::string mark{};
    /// Of the values as the input has them, since the mark alone lets two plans with the same actions pass for one.
    std::uint64_t valuesDigest = 0;
};

} // namespace rehearse
