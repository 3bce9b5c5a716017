#pragma once

#include "engine/eval/hcl/values.h"
#include "engine/syntax/tree.h"

namespace rehearse::hcl {

/// The value as one of the type that a variable's `type` spells, with the defaults of `optional` filled in. Throws a
/// Refusal if it does not fit.
Value convertTo(const syntax::Expression& type, const Value& value);

/// Whether it is `string`, `number` or `bool`.
bool isPrimitiveType(const syntax::Expression& type);

} // namespace rehearse::hcl
