#include "engine/study/remedies/amending.h"

#include "engine/base/containers.h"
#include "engine/study/remedies/remedy.h"
#include "engine/study/remedies/values.h"

namespace rehearse {
namespace {

/// So that `check` can find them anew.
void forgetWhatWasChecked(Loaded& loaded) {
    std::erase_if(loaded.model.pools, [](const Pool& pool) { return pool.kind != Pool::Kind::Attachments; });
    std::erase_if(loaded.diagnostics, [](const Diagnostic& diagnostic) {
        return has(std::array{Code::Cycle, Code::Race, Code::LuckyOrder}, diagnostic.code);
    });
}

void amendPlan(const Amendments& amendments, const AddressBook& book, Model& model) {
    IdVector<ResourceId, Change>& changes = model.given->changes;
    for (const std::string& block : amendments.forgotten) {
        for (const ResourceId id : book.findAll(block)) {
            if (changes[id].action != Action::Destroy)
                continue;
            changes[id].action = Action::Forget;
            changes[id].fields.clear();
        }
    }
    for (const Amendments::Setting& setting : amendments.settings) {
        for (const ResourceId id : book.findAll(setting.address)) {
            if (!model.resources[id].after)
                continue;
            const bool differs = mending::planField(model.resources[id], changes[id], setting.field, setting.value);
            if (differs && changes[id].action == Action::None)
                changes[id].action = Action::Update;
        }
    }
    for (const Amendments::Setting& setting : amendments.earlierSettings)
        for (const ResourceId id : book.findAll(setting.address))
            if (model.resources[id].before)
                model.resources[id].before->set(setting.field, setting.value);
}

/// The links of `from` that lead to `to`, at once or through locals and the like.
void removeLinks(ResourceId from, ResourceId to, Model& model) {
    std::vector<Arc> backwards;
    for (const Link& link : model.links)
        if (!model.isResource(link.from))
            backwards.push_back({link.to, link.from});
    const std::vector<bool> leadsThere = reachedFrom(Digraph(model.nodeCount(), backwards), std::array{NodeId{to}});
    std::erase_if(model.links,
                  [&](const Link& link) { return link.from == from && (link.to == to || leadsThere[link.to]); });
}

void amendLinks(const Amendments& amendments, const AddressBook& book, Model& model) {
    for (const Amendments::Pair& link : amendments.removedLinks)
        if (book.find(link.from) != none && book.find(link.to) != none)
            removeLinks(book.find(link.from), book.find(link.to), model);
    for (const Amendments::Pair& link : amendments.addedLinks)
        for (const ResourceId from : book.findAll(link.from))
            for (const ResourceId to : book.findAll(link.to))
                model.links.push_back({from, to, EdgeKind::Explicit, model.addOrigin("added by a remedy")});
}

void amendApplying(const Amendments& amendments, const AddressBook& book, Model& model) {
    for (const std::string& block : amendments.createdFirst)
        if (!book.findAll(block).empty())
            model.overlay.whatIfs.push_back({.kind = WhatIf::Kind::CreateFirst, .target = {block}});
    model.traits.parallelism = amendments.parallelism.value_or(model.traits.parallelism);
    for (const Amendments::Targets& targets : amendments.targetedApplies()) {
        model.targetsOfApplies.emplace_back();
        for (const std::string& address : targets)
            append(model.targetsOfApplies.back(), book.findAll(address));
    }
}

} // namespace

std::shared_ptr<const Loaded> amended(const Loaded& loaded, const Amendments& amendments) {
    Loaded copy{.model = loaded.model, .sources = loaded.sources, .diagnostics = loaded.diagnostics};
    forgetWhatWasChecked(copy);
    Model& model = copy.model;
    const bool movesAny = model.given && !amendments.moves.empty();
    const bool renamesAny = model.given && !amendments.generatedNames.empty();
    if (movesAny)
        mending::makeMoves(loaded, amendments, model);
    if (renamesAny)
        mending::generateNames(amendments.generatedNames, model);

    const AddressBook book(model.resources);
    if (model.given)
        amendPlan(amendments, book, model);
    const bool keepsOperations = !movesAny && !renamesAny && amendments.forgotten.empty() &&
                                 amendments.settings.empty() && amendments.addedLinks.empty();
    if (model.given && !keepsOperations)
        model.given->observedOrder.reset();
    amendLinks(amendments, book, model);
    amendApplying(amendments, book, model);
    return check(std::move(copy));
}

} // namespace rehearse
