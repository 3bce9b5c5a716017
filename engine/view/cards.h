#pragma once

#include "engine/view/folding.h"

namespace rehearse {

/// Gives each shown node its card. `columns` is by node, `noNode` for one that is filtered out.
/// In `drawn`, the first node of a fold has the edges of all of its nodes.
void dealCards(const Rehearsal& rehearsal, const EdgeIndex& drawn, const std::vector<NodeId>& columns,
               std::vector<FoldedNodes> folds, View& view);

/// Turns the edges between the cards into bundles.
void bundleEdges(const Rehearsal& rehearsal, const EdgeIndex& drawn, View& view);

/// "+ 40  ~ 3", as the card of a fold has it.
std::string describeActions(const Fold& fold);
/// "round 3", "rounds 2–9", or nothing.
std::string describeRounds(const Fold& fold);

} // namespace rehearse
