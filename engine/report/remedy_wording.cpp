#include "engine/report/remedy_wording.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/review_wording.h"

#include <fmt/format.h>
#include <map>

namespace rehearse {
namespace {

std::string startOfCommand(const Model& model, const Root& root) {
    if (model.traits.hasUnits)
        return root.command + " apply";
    const std::string command = root.command.empty() ? "terraform" : root.command;
    if (root.side.empty())
        return command + " apply";
    return fmt::format("{} -chdir={} apply", command, shellWord(root.folder.value_or(root.side)));
}

} // namespace

std::string describeFindings(const Loaded& loaded, const std::vector<Remedy::Removed>& findings) {
    std::map<FindingKind, std::vector<ResourceId>> resourcesByKind;
    std::map<FindingKind, std::vector<std::string>> namesByKind;
    for (const Remedy::Removed& finding : findings) {
        const ResourceId id = loaded.graph.book.find(finding.address);
        if (id == none)
            namesByKind[finding.kind].push_back(finding.address);
        else
            resourcesByKind[finding.kind].push_back(id);
    }
    for (const auto& [kind, resources] : resourcesByKind)
        for (const BlockCount& block : countByBlock(loaded.model, resources))
            namesByKind[kind].push_back(block.title);
    const bool areOfOneSubject = std::ranges::all_of(
        namesByKind, [&](const auto& entry) { return entry.second == namesByKind.begin()->second; });
    std::vector<std::string> parts;
    for (const auto& [kind, names] : namesByKind) {
        const auto count = static_cast<std::size_t>(std::ranges::count(findings, kind, &Remedy::Removed::kind));
        if (areOfOneSubject)
            parts.push_back(fmt::format("the {}", nounOf(kind)));
        else
            parts.push_back(describeCount(kind, count));
    }
    if (parts.empty() || !areOfOneSubject)
        return listed(parts, parts.size());
    return fmt::format("{} at {}", listed(parts, parts.size()), listed(namesByKind.begin()->second, 2));
}

Remark describeGain(const Loaded& loaded, const Remedy& remedy) {
    if (remedy.kind == RemedyKind::Unlink)
        return {"Opens the cycle.", Tone::Good};
    if (remedy.removes.empty() && remedy.kind == RemedyKind::Parallelism)
        return {"Some keep serving in the order that is played.", Tone::Good};
    if (remedy.removes.empty())
        return {"Nothing has to be destroyed and made again.", Tone::Good};
    const std::string removed = describeFindings(loaded, remedy.removes);
    if (remedy.leavesAPoolDown)
        return {fmt::format("Removes {}, but the pool needs more to keep serving.", removed), Tone::Caution};
    return {fmt::format("Removes {}.", removed), Tone::Good};
}

Remark describeOutlook(const Loaded& loaded, const Remedies& remedies) {
    const std::string remaining = describeFindings(loaded, remedies.remaining);
    if (!remedies.recommendsAny()) {
        if (remedies.verdict == Verdict::Safe)
            return {"There is nothing to remedy."};
        if (remedies.verdict == Verdict::Unknown)
            return {"No harm is known, so there is nothing to remedy. That does not make it safe."};
        if (remaining.empty())
            return {"Nothing can be recommended.", Tone::Bad};
        return {fmt::format("No way is known to the same end state without {}.", remaining), Tone::Bad};
    }
    if (remedies.verdictAfter == Verdict::Safe)
        return {"With what is recommended, the apply is safe as rehearsed.", Tone::Good};
    if (remedies.verdictAfter == Verdict::Unknown)
        return {"With what is recommended no harm is known, but not all is assessed.", Tone::Caution};
    if (remaining.empty())
        return {"With what is recommended, the apply still fails.", Tone::Bad};
    return {fmt::format("What is recommended does not remove {}.", remaining), Tone::Caution};
}

std::string describeRemedyOf(const Model& model, const Remedies& remedies, const Finding& finding) {
    const Remedy* remedy = remedies.findFor(model, finding);
    if (!remedy)
        return isWarning(finding.kind) ? "" : "No remedy is known.";
    return (remedy->isRecommended ? "Remedy: " : "Not recommended, but possible: ") + remedy->summary;
}

std::vector<std::string> commandsOf(const Loaded& loaded, const Amendments& amendments) {
    std::vector<std::string> commands;
    std::vector<std::string> sides;
    for (const Amendments::Targets& targets : amendments.targetedApplies()) {
        std::map<std::string, std::string> bySide;
        for (const std::string& address : targets) {
            const ResourceId id = loaded.graph.book.find(address);
            const Resource resource{.side = id == none ? "" : loaded.model.resources[id].side};
            bySide[resource.side] += " -target=" + shellWord(withoutSide(resource, address));
        }
        for (const auto& [side, options] : bySide) {
            commands.push_back(startOfCommand(loaded.model, loaded.model.rootOf(side)) + options);
            sides.push_back(side);
        }
    }
    sortUnique(sides);
    if (loaded.model.traits.hasUnits && !sides.empty()) {
        commands.emplace_back("terragrunt run --all apply");
        return commands;
    }
    for (const std::string& side : sides)
        commands.push_back(startOfCommand(loaded.model, loaded.model.rootOf(side)));
    return commands;
}

std::string_view describeNextStep(const Traits& traits) {
    if (!traits.hasProviderValues)
        return {};
    return "Rehearse runs no provider, so make a new plan and review that before you apply.";
}

} // namespace rehearse
