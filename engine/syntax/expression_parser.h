#pragma once

#include "engine/syntax/scanner.h"
#include "engine/syntax/tree.h"

namespace rehearse::syntax {

/// Whether a line end finishes an expression. It does not inside parentheses, brackets and interpolations.
enum class Lines { End, Continue };

/// Throws SyntaxError.
Expression parseExpression(Scanner& scanner, Lines lines);

/// The names after `for`, the `in` and the collection, as a For with one part.
Expression parseForHead(Scanner& scanner, std::size_t start);

} // namespace rehearse::syntax
