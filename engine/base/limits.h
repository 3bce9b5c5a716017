#pragma once

#include <cstddef>

/// Past these, input is refused with the error `limit`. docs/inputs.md lists them for users.
namespace rehearse::limits {

constexpr std::size_t fileBytes = std::size_t{1} << 30;
constexpr std::size_t nesting = 512;
constexpr std::size_t moduleNesting = 64;
constexpr std::size_t resources = 1'000'000;
constexpr std::size_t valueBytes = std::size_t{16} << 20;
constexpr std::size_t zones = 64;
constexpr double seconds = 1e9;

} // namespace rehearse::limits
