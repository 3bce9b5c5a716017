#pragma once

#include "engine/base/diagnostic.h"
#include "engine/syntax/tree.h"

namespace rehearse::syntax {

/// JSON with the range of every value, which simdjson does not keep. It reads .tf.json files, and finds the place of
/// the fault in JSON that simdjson refused. Strings stay plain text.
std::optional<Expression> parseJson(const Sources& sources, SourceRange range, Diagnostics& diagnostics);

} // namespace rehearse::syntax
