#include "engine/rehearsal/what_ifs.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

using Kind = WhatIf::Kind;

std::string shellWord(const std::string& word) {
    const auto plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               contains("_-+=./,", {&c, 1});
    };
    if (!word.empty() && std::ranges::all_of(word, plain))
        return word;
    std::string quoted = "'";
    for (const char c : word)
        quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + "'";
}

/// A record would read `${` in a label as an interpolation.
std::string recordString(const std::string& text) {
    std::string literal = quote(text);
    for (std::size_t at = 1; at < literal.size(); ++at)
        if (literal[at] == '{' && (literal[at - 1] == '$' || literal[at - 1] == '%')) {
            literal.insert(at, 1, literal[at - 1]);
            ++at;
        }
    return literal;
}

/// The options that say how the whole apply runs, which no overlay can.
std::vector<std::string> runArguments(const ApplyOptions& options) {
    std::vector<std::string> words;
    const auto add = [&](std::string option, std::string value) {
        words.insert(words.end(), {std::move(option), std::move(value)});
    };
    if (options.plan.createFirst)
        add("--lifecycle", *options.plan.createFirst ? "create-first" : "destroy-first");
    if (options.schedule)
        add("--schedule", *options.schedule == Schedule::Eager ? "eager" : "rounds");
    if (options.parallelism)
        add("--parallelism", std::to_string(*options.parallelism));
    if (options.shuffle)
        add("--shuffle", std::to_string(*options.shuffle));
    if (options.contention > 0)
        add("--contention", formatNumber(options.contention));
    if (options.policy != Policy::FailFast)
        add("--on-error", policyNames[static_cast<std::size_t>(options.policy)]);
    if (options.plan.batched)
        add("--notifications", "batched");
    for (const std::string& failing : options.failing)
        add("--fail", failing);
    for (const auto& [type, most] : options.quotas)
        add("--quota", fmt::format("{}={}", type, most));
    return words;
}

std::string shellLine(std::vector<std::string> words) {
    std::ranges::transform(words, words.begin(), shellWord);
    return join(words, " ");
}

} // namespace

bool asksWhatIf(const ApplyOptions& options) {
    return options.plan.batched || !options.plan.whatIfs.empty() || options.plan.createFirst ||
           !options.failing.empty() || !options.quotas.empty();
}

ApplyOptions withoutWhatIfs(ApplyOptions options) {
    options.plan = {};
    options.failing.clear();
    options.quotas.clear();
    return options;
}

ApplyOptions forNextRun(ApplyOptions options) {
    options.failing.clear();
    std::erase_if(options.plan.whatIfs,
                  [](const WhatIf& asked) { return asked.kind == Kind::Replace || asked.kind == Kind::Drift; });
    return options;
}

bool isAsked(const ApplyOptions& options, Kind kind, const std::string& address) {
    return std::ranges::any_of(options.plan.whatIfs, [&](const WhatIf& asked) {
        return asked.kind == kind && asked.target.address == address;
    });
}

void ask(ApplyOptions& options, const WhatIf& whatIf) {
    std::erase_if(options.plan.whatIfs, [&](const WhatIf& asked) {
        return asked.kind == whatIf.kind && asked.target.address == whatIf.target.address && asked.verb == whatIf.verb;
    });
    options.plan.whatIfs.push_back(whatIf);
}

void withdraw(ApplyOptions& options, Kind kind, const std::string& address) {
    std::erase_if(options.plan.whatIfs,
                  [&](const WhatIf& asked) { return asked.kind == kind && asked.target.address == address; });
}

std::vector<Question> listQuestions(const ApplyOptions& options) {
    std::vector<Question> questions;
    const auto add = [&](std::string text) -> ApplyOptions& {
        return questions.emplace_back(Question{std::move(text), options}).without;
    };
    if (options.plan.createFirst)
        add(*options.plan.createFirst ? "everything create first" : "everything destroy first")
            .plan.createFirst.reset();
    for (const auto& [kind, words] : {std::pair(Kind::Replace, "replace"),
                                      {Kind::CreateFirst, "create first"},
                                      {Kind::Drift, "drifted"},
                                      {Kind::Duration, "duration"}}) {
        std::vector<std::string> subjects;
        for (const WhatIf& whatIf : options.plan.whatIfs)
            if (whatIf.kind == kind)
                subjects.push_back(whatIf.verb ? fmt::format("{} {} takes {}", nameOf(*whatIf.verb),
                                                             whatIf.target.address, formatDuration(whatIf.seconds))
                                               : whatIf.target.address);
        if (!subjects.empty())
            std::erase_if(add(fmt::format("{}: {}", words, listed(subjects, 1))).plan.whatIfs,
                          [wanted = kind](const WhatIf& whatIf) { return whatIf.kind == wanted; });
    }
    if (options.plan.batched)
        add("notifications batched").plan.batched = false;
    if (!options.failing.empty())
        add("fails: " + listed(options.failing, 1)).failing.clear();
    for (const auto& [type, most] : options.quotas)
        add(fmt::format("quota: {} of {}", most, type)).quotas.erase(type);
    return questions;
}

std::vector<NodeId> causesOfLoss(const Rehearsal& rehearsal, const Capacity& pool) {
    const PoolWiring& wiring = rehearsal.operations.pools[pool.wiring];
    std::vector<NodeId> causes = wiring.members;
    append(causes, wiring.attachments);
    if (wiring.owner != noNode)
        causes.push_back(wiring.owner);
    const bool swapsMembers = wiring.kind != Pool::Kind::Single && std::ranges::any_of(wiring.members, [&](NodeId id) {
                                  return rehearsal.changeOf(id).action == Action::Destroy;
                              });
    std::erase_if(causes, [&](NodeId id) {
        const Change& change = rehearsal.changeOf(id);
        return !pool.losesCapacity() || change.createFirst ||
               !(change.destroys() || (swapsMembers && change.makesNew()));
    });
    return causes;
}

std::vector<const Capacity*> poolsOf(const Rehearsal& rehearsal, NodeId resource) {
    std::vector<const Capacity*> pools;
    for (const Capacity& pool : rehearsal.pools) {
        const PoolWiring& wiring = rehearsal.operations.pools[pool.wiring];
        if (pool.full > 0 && (pool.timeline.size() > 1 || pool.losesCapacity()) &&
            (wiring.owner == resource || has(wiring.members, resource) || has(wiring.attachments, resource)))
            pools.push_back(&pool);
    }
    return pools;
}

NodeId representativeOf(const Rehearsal& rehearsal, const Capacity& pool) {
    const PoolWiring& wiring = rehearsal.operations.pools[pool.wiring];
    const std::vector<NodeId> causes = causesOfLoss(rehearsal, pool);
    return wiring.owner != noNode   ? wiring.owner
           : !causes.empty()        ? causes[0]
           : wiring.members.empty() ? noNode
                                    : wiring.members[0];
}

std::string overlayText(const Rehearsal& rehearsal, const ApplyOptions& options) {
    ApplyOptions spelledOut = options;
    if (options.plan.createFirst.value_or(false)) {
        spelledOut.plan.createFirst.reset();
        for (NodeId id = 0; id < rehearsal.plan.changes.size(); ++id)
            if (rehearsal.plan.changes[id].destroys())
                ask(spelledOut, {Kind::CreateFirst, {rehearsal.model().nameOf(id)}});
    }
    std::map<std::string, std::string> bodies;
    for (const WhatIf& whatIf : spelledOut.plan.whatIfs)
        bodies[whatIf.target.address] +=
            whatIf.kind == Kind::Duration
                ? fmt::format("  {} = {}\n", nameOf(whatIf.verb.value_or(Verb::Create)), formatNumber(whatIf.seconds))
                : fmt::format("  {} = true\n", whatIf.kind == Kind::Replace ? "replace"
                                               : whatIf.kind == Kind::Drift ? "changed"
                                                                            : "create_first");
    std::string text = "# What-ifs. Lay them over the input with --with, or with File > Add Overlay.\n";
    if (const std::vector<std::string> rest = runArguments(spelledOut); !rest.empty())
        text += fmt::format("# These were set too, and are options rather than part of an overlay: {}\n",
                            printable(shellLine(rest)));
    for (const auto& [address, body] : bodies)
        text += fmt::format("\nwhat_if {} {{\n{}}}\n", recordString(address), body);
    return text;
}

std::string commandLine(const Request& request, const ApplyOptions& options) {
    std::vector<std::string> words{"rehearse", "simulate"};
    append(words, request.inputs);
    const auto add = [&](std::string option, const std::string& value) {
        if (!value.empty())
            words.insert(words.end(), {std::move(option), value});
    };
    add("--from", request.from);
    append(words, request.log.empty() ? std::vector<std::string>() : std::vector{request.log});
    add("--source", request.source);
    add("--graph", request.graph);
    add("--timings", request.timings);
    for (const std::string& path : request.with)
        add("--with", path);
    add("--environment", request.environment.value_or(""));
    add("--duplicates", request.mergeDuplicates ? "merge" : "");
    if (request.inSync)
        words.emplace_back("--in-sync");
    if (request.untyped)
        words.emplace_back("--untyped");
    if (request.destroy)
        words.emplace_back("--destroy");
    for (const WhatIf& whatIf : options.plan.whatIfs) {
        if (whatIf.kind == Kind::Duration)
            add("--duration", fmt::format("{} {}={}", nameOf(whatIf.verb.value_or(Verb::Create)), whatIf.target.address,
                                          formatNumber(whatIf.seconds)));
        else
            add(whatIf.kind == Kind::Replace ? "--replace"
                : whatIf.kind == Kind::Drift ? "--changed"
                                             : "--create-first",
                whatIf.target.address);
    }
    append(words, runArguments(options));
    return shellLine(std::move(words));
}

} // namespace rehearse
