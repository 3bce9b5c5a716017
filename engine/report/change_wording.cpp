#include "engine/report/change_wording.h"

#include "engine/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace rehearse {
namespace {

constexpr std::size_t mostFieldsNamed = 3;
constexpr std::size_t mostBlocksNamed = 2;
constexpr std::size_t mostCausesNamed = 2;

std::string_view describe(Cause cause) {
    switch (cause) {
    case Cause::Tainted:
        return "it is tainted";
    case Cause::Requested:
        return "its replacement was asked for";
    case Cause::Triggered:
        return "replace_triggered_by names something that changes";
    case Cause::BlockGone:
        return "its block is gone";
    case Cause::ModuleGone:
        return "its module is gone";
    case Cause::RepetitionChanged:
        return "its block changed between count, for_each and neither";
    case Cause::IndexBeyondCount:
        return "its index is beyond the count";
    case Cause::KeyLeft:
        return "its key left for_each";
    case Cause::NoMoveTarget:
        return "it was moved to an address with no block";
    case Cause::ArgumentsUnknown:
        return "its arguments are known only during the apply";
    case Cause::DependencyPending:
        return "something that it depends on changes";
    case Cause::Drifted:
        return "marked as drifted";
    case Cause::RunsAlways:
        return "it runs on every run";
    case Cause::None:
        break;
    }
    return {};
}

std::string_view whatFieldsDo(Action action, std::size_t count) {
    if (action == Action::Update)
        return count == 1 ? "differs" : "differ";
    return count == 1 ? "forces the replacement" : "force the replacement";
}

/// "image and size differ". Empty if no field is to blame.
std::string describeFieldsToBlame(const Change& change) {
    std::vector<std::string> names;
    std::string spreadFrom;
    for (const FieldChange& field : change.fields) {
        if (!field.forcesReplacement() && change.action != Action::Update)
            continue;
        names.push_back(field.name);
        if (spreadFrom.empty())
            spreadFrom = field.spreadFrom;
    }
    if (names.empty())
        return {};

    std::string text = fmt::format("{} {}", listed(names, mostFieldsNamed), whatFieldsDo(change.action, names.size()));
    if (!spreadFrom.empty())
        text += fmt::format(", since {} is replaced", spreadFrom);
    return text;
}

std::string describeCreateFirst(const Model& model, const Change& change) {
    std::string text = change.action == Action::Replace ? "create first" : "destroyed last";
    if (change.createFirstFrom != none)
        text += ", inherited from " + model.nameOf(change.createFirstFrom);
    return text;
}

std::map<std::string, std::vector<std::string>> replacedBlocksByCause(const Rehearsal& rehearsal) {
    std::map<std::string, std::vector<std::string>> byCause;
    for (const ResourceId id : rehearsal.plan.changes.ids()) {
        if (rehearsal.plan.changes[id].action != Action::Replace)
            continue;
        const std::string cause = describeCause(rehearsal, id);
        if (cause.empty())
            continue;
        const std::string& block = rehearsal.model().resources[id].block;
        std::vector<std::string>& blocks = byCause[cause];
        if (blocks.empty() || blocks.back() != block)
            blocks.push_back(block);
    }
    return byCause;
}

/// The most interesting sorts first.
struct FieldInterest {
    bool isHarmless = false;
    bool isWhollyUnknown = false;
    auto operator<=>(const FieldInterest&) const = default;
};

FieldInterest interestOf(const FieldChange& field) {
    const auto* unknown = field.after.unknown();
    return {.isHarmless = !field.forcesReplacement(), .isWhollyUnknown = unknown && unknown->formula.empty()};
}

} // namespace

std::string describeCause(const Rehearsal& rehearsal, ResourceId resource) {
    const Change& change = rehearsal.changeOf(resource);
    if (!rehearsal.model().traits.tellsWhatDiffers)
        return std::string(describe(change.cause));

    std::vector<std::string> parts;
    std::string fields = describeFieldsToBlame(change);
    if (!fields.empty())
        parts.push_back(std::move(fields));
    if (change.cause != Cause::None)
        parts.emplace_back(describe(change.cause));
    if (!change.movedFrom.empty())
        parts.push_back("moved from " + change.movedFrom);
    if (change.isImported)
        parts.emplace_back("imported");
    if (change.leavesOldObject)
        parts.emplace_back("the old object is forgotten, and stays");
    if (!change.unknownAction.empty())
        parts.push_back("its action is not known: " + change.unknownAction);
    if (!change.newlyMarked.empty())
        parts.push_back("only the sensitive mark of " + listed(change.newlyMarked, mostFieldsNamed) + " changes");
    if (change.destroys() && change.createFirst)
        parts.push_back(describeCreateFirst(rehearsal.model(), change));
    if (!change.deposed.empty())
        parts.push_back(counted(change.deposed.size(), "deposed object") + " to destroy");
    return join(parts, "; ");
}

bool isToldByItsFields(const Change& change) {
    const bool isRelisted = change.isImported || !change.movedFrom.empty();
    return change.differs() && change.cause == Cause::None && !isRelisted && change.createFirstFrom == none &&
           change.deposed.empty();
}

std::string describeReplacements(const Rehearsal& rehearsal) {
    std::vector<std::string> sentences;
    for (const auto& [cause, blocks] : replacedBlocksByCause(rehearsal))
        sentences.push_back(fmt::format("{}: {}.", listed(blocks, mostBlocksNamed), cause));

    if (sentences.size() > mostCausesNamed) {
        const std::size_t others = sentences.size() - mostCausesNamed;
        sentences.resize(mostCausesNamed);
        sentences.push_back(fmt::format("And {}.", counted(others, "other cause")));
    }
    return join(sentences, "  ");
}

std::vector<FieldChange> fieldsByInterest(const Change& change) {
    std::vector<FieldChange> fields = change.fields;
    std::ranges::stable_sort(fields, {}, interestOf);
    return fields;
}

std::string describeValues(const FieldChange& field, Action action) {
    if (action == Action::Create || action == Action::Read)
        return field.after.display();
    if (action == Action::Destroy)
        return field.before.display();
    if (!field.spreadFrom.empty())
        return field.before.display() + " → (known after apply)";
    return field.before.display() + " → " + field.after.display();
}

} // namespace rehearse
