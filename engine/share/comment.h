#pragma once

#include "engine/share/brief.h"

namespace rehearse {

/// Every comment starts with it, so that a pipeline can find its own. Scripts rely on this spelling.
inline constexpr std::string_view commentMarker = "<!-- rehearse-review -->";
/// In bytes, and so in characters too. GitHub refuses 65,537.
inline constexpr std::size_t longestComment = 65'000;

/// A review as GitHub-flavoured Markdown, for a pull request.
std::string commentOf(const Sharing& sharing, std::size_t longest = longestComment);

} // namespace rehearse
