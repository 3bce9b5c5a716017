#pragma once

#include "engine/base/json.h"

#include <set>
#include <string>
#include <unordered_map>

namespace rehearse {

/// The values that a file marks as sensitive somewhere. Files also hold unmarked copies of them.
class Secrets {
public:
    static Value mask() { return Value("(sensitive)"); }

    /// Every string and number in the value.
    void add(Json value);
    /// The parts of the value where `marks`, which mirrors its shape, says true.
    void addMarked(Json value, Json marks);

    /// The value with its marked parts masked, and every secret wherever else it occurs, also inside longer text.
    Value masked(const Value& value, Json marks = {}) const;

private:
    void addText(const std::string& text);
    std::string maskedText(const std::string& text) const;

    /// By their first bytes, so that a text is searched once however many there are.
    std::unordered_map<std::string, std::set<std::string>> byStart_;
    std::set<std::size_t> startLengths_;
};

} // namespace rehearse
