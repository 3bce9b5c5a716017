#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/json_writer.h"

#include <functional>

namespace rehearse {

/// What every JSON report is: one object with `format` and `diagnostics`, and then the report's own members.
std::string jsonReport(const Sources& sources, const Diagnostics& diagnostics,
                       const std::function<void(JsonWriter&)>& writeMembers, const TextSink& sink = {});

/// `file`, `line` and `column`, which are null where there is no place.
void writeSourcePlace(JsonWriter& json, const Sources& sources, std::optional<SourceRange> where);

} // namespace rehearse
