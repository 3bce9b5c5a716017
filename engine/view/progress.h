#pragma once

#include "engine/rehearsal/rehearsal.h"

// What has become of a resource at one moment of an apply, or in its end.

namespace rehearse {

/// `Partway` is between two of a resource's own operations, such as destroyed and not yet created again.
enum class State { Unchanged, Blocked, Waiting, Running, Partway, Done, Failed, Skipped, RolledBack };
std::string_view nameOf(State state);

struct Progress {
    State state = State::Unchanged;
    /// How much of its work is done, from 0 to 1.
    double fraction = 0;
    /// The operation that runs, or else the last that ended.
    OperationId latest = none;
    /// The resource is destroyed, and nothing stands in its place.
    bool isGone = false;

    bool operator==(const Progress&) const = default;
};

/// How far a resource, or one of its operations, has come. It depends on the trace and the time alone, so stepping
/// back is as exact as stepping forward.
Progress progressAt(const Rehearsal& rehearsal, ResourceId resource, OperationId operation, double seconds);

/// What became of a resource in the end; nothing if it is unchanged.
std::optional<Outcome> outcomeOf(const Rehearsal& rehearsal, ResourceId resource);

/// Whether, at that time, the resource's own work has started while what it needs is not yet made.
bool isUnmetAt(const Rehearsal& rehearsal, const Requirement& requirement, double seconds);

/// The round of its first operation that runs, or -1.
int firstRoundOf(const Rehearsal& rehearsal, ResourceId resource);

/// The other resources with an operation that comes after this one's main operation.
std::vector<ResourceId> resourcesSkippedIfFails(const Rehearsal& rehearsal, ResourceId resource);

/// The same in words: the address of each, or its operation where the resource itself is still made.
std::vector<std::string> describeSkippedIfFails(const Rehearsal& rehearsal, ResourceId resource);

} // namespace rehearse
