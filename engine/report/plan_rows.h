#pragma once

#include "engine/review/losses.h"
#include "engine/review/review.h"

#include "engine/report/review_wording.h"
#include <string>
#include <vector>

namespace rehearse {

/// Instances of a block that change alike; or the owner of a pool that loses capacity though nothing is done to it.
struct PlanRow {
    std::vector<ResourceId> resources{};
    /// "aws_instance.web × 3", or the address of a single one.
    std::string title{};
    Remark consequence{};
};

/// What goes down first, and then the riskiest.
std::vector<PlanRow> listPlanRows(const Rehearsal& rehearsal, const Review& review);

/// An output that changes, an action that is invoked, or an object that has drifted.
struct RowBesides {
    std::string title{};
    std::string deed{};
    std::string detail{};
};

std::vector<RowBesides> listRowsBesides(const Model& model, bool withValues);

/// Whether the field differs because someone gave it another value, and not because of what it reads.
bool isEdited(const FieldChange& field);

/// Whether it is updated or replaced for a reason of its own, and not as the echo of another change.
bool isEdited(const Change& change);

/// The riskiest first. Both are empty where all is made, or all goes.
struct EditsAndEchoes {
    std::vector<ResourceId> edits{};
    std::vector<ResourceId> echoes{};
};

EditsAndEchoes findEditsAndEchoes(const Rehearsal& rehearsal);

/// Blocks whose first instances have the same diff, such as one new tag on many, come together.
std::vector<std::vector<BlockCount>> groupSameEdits(const Rehearsal& rehearsal, const std::vector<BlockCount>& blocks);

} // namespace rehearse
