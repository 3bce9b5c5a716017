#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/review/identity.h"
#include "engine/study/remedies/proposals.h"

#include <fmt/format.h>

namespace rehearse::mending {
namespace {

bool couldBeHelpedByOrder(const Situation& now, const Finding& finding) {
    const Change& change = now.rehearsal.changeOf(finding.resource);
    if (change.action != Action::Replace)
        return false;
    if (change.createFirst)
        return finding.isRefusal && finding.other == finding.resource;
    const bool isInUse = finding.isRefusal && finding.fields.empty();
    return isInUse || finding.kind == FindingKind::Outage;
}

class CreateFirst {
public:
    CreateFirst(const Situation& now, ResourceId subject, std::vector<ResourceId> instances)
        : now_(now), subject_(subject), instances_(std::move(instances)) {}

    std::optional<Proposal> propose() {
        for (const ResourceId id : instances_) {
            if (holdsData(id))
                return std::nullopt;
            for (const RefusalRow* row : findClashes(id)) {
                if (row->longestPrefix == 0)
                    return std::nullopt;
                naming_ = row;
            }
        }
        const bool setsOrder = !now_.rehearsal.changeOf(subject_).createFirst;
        if (!setsOrder && !naming_)
            return std::nullopt;

        Proposal proposal{{.kind = RemedyKind::CreateFirst,
                           .address = now_.model.resources[subject_].block,
                           .title = setsOrder ? "Create the new one first" : "Let its name be generated",
                           .patch = makePatch(setsOrder)},
                          addressesOf(now_.model, instances_)};
        Remedy& remedy = proposal.remedy;
        remedy.summary = summarise(setsOrder, remedy.patch.has_value());
        remedy.amendments.createdFirst = blocksOf(now_.model, instances_);
        if (setsOrder)
            remedy.costs.emplace_back("Old and new stand side by side for a while, and need room in any quota.");
        if (naming_) {
            remedy.amendments.generatedNames = remedy.amendments.createdFirst;
            remedy.costs.emplace_back("The name changes, also for users outside this state.");
        }
        return proposal;
    }

private:
    /// The new one would be empty, and the old one still destroyed.
    bool holdsData(ResourceId id) const { return !now_.rehearsal.changeOf(id).dataLoss.empty(); }

    std::vector<const RefusalRow*> findClashes(ResourceId id) const {
        const Resource& resource = now_.model.resources[id];
        if (now_.rehearsal.changeOf(id).action != Action::Replace)
            return {};
        const Fields& wanted = resource.after->fields;
        std::vector<const RefusalRow*> rows = now_.rehearsal.plan.facts.of(resource.type).refusals;
        std::erase_if(rows, [&](const RefusalRow* row) {
            if (!row->isAboutNames() || row->when.on({wanted, wanted}) != Truth::True)
                return true;
            return !judging::Identity(*row, resource.before->fields).matches(judging::Identity(*row, wanted));
        });
        return rows;
    }

    bool doAllPrefixesFit() const {
        return std::ranges::all_of(instances_, [&](ResourceId id) {
            const Value& name = now_.model.resources[id].declaration().field(naming_->nameField());
            return name.text() && !name.isMasked() && name.text()->size() < naming_->longestPrefix;
        });
    }

    std::optional<Patch> makePatch(bool setsOrder) const {
        std::optional<BlockEditor> editor = now_.editorFor(instances_);
        if (!editor)
            return std::nullopt;
        if (naming_ && !editor->generateName(naming_->nameField(), naming_->prefixField, naming_->longestPrefix,
                                             doAllPrefixesFit()))
            return std::nullopt;
        if (setsOrder)
            editor->setCreateFirst();
        return editor->patch();
    }

    std::string summarise(bool setsOrder, bool hasPatch) const {
        const Dialect dialect = now_.model.traits.isItsOwnPlatform ? Dialect::Record : Dialect::Hcl;
        std::vector<std::string> edits;
        if (setsOrder)
            edits.push_back(fmt::format("set {} = true", BlockEditor::createFirstIn(dialect)));
        if (naming_)
            edits.push_back(fmt::format("use {} in place of {}", naming_->prefixField, naming_->nameField()));
        if (naming_ && !hasPatch)
            edits.back() += fmt::format(", with at most {} characters", naming_->longestPrefix);
        return fmt::format("In {}{}, {}.", now_.model.resources[subject_].block,
                           hasPatch ? "" : now_.describePlaceOf(subject_), listed(edits, 2));
    }

    const Situation& now_;
    ResourceId subject_;
    std::vector<ResourceId> instances_;
    /// The row by which old and new would clash, if they would.
    const RefusalRow* naming_ = nullptr;
};

} // namespace

Proposals proposeCreateFirst(const Situation& now) {
    std::vector<ResourceId> subjects;
    for (const Finding& finding : now.review.findings)
        if (couldBeHelpedByOrder(now, finding))
            subjects.push_back(finding.resource);
    if (subjects.empty())
        return {};
    // The setting spreads to what a resource needs, so that must be able to take it first.
    std::ranges::stable_sort(subjects, {}, [&](ResourceId id) { return now.loaded.graph.roundOf[id]; });

    WrittenBlocks blocks(now.model);
    Proposals proposals;
    for (const ResourceId id : subjects) {
        std::vector<ResourceId> instances = blocks.takeInstancesLike(id);
        if (instances.empty())
            continue;
        if (std::optional<Proposal> proposal = CreateFirst(now, id, std::move(instances)).propose())
            proposals.push_back(std::move(*proposal));
    }
    return proposals;
}

} // namespace rehearse::mending
