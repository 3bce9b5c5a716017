#pragma once

#include "engine/base/source.h"

namespace rehearse {

/// One line of a script.
struct ScriptStep {
    enum class Kind { Create, Set, Attach };

    Kind kind = Kind::Create;
    bool guarded = false;
    std::string address{};
    /// For Set. An attach sets `attached`.
    std::string field{};
    std::string value{};
    SourceRange where{};
};

using StepList = std::vector<ScriptStep>;

} // namespace rehearse
