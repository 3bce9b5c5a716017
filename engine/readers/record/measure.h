#pragma once

#include "engine/model/metrics.h"
#include "engine/readers/record/paths.h"
#include "engine/readers/record/types.h"

namespace rehearse::record {

/// `order` has each field after those that it reads.
Metrics measure(const Declarations& declarations, const Types& types, const Paths& paths,
                const std::vector<FieldId>& order);

} // namespace rehearse::record
