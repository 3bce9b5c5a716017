#pragma once

#include "engine/rehearsal/rehearsal.h"
#include "engine/review/remark.h"

namespace rehearse {

/// "down for 105 s", or "down for up to 65 s" where it is down for only a part of an update.
std::string describeTimeDown(const Capacity& pool, double seconds);
/// "down for 105 s", "half capacity for 210 s", "keeps serving".
Remark describeLoss(const Capacity& pool);
/// "2 of 3 serving"
Remark describeServing(const Capacity& pool, double seconds);
/// "its databases, with no final snapshot"; empty if no data is lost.
std::string describeDataLoss(const Change& change);

/// The replaced resources that take a pool's capacity away, because they are destroyed before they are created.
std::vector<ResourceId> causesOfLoss(const Rehearsal& rehearsal, const Capacity& pool);
/// The pools that a resource is, or is in, and whose capacity moves.
std::vector<const Capacity*> poolsOf(const Rehearsal& rehearsal, ResourceId resource);
/// The resource to select for a pool; `none` for an empty one.
ResourceId representativeOf(const Rehearsal& rehearsal, const Capacity& pool);

/// The error `downtime` for each pool that is at zero for longer, or is left there.
Diagnostics gateDowntime(const Rehearsal& rehearsal, double mostSeconds);

} // namespace rehearse
