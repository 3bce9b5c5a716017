#pragma once

#include "engine/base/text.h"

// Where an offset lies in the lines of a text.
namespace rehearse::editing {

/// From the start of its line up to the offset.
inline std::string_view lineBefore(std::string_view text, std::size_t at) {
    const std::string_view before = text.substr(0, at);
    return before.substr(before.rfind('\n') + 1);
}

inline std::size_t startOfLine(std::string_view text, std::size_t at) {
    return at - lineBefore(text, at).size();
}

inline bool startsItsLine(std::string_view text, std::size_t at) {
    return trimmed(lineBefore(text, at)).empty();
}

inline std::string indentationAt(std::string_view text, std::size_t at) {
    const std::string_view line = lineBefore(text, at);
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

} // namespace rehearse::editing
