#pragma once

#include "engine/readers/terraform/configuration.h"
#include "engine/syntax/tree.h"

namespace rehearse::terraform {

/// `field` is the argument of the block that holds the expression; `shownAs`
/// names the place in the origin's text.
void addReferences(const syntax::Expression& expression, const std::string& field, const std::string& shownAs,
                   References& into);

/// Those of every argument and nested block: dynamic blocks, provisioners,
/// connections and conditions too.
void addReferences(const syntax::Body& body, const std::string& prefix, References& into);

} // namespace rehearse::terraform
