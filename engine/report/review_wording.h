#pragma once

#include "engine/review/review.h"

namespace rehearse {

// A review in words, for the window, the exports and the terminal alike.

/// "This apply causes an outage". It is good only if the verdict is `safe`. Empty for a replay, which is no prediction.
Remark describeVerdict(const Rehearsal& rehearsal, const Review& review);
/// Why the input is not judged as a whole, and what to do about it. Empty if it is.
std::string_view describeObstacle(Obstacle obstacle);
/// What a failing apply leaves behind, and that the other findings are of a later try. Empty for any other.
Remark describeAftermath(const Review& review);
/// What `safe` does not say.
std::string_view describeLimitOfSafe(const Traits& traits);

/// "data loss"
std::string_view titleOf(FindingKind kind);
/// "loss of capacity"
std::string_view nounOf(FindingKind kind);
/// "3 losses of capacity"
std::string describeCount(FindingKind kind, std::size_t count);
/// "aws_instance.web × 3", or the address of a single one.
std::string titleOf(const Model& model, std::span<const Finding> alike);
/// The longest among them: "105 s", "60 s to 2 min", "for good", "length unknown". Empty where it has no length.
std::string describeLength(std::span<const Finding> alike);
/// Its reason and its note.
std::string describeFinding(const Finding& finding);
/// For a list: an echo says only what it follows from.
std::string describeBriefly(const Model& model, const Finding& finding);
/// Its reason, and the fields that it is about.
std::string describeGap(const Gap& gap);
/// "ami", or "follows from ami of aws_instance.web[0]". Empty if no field is to blame.
std::string describeBlame(const Model& model, const Finding& finding);
std::string describeRootCause(const Model& model, const RootCause& cause);
/// "instance_type: small → large", for each of its fields that changes.
std::vector<std::string> describeBlamedValues(const Rehearsal& rehearsal, const Finding& finding);
/// "May reach a and b." Empty if nothing is reached.
std::string describeReach(const Model& model, const std::vector<ResourceId>& reached);
/// Spells out what `inferred` and `mock` mean.
std::string describeSource(const std::string& source);

/// Instances of one block that have the same gap.
struct GapGroup {
    std::string title{};
    /// Into Review::notAssessed.
    std::vector<std::size_t> entries{};
};

std::vector<GapGroup> groupGaps(const Model& model, const Review& review);
/// "aws_lb.main", "aws_instance.web × 3": one name for each block, in the order given.
struct BlockCount {
    std::string title{};
    ResourceId first = none;
    std::vector<ResourceId> instances{};
};

std::vector<BlockCount> countByBlock(const Model& model, const std::vector<ResourceId>& resources);
/// For a narrow list: those of a real plan lose what is least telling.
std::vector<BlockCount> withShortTitles(const Model& model, std::vector<BlockCount> blocks);

} // namespace rehearse
