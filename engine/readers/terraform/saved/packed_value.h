#pragma once

#include "engine/readers/terraform/saved/message.h"

namespace rehearse::terraform::saved {

/// Thrown for a value past the limit of nesting.
struct TooDeep {};

/// A value as `show -json` spells it.
struct ShownValue {
    /// What is known only after apply is null here.
    std::string json = "null";
    /// It mirrors the value, and says true where that is known only after apply.
    std::string unknown = "false";
};

/// From a message that holds a value in msgpack. Throws Damage or TooDeep.
ShownValue unpackValue(const Message& value);

} // namespace rehearse::terraform::saved
