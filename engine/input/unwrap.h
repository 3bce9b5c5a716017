#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rehearse {

/// Where JSON from Terraform or Puppet starts in a text that may have log lines before it, or `npos`.
std::size_t findJsonStart(std::string_view text);

/// Overwrites with spaces the prefix that a CI system or Terragrunt put before the JSON at `start` and before each
/// of its lines. Every position stays as it was.
void blankLinePrefixes(std::string& text, std::size_t start);

/// Whether the object is a member of a larger one, whose start is lost: a key stands before it, or one follows it.
bool isMemberOfAnother(std::string_view text, std::string_view object);

/// Whether a JSON key stands directly before that position.
bool followsAKey(std::string_view text, std::size_t position);

/// The lines that are not blank and hold nothing of these objects, which lie in the text in their order.
std::vector<std::string_view> findLinesAround(std::string_view text, const std::vector<std::string_view>& objects);

/// The DOT that a log holds, with all before it blanked and every position as it was. Nothing if it holds none.
std::optional<std::string> unwrapDot(std::string text);

/// The top-level objects from `start` on, without the log lines between and after them. The last may be cut off.
std::vector<std::string_view> splitJsonObjects(std::string_view text, std::size_t start);

} // namespace rehearse
