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

/// A block waits for an action that it triggers before a change, and so for all that the action refers to.
void addReferencesOfActions(const syntax::Block& block, const std::vector<syntax::Block>& module, References& into);

} // namespace rehearse::terraform
