#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace rehearse {

/// How a record is written: how much is computed, and how much of it the types can see. docs/records.md defines each.
struct Metrics {
    std::size_t blocks = 0;
    std::size_t assignments = 0;
    std::size_t computed = 0;
    std::map<std::string, std::size_t> nodes{};
    std::size_t kinds = 0;
    std::size_t typedFields = 0;
    std::size_t constrained = 0;
    std::size_t deepest = 0;
    std::size_t mostHops = 0;
    std::size_t typeBlind = 0;
};

} // namespace rehearse
