#pragma once

#include "engine/readers/terraform/log_lines.h"

namespace rehearse::terragrunt {

/// Visits what the engines printed in the log of `run --all`, in its default form or in JSON. Terragrunt's own lines
/// are left out, since they repeat each error. False if the log is of no such form.
bool forEachLineOfUnits(std::string_view log, const std::function<void(const terraform::LogLine&)>& visit);

} // namespace rehearse::terragrunt
