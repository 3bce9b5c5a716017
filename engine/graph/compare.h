#pragma once

#include "engine/base/diagnostic.h"
#include "engine/model/model.h"

namespace rehearse {

/// One model of a change: each resource with what it was and what it should be. Those that are gone come last,
/// with their former edges.
Model startingFrom(const Model& before, Model after);

/// The same for the removal of everything in `before`. `current` still gives behaviour and protection.
Model destroying(const Model& before, const Model& current);

/// Adds the pools of `targets` lists and `pool` blocks, once both sides of a change are known.
void resolvePools(Model& model, Diagnostics& diagnostics);

/// The resources that an overlay or an option means. It reports an address that means none.
std::vector<NodeId> resolveMention(const Model& model, const AddressBook& book, const Mention& mention,
                                   std::string_view option, Diagnostics& diagnostics);

} // namespace rehearse
