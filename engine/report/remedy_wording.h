#pragma once

#include "engine/study/remedies/remedy.h"

namespace rehearse {

// Remedies in words, for the window, the exports and the terminal alike.

/// "the outage at aws_instance.web × 3", or "1 failure and 3 outages". Empty if there are none.
std::string describeFindings(const Loaded& loaded, const std::vector<Remedy::Removed>& findings);
/// "Removes the outage at machine.web." It is not good while their pool still goes down.
Remark describeGain(const Loaded& loaded, const Remedy& remedy);
/// What is left with all that are recommended, or that nothing helps.
Remark describeOutlook(const Loaded& loaded, const Remedies& remedies);
/// For under a finding: "Safe way: ...". Empty for a warning that nothing removes.
std::string describeRemedyOf(const Model& model, const Remedies& remedies, const Finding& finding);
/// The command of each apply, quoted for a shell. Empty if there is only the plain one.
std::vector<std::string> commandsOf(const Loaded& loaded, const Amendments& amendments);
/// What to do afterwards, since no provider is run. Empty for a record.
std::string_view describeNextStep(const Traits& traits);

} // namespace rehearse
