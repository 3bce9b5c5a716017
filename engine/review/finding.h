#pragma once

#include "engine/base/ids.h"
#include "engine/model/seconds_range.h"
#include "engine/review/remark.h"

#include <optional>
#include <string>
#include <vector>

namespace rehearse {

/// The worst first. docs/review.md explains each.
enum class FindingKind { Failure, DataLoss, Outage, Removal, Risk, Degraded, Deferred };
/// Scripts rely on these spellings.
inline constexpr std::string_view findingKindNames[] = {"failure", "data-loss", "outage",  "removal",
                                                        "risk",    "degraded",  "deferred"};

constexpr std::string_view nameOf(FindingKind kind) {
    return findingKindNames[static_cast<std::size_t>(kind)];
}

/// It does not keep an apply from being safe.
constexpr bool isWarning(FindingKind kind) {
    return kind >= FindingKind::Risk;
}

constexpr bool stopsServing(FindingKind kind) {
    return kind == FindingKind::Outage || kind == FindingKind::Removal;
}

constexpr Tone toneOf(FindingKind kind) {
    return isWarning(kind) ? Tone::Caution : Tone::Bad;
}

/// The edit that a change is only the echo of.
struct RootCause {
    ResourceId resource = none;
    /// Empty if no field is to blame, as when its replacement was asked for.
    std::string field{};
};

/// One thing that will or may happen to one resource.
struct Finding {
    FindingKind kind = FindingKind::Risk;
    ResourceId resource = none;
    OperationId operation = none;
    /// The id of that operation. A rejected plan has operations only in its review.
    std::string operationName{};
    std::vector<std::string> fields{};
    /// One sentence. It never holds a value.
    std::string reason{};
    /// What its pool makes of it, in a sentence; may be empty.
    std::string note{};
    std::string source{};
    /// How long it lasts, if that is known.
    std::optional<SecondsRange> seconds{};
    std::optional<RootCause> rootCause{};
    /// Into Operations::pools: the one whose capacity tells when it happens.
    std::optional<std::size_t> pool{};
    /// What holds on to the object, or has its name.
    ResourceId other = none;
    /// If there are several such, the rest.
    std::vector<ResourceId> furtherOthers{};
    /// Its row also tells of lost data, which is what the reason is about.
    bool sharesReasonWithLoss = false;
    /// It comes from the table of refusals.
    bool isRefusal = false;
    bool isARace = false;
    /// The order that is played is spared it, but another that the tool may take is not.
    bool dependsOnOrder = false;
};

using Findings = std::vector<Finding>;

} // namespace rehearse
