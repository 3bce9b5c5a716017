#include "engine/share/change_list.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/report/change_wording.h"
#include "engine/report/review_wording.h"
#include "engine/view/field_diff.h"
#include "engine/view/reasons.h"

#include "engine/view/groups.h"
#include <fmt/format.h>

namespace rehearse {
namespace {

struct ChangedModule {
    std::string name{};
    /// By what is done to them, in the order of risk.
    std::vector<std::pair<std::string_view, std::vector<ResourceId>>> byDeed{};

    void add(std::string_view deed, ResourceId resource) {
        auto entry = std::ranges::find_if(byDeed, [&](const auto& known) { return known.first == deed; });
        if (entry == byDeed.end())
            entry = byDeed.insert(entry, {deed, {}});
        entry->second.push_back(resource);
    }
};

/// A read changes nothing. Moves and imports are no items of a plan, and come last.
std::vector<ResourceId> changedByRisk(const Rehearsal& rehearsal) {
    std::vector<ResourceId> changed = rehearsal.plan.itemsByRisk();
    std::erase_if(changed, [&](ResourceId id) { return rehearsal.changeOf(id).action == Action::Read; });
    for (const ResourceId id : rehearsal.plan.changes.ids())
        if (rehearsal.changeOf(id).isPartOfTheChange() && !rehearsal.changeOf(id).isItem())
            changed.push_back(id);
    return changed;
}

std::string innermostOf(const Model&, const Resource& resource) {
    return resource.module;
}

std::string outermostOf(const Model& model, const Resource& resource) {
    const std::vector<Group> groups = groupsOf(model, resource);
    const auto module = std::ranges::find(groups, Group::Kind::Module, &Group::kind);
    return module == groups.end() ? resource.module : module->key;
}

std::vector<ChangedModule> groupByModule(const Rehearsal& rehearsal, const std::vector<ResourceId>& changed,
                                         std::string (*moduleOf)(const Model&, const Resource&)) {
    std::vector<ChangedModule> modules;
    std::unordered_map<std::string, std::size_t> indexOf;
    for (const ResourceId id : changed) {
        const std::string name = moduleOf(rehearsal.model(), rehearsal.model().resources[id]);
        const auto [entry, isNew] = indexOf.try_emplace(name, modules.size());
        if (isNew)
            modules.push_back({name});
        modules[entry->second].add(rehearsal.changeOf(id).deed(), id);
    }
    return modules;
}

std::string headingOfModule(const ChangedModule& module) {
    std::vector<std::string> counts;
    for (const auto& [deed, resources] : module.byDeed)
        counts.push_back(fmt::format("{} to {}", groupedDigits(resources.size()), deed));
    return fmt::format("@@ {}: {} @@", module.name.empty() ? "root" : module.name, join(counts, ", "));
}

/// These are what a diff is coloured by.
char signOf(const Change& change) {
    if (change.action == Action::Create)
        return '+';
    if (change.action == Action::Destroy)
        return '-';
    return change.differs() ? '!' : ' ';
}

std::string lineOfBlock(const Sharing& sharing, const ChangedModule& module, const BlockCount& block) {
    const Change& change = sharing.rehearsal.changeOf(block.first);
    std::string title = block.title;
    if (!module.name.empty() && title.starts_with(module.name + "."))
        title.erase(0, module.name.size() + 1);
    std::string line = fmt::format("{} {:<7} {}", signOf(change), change.deed(), title);
    if (const std::string reason = reasonOf(sharing.rehearsal, sharing.review, block.first); !reason.empty())
        line += fmt::format("  ({})", reason);
    return line;
}

std::vector<std::string> linesOfValues(const Sharing& sharing, const BlockCount& block) {
    constexpr std::size_t mostFields = 4;
    const Change& change = sharing.rehearsal.changeOf(block.first);
    std::vector<std::string> lines;
    if (!sharing.showsValues || !change.differs() || !haveTheSameDiff(sharing.rehearsal, block.instances))
        return lines;
    for (const FieldChange& field : fieldsByInterest(change))
        if (lines.size() < mostFields && !field.after.unknown())
            lines.push_back(fmt::format("{:12}{}: {}", "", field.name, describeValues(field, change.action)));
    return lines;
}

} // namespace

ChangeList listChanges(const Sharing& sharing, std::size_t mostLines) {
    const std::vector<ResourceId> changed = changedByRisk(sharing.rehearsal);
    std::vector<ChangedModule> modules = groupByModule(sharing.rehearsal, changed, innermostOf);
    if (modules.size() > mostLines)
        modules = groupByModule(sharing.rehearsal, changed, outermostOf);
    modules.resize(std::min(modules.size(), mostLines));

    ChangeList list{.changes = changed.size(), .unnamed = changed.size()};
    std::size_t headings = 0;
    for (const ChangedModule& module : modules) {
        list.lines.push_back(headingOfModule(module));
        ++headings;
        for (const auto& [deed, resources] : module.byDeed)
            for (const BlockCount& block : countByBlock(sharing.rehearsal.model(), resources)) {
                if (list.lines.size() - headings >= mostLines)
                    break;
                list.lines.push_back(lineOfBlock(sharing, module, block));
                append(list.lines, linesOfValues(sharing, block));
                list.unnamed -= block.instances.size();
            }
    }
    return list;
}

} // namespace rehearse
