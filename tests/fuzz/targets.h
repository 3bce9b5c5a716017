#pragma once

#include <map>
#include <string>

namespace rehearse::test {

/// By name, what each fuzzer does with its bytes. A broken promise throws.
const std::map<std::string, void (*)(const std::string& bytes)>& fuzzTargets();

} // namespace rehearse::test
