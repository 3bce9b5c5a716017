#pragma once

#include "engine/base/diagnostic.h"
#include "engine/model/model.h"
#include "engine/readers/secrets.h"

namespace rehearse::terraform {

/// Its outputs, invocations and drift.
Besides readBesides(Json plan, const Secrets& secrets);

/// One warning for each check that fails.
void warnOfFailedChecks(Json plan, Diagnostics& diagnostics);
/// For a plan made with -target. `model` has the objects that it does not list.
void warnIfPartial(Json plan, const Model& model, Diagnostics& diagnostics);
/// Whether some block must wait for an action, whose references a plan does not have.
bool invokesBeforeAChange(Json plan);

} // namespace rehearse::terraform
