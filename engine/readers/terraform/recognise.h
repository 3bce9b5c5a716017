#pragma once

#include "engine/base/json.h"

namespace rehearse::terraform {

// Which of Terraform's files something is. The tests of text expect it without terminal codes.

bool isPlan(Json root);
bool isState(Json root);
/// A line of what `-json` prints.
bool isEvent(Json root);
/// A plan or a state of OpenTofu.
bool isEncrypted(Json root);
bool pointsToARemoteRun(Json root);
bool isSavedPlan(std::string_view bytes);
/// From before Terraform 0.12.
bool isSavedPlanOfOld(std::string_view bytes);
bool startsLikeDot(std::string_view text);
bool isApplyLog(std::string_view text);
/// What a log holds before its first operation.
bool isStartOfALog(std::string_view text);
/// What `plan` prints for people, and what `apply` prints before it starts.
bool isPlanText(std::string_view text);
/// The one thing that is told by a file's name.
bool isSourceFile(std::string_view path);
std::vector<std::string> sourceFilesIn(const std::string& folder);
/// Without those that only OpenTofu reads.
std::vector<std::string> terraformsOwnFilesIn(const std::string& folder);
/// For a plan. Terraform writes `applyable` and `complete`; OpenTofu, and the Terraform that it was forked from, do
/// not.
bool isByTerraform(Json root);
bool usesOpenTofusRegistry(Json root);

} // namespace rehearse::terraform
