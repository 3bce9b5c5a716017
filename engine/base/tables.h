#pragma once

#include <string_view>
#include <vector>

namespace rehearse {

/// The text of a file in resources/data, which the build compiles in.
std::string_view builtInText(std::string_view name);

/// The rows of a tab-separated file in resources/data, without its comments and its heading.
std::vector<std::vector<std::string_view>> builtInTable(std::string_view name);

} // namespace rehearse
