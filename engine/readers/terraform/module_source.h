#pragma once

#include "engine/readers/terraform/configuration.h"

namespace rehearse::terraform {

/// The `source` of a call in that module. OpenTofu takes an expression of literals, locals and variables there, of
/// which the defaults count. Empty if it cannot be worked out.
std::string sourceOfCall(const syntax::Block& call, const Module& caller);

} // namespace rehearse::terraform
