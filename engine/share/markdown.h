#pragma once

#include <string>
#include <string_view>
#include <vector>

// Text as GitHub-flavoured Markdown that shows just that text. A backslash is not enough: GitHub finds mentions, issue
// numbers and addresses in what is left after it, and leaves only code alone.

namespace rehearse::markdown {

/// A span of code. What is very long loses its middle.
std::string code(std::string_view text);
/// Plain words stay as they are, and all others become code. What is very long loses its end.
std::string prose(std::string_view text);
/// A fenced block. What is very long in a line loses its middle.
std::string block(std::string_view language, const std::vector<std::string>& lines);

} // namespace rehearse::markdown
