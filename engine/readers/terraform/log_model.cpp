#include "engine/base/text.h"
#include "engine/readers/terraform/inventory.h"
#include "engine/readers/terraform/log_reader.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace rehearse::terraform {
namespace {

using Entry = ApplyLog::Entry;

Change changeOf(const std::vector<const Entry*>& entries) {
    const auto first = [&](Verb verb) { return std::ranges::find(entries, verb, &Entry::verb); };
    const bool creates = first(Verb::Create) != entries.end();
    Change change;
    // The old half of a create-first replacement is logged as deposed too, under
    // a key made up for the moment.
    bool destroys = std::ranges::any_of(
        entries, [](const Entry* entry) { return entry->verb == Verb::Destroy && entry->deposedKey.empty(); });
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        const std::string& key = (*entry)->deposedKey;
        if (key.empty())
            continue;
        if (creates && !destroys)
            destroys = true;
        else
            change.deposed.push_back({key});
    }
    if (creates && destroys)
        change.action = Action::Replace;
    else if (creates)
        change.action = Action::Create;
    else if (destroys)
        change.action = Action::Destroy;
    else if (first(Verb::Update) != entries.end())
        change.action = Action::Update;
    else if (first(Verb::Read) != entries.end())
        change.action = Action::Read;
    change.createFirst = change.action == Action::Replace && first(Verb::Create) < first(Verb::Destroy);
    return change;
}

} // namespace

Model modelOfLog(const ApplyLog& log, const Configuration* source) {
    Inventory inventory;
    std::vector<std::vector<const Entry*>> entriesOf;
    for (const Entry& entry : log.entries) {
        const ResourceId id = inventory.resourceAt(Address::parse(entry.addressInSide()).value());
        entriesOf.resize(inventory.instances.size());
        entriesOf[id].push_back(&entry);
    }
    for (const ResourceId id : inventory.model.resources.ids()) {
        const Change change = changeOf(entriesOf[id]);
        inventory.plan.changes[id].deposed = change.deposed;
        inventory.setChange(id, change);
    }
    inventory.plan.lineage = {inventory.model.resourceCount()};
    if (source) {
        inventory.consult(*source);
        const Wiring wiring(inventory.model, *source, inventory.instances, Engine::Terraform,
                            Vertices::PlannedInstances);
    } else {
        inventory.model.assumptions.emplace_back("A log holds no dependencies. Open it together with its plan or its "
                                                 "folder to see them.");
    }
    inventory.model.traits.isAheadOfItsApply = false;
    return inventory.finish();
}

std::vector<Behavior> learnDurations(const ApplyLog& log, const std::string& fileName) {
    std::map<std::pair<std::string, Verb>, std::vector<double>> samples;
    for (const Entry& entry : log.entries)
        if (entry.ending == ApplyLog::Ending::Completed)
            for (const std::string& target : {entry.address, Address::parse(entry.addressInSide()).value().type})
                samples[{target, entry.verb}].push_back(entry.end - entry.start);
    std::vector<Behavior> learned;
    for (auto& [what, times] : samples) {
        std::ranges::sort(times);
        const auto& [target, verb] = what;
        std::string detail = fmt::format("median of {} of this type in {}", times.size(), fileName);
        if (contains(target, "."))
            detail = "this resource in " + fileName;
        const double median = (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
        Behavior& rule = learned.emplace_back(Behavior{target});
        rule.durations[static_cast<std::size_t>(verb)] = Duration::from(median, Duration::Basis::Learned, detail);
    }
    return learned;
}

} // namespace rehearse::terraform
