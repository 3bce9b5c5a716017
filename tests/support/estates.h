#pragma once

#include <string>

namespace rehearse::test {

/// A Terraform plan with a network and some services, each a module with a database and `servers` instances that
/// wait for it. Only the first service changes, unless `allChange`.
std::string estatePlan(int services, int servers, bool allChange = true);

} // namespace rehearse::test
