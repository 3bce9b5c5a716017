#pragma once

#include <string_view>

// What a text is, by its content. These expect it without terminal codes.
namespace rehearse {

/// The first few kilobytes are enough.
bool isBinaryPlan(std::string_view bytes);
/// A record may quote JSON or a log in a string, so this is asked first.
bool startsLikeRecord(std::string_view text);
bool startsLikeStepList(std::string_view text);
bool startsLikeDot(std::string_view text);
bool isApplyLog(std::string_view text);
/// What `plan` prints for people, and what `apply` prints before it starts.
bool isPlanText(std::string_view text);
/// The one thing that is told by a file's name.
bool isTerraformSource(std::string_view path);

} // namespace rehearse
