// The remedies that add or remove a link.

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/editing/unlinking.h"
#include "engine/study/remedies/proposals.h"

#include <fmt/format.h>
#include <map>

namespace rehearse::mending {
namespace {

std::optional<Patch> patchOfRecord(const Situation& now, std::vector<Edit> edits) {
    Patch patch{.edits = std::move(edits)};
    for (const Edit& edit : patch.edits) {
        const SourceFile& file = now.loaded.sources[edit.range.file];
        if (!now.source.canPatch(now.loaded, edit.range.file))
            return std::nullopt;
        patch.quotable.push_back({edit.range.file, 0, static_cast<std::uint32_t>(file.text.size())});
    }
    if (patch.edits.empty())
        return std::nullopt;
    return patch;
}

Proposal unlinking(const Situation& now, ResourceId from, ResourceId to) {
    const std::string& waiting = now.model.nameOf(from);
    const std::string& needed = now.model.nameOf(to);
    Proposal proposal{{.kind = RemedyKind::Unlink,
                       .address = waiting,
                       .to = needed,
                       .title = "Open the cycle here",
                       .amendments = {.removedLinks = {{waiting, needed}}}}};
    Remedy& remedy = proposal.remedy;
    const std::vector<Reason> reasons = explainEdge(now.model, now.loaded.graph, from, to);
    const auto implicit = std::ranges::find(reasons, EdgeKind::Implicit, &Reason::kind);
    if (implicit != reasons.end() && !implicit->steps.empty()) {
        remedy.summary =
            fmt::format("In {}{}, do without {}.", waiting, now.describePlaceOf(from), implicit->steps[0].text);
        remedy.costs = {fmt::format("It must get that value from somewhere other than {}.", needed)};
        return proposal;
    }
    remedy.patch = patchOfRecord(now, editsToUnlink(now.loaded, {from, to}));
    remedy.summary = fmt::format("Remove the link by which {} waits for {}.", waiting, needed);
    remedy.costs = {fmt::format("{} then no longer waits for {}, and may need to.", waiting, needed)};
    return proposal;
}

} // namespace

Proposals proposeUnlinks(const Situation& now) {
    // Each takes a rehearsal of its own.
    constexpr std::size_t mostResourcesRehearsed = 50'000;
    const std::size_t mostTried =
        std::clamp<std::size_t>(mostResourcesRehearsed / (now.model.resourceCount() + 1), 2, 24);
    Proposals proposals;
    for (const std::vector<ResourceId>& cycle : now.loaded.graph.cycles) {
        Proposals own;
        for (std::size_t index = 0; index < cycle.size() && proposals.size() + own.size() < mostTried; ++index)
            own.push_back(unlinking(now, cycle[index], cycle[(index + 1) % cycle.size()]));
        // Of several links that were written by hand, only their author knows which is wrong.
        const auto isWrittenByHand = [](const Proposal& proposal) { return proposal.remedy.patch.has_value(); };
        const bool hasOneSuspect = own.size() == cycle.size() && std::ranges::count_if(own, isWrittenByHand) == 1;
        for (Proposal& proposal : own) {
            proposal.isOnlyAnOffer = !hasOneSuspect || !isWrittenByHand(proposal);
            proposal.remedy.standsAlone = proposal.isOnlyAnOffer;
        }
        std::ranges::stable_sort(own, std::greater<>(), &Proposal::isOnlyAnOffer);
        append(proposals, own);
    }
    return proposals;
}

Proposals proposeLinks(const Situation& now) {
    std::map<ResourceId, std::vector<Arc>> missing;
    for (const Finding& finding : now.review.findings)
        if (finding.isARace)
            missing.try_emplace(finding.resource);
    for (const Requirement& requirement : now.loaded.requirements.list)
        if (requirement.status != Requirement::Status::Ordered && missing.contains(requirement.from))
            missing[requirement.from].push_back({requirement.from, requirement.to});

    const bool wasReadWhole = isWhole(now.loaded.diagnostics);
    Proposals proposals;
    for (const auto& [resource, links] : missing) {
        const std::string& address = now.model.nameOf(resource);
        Remedy remedy{.kind = RemedyKind::Link, .address = address, .title = "Make it wait"};
        std::vector<std::string> needed;
        for (const Arc link : links) {
            needed.push_back(now.model.nameOf(link.to));
            remedy.amendments.addedLinks.push_back({address, needed.back()});
        }
        remedy.to = needed[0];
        remedy.summary = fmt::format("Add {} = [{}] to {}.", now.model.traits.linkField, join(needed, ", "), address);
        if (wasReadWhole && isWrittenInRecord(now.loaded, resource))
            remedy.patch = patchOfRecord(now, editsToLink(now.loaded, links, now.source));
        proposals.push_back({std::move(remedy), {address}});
    }
    return proposals;
}

} // namespace rehearse::mending
