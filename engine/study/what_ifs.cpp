#include "engine/study/what_ifs.h"

#include "engine/base/text.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

using Kind = WhatIf::Kind;

struct KindInWords {
    Kind kind;
    std::string_view words;
};

/// In the order in which they are listed.
constexpr KindInWords kindsInWords[] = {
    {Kind::Replace, "replace"},
    {Kind::CreateFirst, "create first"},
    {Kind::Drift, "drifted"},
    {Kind::Duration, "duration"},
};

bool asksOf(const WhatIf& whatIf, Kind kind, const std::string& address) {
    return whatIf.kind == kind && whatIf.target.address == address;
}

/// "vm.a", or "create vm.a takes 5 min".
std::string subjectOf(const WhatIf& whatIf) {
    if (!whatIf.verb)
        return whatIf.target.address;
    return fmt::format("{} {} takes {}", nameOf(*whatIf.verb), whatIf.target.address, formatDuration(whatIf.seconds));
}

std::vector<std::string> subjectsOf(const ApplyOptions& options, Kind kind) {
    std::vector<std::string> subjects;
    for (const WhatIf& whatIf : options.plan.whatIfs)
        if (whatIf.kind == kind)
            subjects.push_back(subjectOf(whatIf));
    return subjects;
}

void withdrawAll(ApplyOptions& options, Kind kind) {
    std::erase_if(options.plan.whatIfs, [&](const WhatIf& asked) { return asked.kind == kind; });
}

/// A record would read `${` or `%{` in a label as an interpolation, unless the sign is doubled.
std::string recordString(const std::string& text) {
    std::string literal;
    char previous = 0;
    for (const char character : quote(text)) {
        if (character == '{' && (previous == '$' || previous == '%'))
            literal += previous;
        literal += character;
        previous = character;
    }
    return literal;
}

/// Its line in a `what_if` block.
std::string settingOf(const WhatIf& whatIf) {
    switch (whatIf.kind) {
    case Kind::Replace:
        return "replace = true";
    case Kind::CreateFirst:
        return "create_first = true";
    case Kind::Drift:
        return "changed = true";
    case Kind::Duration:
        break;
    }
    return fmt::format("{} = {}", nameOf(whatIf.verb.value_or(Verb::Create)), formatNumber(whatIf.seconds));
}

} // namespace

bool asksWhatIf(const ApplyOptions& options) {
    const bool altersPlan =
        options.plan.batched || options.plan.isUnprotected || options.plan.createFirst || !options.plan.whatIfs.empty();
    const bool addsFaults = !options.failing.empty() || !options.quotas.empty();
    return altersPlan || addsFaults || options.amendments;
}

ApplyOptions withoutWhatIfs(ApplyOptions options) {
    options.plan = {};
    options.amendments.reset();
    options.failing.clear();
    options.quotas.clear();
    return options;
}

ApplyOptions asWritten(const ApplyOptions& options) {
    return {.playsRefusals = options.playsRefusals, .stale = options.stale};
}

ApplyOptions forNextRun(ApplyOptions options, const Rehearsal& run) {
    options.stale.clear();
    for (const Notification& dropped : run.dropped)
        options.stale[run.model().nameOf(dropped.target)] = run.model().nameOf(dropped.source);
    options.failing.clear();
    withdrawAll(options, Kind::Replace);
    withdrawAll(options, Kind::Drift);
    return options;
}

bool isAsked(const ApplyOptions& options, Kind kind, const std::string& address) {
    return std::ranges::any_of(options.plan.whatIfs, [&](const WhatIf& asked) { return asksOf(asked, kind, address); });
}

void ask(ApplyOptions& options, const WhatIf& whatIf) {
    std::erase_if(options.plan.whatIfs, [&](const WhatIf& asked) {
        return asksOf(asked, whatIf.kind, whatIf.target.address) && asked.verb == whatIf.verb;
    });
    options.plan.whatIfs.push_back(whatIf);
}

void withdraw(ApplyOptions& options, Kind kind, const std::string& address) {
    std::erase_if(options.plan.whatIfs, [&](const WhatIf& asked) { return asksOf(asked, kind, address); });
}

std::vector<Question> listQuestions(const ApplyOptions& options) {
    constexpr std::size_t mostNamed = 1;
    std::vector<Question> questions;
    if (options.amendments) {
        questions.push_back({"with the remedy", options});
        questions.back().without.amendments.reset();
    }
    if (options.plan.createFirst) {
        const char* text = *options.plan.createFirst ? "everything create first" : "everything destroy first";
        questions.push_back({text, options});
        questions.back().without.plan.createFirst.reset();
    }
    for (const KindInWords& entry : kindsInWords) {
        const std::vector<std::string> subjects = subjectsOf(options, entry.kind);
        if (subjects.empty())
            continue;
        questions.push_back({fmt::format("{}: {}", entry.words, listed(subjects, mostNamed)), options});
        withdrawAll(questions.back().without, entry.kind);
    }
    if (options.plan.batched) {
        questions.push_back({"notifications batched", options});
        questions.back().without.plan.batched = false;
    }
    if (options.plan.isUnprotected) {
        questions.push_back({"prevent_destroy lifted", options});
        questions.back().without.plan.isUnprotected = false;
    }
    if (!options.failing.empty()) {
        questions.push_back({"fails: " + listed(options.failing, mostNamed), options});
        questions.back().without.failing.clear();
    }
    for (const auto& [type, most] : options.quotas) {
        questions.push_back({fmt::format("quota: {} of {}", most, type), options});
        questions.back().without.quotas.erase(type);
    }
    return questions;
}

std::vector<Question> listSettings(const ApplyOptions& options, const Traits& traits) {
    std::vector<Question> settings;
    const auto add = [&](std::string text) -> ApplyOptions& {
        settings.push_back({std::move(text), options});
        return settings.back().without;
    };
    if (options.parallelism.value_or(traits.parallelism) != traits.parallelism) {
        const bool isUnlimited = options.parallelism == Scheduling::noLimit;
        add(isUnlimited ? "no limit" : fmt::format("{} at a time", *options.parallelism)).parallelism.reset();
    }
    if (options.schedule.value_or(traits.schedule) != traits.schedule)
        add(options.schedule == Schedule::Eager ? "eager" : "round by round").schedule.reset();
    if (options.contention > 0)
        add("contention " + formatNumber(options.contention)).contention = 0;
    if (options.shuffle)
        add(fmt::format("shuffled by {}", *options.shuffle)).shuffle.reset();
    if (options.policy != Policy::FailFast)
        add("after a failure: " + lowered(titleOf(options.policy))).policy = Policy::FailFast;
    return settings;
}

std::string describeOptions(const ApplyOptions& options, const Traits& traits) {
    std::vector<Question> all = listQuestions(options);
    append(all, listSettings(options, traits));
    std::vector<std::string> texts;
    for (const Question& question : all)
        texts.push_back(question.text);
    return join(texts, "; ");
}

std::string_view titleOf(Policy policy) {
    constexpr std::array titles{"Skip what follows", "Halt", "Continue", "Roll back"};
    return titles[static_cast<std::size_t>(policy)];
}

ApplyOptions spelledOut(const Rehearsal& rehearsal, ApplyOptions options) {
    if (!options.plan.createFirst.value_or(false))
        return options;
    options.plan.createFirst.reset();
    for (const ResourceId id : rehearsal.plan.changes.ids())
        if (rehearsal.plan.changes[id].destroys())
            ask(options, {.kind = Kind::CreateFirst, .target = {rehearsal.model().nameOf(id)}});
    return options;
}

std::string whatIfBlocks(const std::vector<WhatIf>& whatIfs) {
    std::map<std::string, std::string> bodies;
    for (const WhatIf& whatIf : whatIfs)
        bodies[whatIf.target.address] += fmt::format("  {}\n", settingOf(whatIf));
    std::string text;
    for (const auto& [address, body] : bodies)
        text += fmt::format("\nwhat_if {} {{\n{}}}\n", recordString(address), body);
    return text;
}

} // namespace rehearse
