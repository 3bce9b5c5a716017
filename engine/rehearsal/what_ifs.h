#pragma once

#include "engine/rehearsal/rehearsal.h"

namespace rehearse {

/// Whether the options change what happens, and not just how it is scheduled.
bool asksWhatIf(const ApplyOptions& options);
ApplyOptions withoutWhatIfs(ApplyOptions options);
/// Without what happens only once: failures, drift and asked replacements. Quotas stay.
ApplyOptions forNextRun(ApplyOptions options);

bool isAsked(const ApplyOptions& options, WhatIf::Kind kind, const std::string& address);
/// In place of any earlier one that asks the same of the same resource.
void ask(ApplyOptions& options, const WhatIf& whatIf);
void withdraw(ApplyOptions& options, WhatIf::Kind kind, const std::string& address);

/// What-ifs of one kind, in words, with the options that are left without them.
struct Question {
    std::string text{};
    ApplyOptions without{};
};
std::vector<Question> listQuestions(const ApplyOptions& options);

/// The replaced resources that take a pool's capacity away, because they are destroyed before they are created.
std::vector<NodeId> causesOfLoss(const Rehearsal& rehearsal, const Capacity& pool);
/// The pools that a resource is, or is in, and whose capacity moves.
std::vector<const Capacity*> poolsOf(const Rehearsal& rehearsal, NodeId resource);
/// The resource to select for a pool.
NodeId representativeOf(const Rehearsal& rehearsal, const Capacity& pool);

/// A record that asks the same through --with.
std::string overlayText(const Rehearsal& rehearsal, const ApplyOptions& options);
/// The `rehearse simulate` call that gives the same, quoted for a POSIX shell.
std::string commandLine(const Request& request, const ApplyOptions& options);

} // namespace rehearse
