#pragma once

#include "engine/base/value.h"

#include <optional>
#include <string>
#include <vector>

namespace rehearse {

/// Changes to the source or to the way of applying it, which are rehearsed without being made. They go by address, so
/// they outlast a new reading of the files. They take effect in the order of their members.
struct Amendments {
    struct Pair {
        std::string from{};
        std::string to{};
    };
    struct Setting {
        std::string address{};
        std::string field{};
        Value value{};
    };
    using Targets = std::vector<std::string>;

    /// The object of one instance becomes that of another.
    std::vector<Pair> moves{};
    /// An instance gets another key.
    std::vector<Pair> newKeys{};
    /// These three hold blocks.
    std::vector<std::string> createdFirst{};
    std::vector<std::string> generatedNames{};
    std::vector<std::string> forgotten{};
    std::vector<Setting> settings{};
    /// As if they had been applied beforehand.
    std::vector<Setting> earlierSettings{};
    /// `from` waits for `to`.
    std::vector<Pair> addedLinks{};
    std::vector<Pair> removedLinks{};
    std::optional<std::size_t> parallelism{};
    /// The targets of an apply that comes before all others, and those of the applies that take turns after it.
    Targets firstApply{};
    std::vector<Targets> turns{};

    void add(const Amendments& more);
    /// The targets of each apply before the last, which has none.
    std::vector<Targets> targetedApplies() const;
};

} // namespace rehearse
