#include "app/cli/command_line.h"

#include "engine/base/text.h"
#include "engine/study/what_ifs.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

class ShellLine {
public:
    void add(const std::string& word) { words_.push_back(shellWord(word)); }

    void add(const std::string& option, const std::string& value) {
        add(option);
        add(value);
    }

    void addIfGiven(const std::string& option, const std::string& value) {
        if (!value.empty())
            add(option, value);
    }

    bool isEmpty() const { return words_.empty(); }
    std::string text() const { return join(words_, " "); }

private:
    std::vector<std::string> words_;
};

void spellRequest(const Request& request, ShellLine& line) {
    for (const std::string& path : request.inputs)
        line.add(path);
    line.addIfGiven("--from", request.from);
    if (!request.log.empty())
        line.add(request.log);
    line.addIfGiven("--source", request.source);
    line.addIfGiven("--graph", request.graph);
    line.addIfGiven("--timings", request.timings);
    for (const std::string& path : request.with)
        line.addIfGiven("--with", path);
    for (const std::string& path : request.facts)
        line.addIfGiven("--facts", path);
    if (request.evaluating.isWanted)
        line.add(*request.evaluating.isWanted ? "--evaluate" : "--no-evaluate");
    for (const Evaluating::Variables& given : request.evaluating.variables)
        line.add(given.isFile ? "--var-file" : "--var", given.text);
    line.addIfGiven("--workspace", request.evaluating.workspace);
    line.addIfGiven("--environment", request.environment.value_or(""));
    if (request.mergeDuplicates)
        line.add("--duplicates", "merge");
    if (request.inSync)
        line.add("--in-sync");
    if (request.untyped)
        line.add("--untyped");
    if (request.destroy)
        line.add("--destroy");
}

void spellWhatIf(const WhatIf& whatIf, ShellLine& line) {
    const std::string& address = whatIf.target.address;
    switch (whatIf.kind) {
    case WhatIf::Kind::Replace:
        line.addIfGiven("--replace", address);
        break;
    case WhatIf::Kind::Drift:
        line.addIfGiven("--changed", address);
        break;
    case WhatIf::Kind::CreateFirst:
        line.addIfGiven("--create-first", address);
        break;
    case WhatIf::Kind::Duration:
        const std::string_view verb = nameOf(whatIf.verb.value_or(Verb::Create));
        line.add("--duration", fmt::format("{} {}={}", verb, address, formatNumber(whatIf.seconds)));
        break;
    }
}

/// The options that say how the whole apply runs, which no overlay can.
void spellRunOptions(const ApplyOptions& options, ShellLine& line) {
    if (options.plan.createFirst)
        line.add("--lifecycle", *options.plan.createFirst ? "create-first" : "destroy-first");
    if (options.schedule)
        line.add("--schedule", *options.schedule == Schedule::Eager ? "eager" : "rounds");
    if (options.parallelism)
        line.add("--parallelism", std::to_string(*options.parallelism));
    if (options.shuffle)
        line.add("--shuffle", std::to_string(*options.shuffle));
    if (options.contention > 0)
        line.add("--contention", formatNumber(options.contention));
    if (options.playsRefusals)
        line.add("--play-refusals");
    if (options.policy != Policy::FailFast)
        line.add("--on-error", policyNames[static_cast<std::size_t>(options.policy)]);
    if (options.plan.isUnprotected)
        line.add("--unprotected");
    if (options.plan.batched)
        line.add("--notifications", "batched");
    for (const std::string& failing : options.failing)
        line.add("--fail", failing);
    for (const auto& [type, most] : options.quotas)
        line.add("--quota", fmt::format("{}={}", type, most));
}

} // namespace

std::string commandLine(const Request& request, const ApplyOptions& options) {
    ShellLine line;
    line.add("rehearse");
    line.add("simulate");
    spellRequest(request, line);
    for (const WhatIf& whatIf : options.plan.whatIfs)
        spellWhatIf(whatIf, line);
    spellRunOptions(options, line);
    return line.text();
}

std::string overlayText(const Rehearsal& rehearsal, const ApplyOptions& options) {
    const ApplyOptions asked = spelledOut(rehearsal, options);
    std::string text = "# What-ifs. Lay them over the input with --with, or with File > Add Overlay.\n";
    ShellLine rest;
    spellRunOptions(asked, rest);
    if (!rest.isEmpty())
        text += fmt::format("# These were set too, and are options rather than part of an overlay: {}\n",
                            printable(rest.text()));
    return text + whatIfBlocks(asked.plan.whatIfs);
}

} // namespace rehearse
