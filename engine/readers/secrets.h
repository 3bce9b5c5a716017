#pragma once

#include "engine/base/json.h"

#include <array>
#include <set>
#include <string>
#include <unordered_map>

namespace rehearse {

/// The values that a file marks as sensitive somewhere. Files also hold unmarked copies of them.
class Secrets {
public:
    /// What stands in the place of the whole value.
    static Value maskOf(const Value& hidden);

    /// Every string and number in the value.
    void add(const Value& value);
    void add(Json value) { add(value.toValue()); }
    /// For a file that does not tell which of its strings are secrets.
    void addEveryString() { hidesEveryString_ = true; }
    /// The parts of the value where `marks`, which mirrors its shape, says true.
    void addMarked(Json value, Json marks);

    /// The value with its marked parts masked, and every secret wherever else it occurs, also inside longer text.
    Value masked(const Value& value, Json marks = {}) const;
    /// For text that is no value, such as a key or an error.
    std::string maskedWords(std::string_view key) const { return maskText(key).value_or(std::string(key)); }

private:
    using SortedTexts = std::set<std::string, std::less<>>;

    void addText(const std::string& text);
    /// The length of the longest secret with which the text starts, or 0.
    std::size_t secretAtStart(std::string_view text) const;

    // These give nothing if there is nothing to mask, so that most values are not copied.
    std::optional<Value> maskValue(const Value& value, Json marks) const;
    std::optional<Value> maskList(const Value& list, Json marks) const;
    std::optional<Value> maskMap(const Value& map, Json marks) const;
    std::optional<std::string> maskText(std::string_view text) const;

    /// By their first bytes, so that a text is searched once however many there are.
    std::unordered_map<std::string, SortedTexts> byStart_;
    std::set<std::size_t> startLengths_;
    /// By byte. It spares most places in a text the look-up.
    std::array<bool, 256> startsASecret_{};
    bool hidesEveryString_ = false;
};

} // namespace rehearse
