#pragma once

#include "engine/base/value.h"

#include <optional>

namespace rehearse {

struct YamlRules {
    /// An alias can make a short text stand for an endless or an enormous value.
    std::size_t mostNodes = 0;
    /// Gives the value of a scalar without quotes. Without it, every scalar is text and `<<` is a key like any other.
    Value (*readPlainScalar)(const std::string& text) = nullptr;
};

/// Nothing unless the text is one document within the rules.
std::optional<Value> parseYaml(const std::string& text, const YamlRules& rules);

} // namespace rehearse
