#pragma once

#include "engine/base/diagnostic.h"
#include "engine/model/apply_log.h"
#include "engine/readers/secrets.h"
#include "engine/readers/terraform/configuration.h"

namespace rehearse::terraform {

/// The events of `apply -json`, or the lines for people without their colours, of one run or of Terragrunt's many.
ApplyLog readLog(const Sources& sources, FileId file, Diagnostics& diagnostics);

/// A provider may quote a secret in an error.
void maskErrors(const Secrets& secrets, ApplyLog& log);

/// The instances that the log names, ordered by the source if there is any.
Model modelOfLog(const ApplyLog& log, const Configuration* source);

/// A duration for each address, and the median of each type for the rest.
std::vector<Behavior> learnDurations(const ApplyLog& log, const std::string& fileName);

} // namespace rehearse::terraform
