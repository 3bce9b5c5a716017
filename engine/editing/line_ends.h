#pragma once

#include <string>
#include <string_view>

namespace rehearse {

/// An editor knows one kind of line end, and takes U+2029 for it too. This gives each line of `edited` the end that it
/// has in `original`, and a new line the usual one there.
std::string withLineEndsOf(std::string_view original, std::string_view edited);

} // namespace rehearse
