#include "engine/base/containers.h"
#include "engine/graph/graph.h"
#include "engine/platform/fact_book.h"
#include "engine/platform/roles.h"
#include "engine/study/remedies/amending.h"
#include "engine/study/remedies/values.h"

#include <set>

namespace rehearse::mending {
namespace {

/// Only a provider knows which fields force a replacement. What the plan shows of other instances is the evidence here.
class NameGenerator {
public:
    explicit NameGenerator(Model& model) : model_(model), changes_(model.given->changes), facts_(model) {
        Diagnostics ignored;
        graph_ = analyse(model, ignored);
        for (const ResourceId id : changes_.ids())
            for (const FieldChange& field : changes_[id].fields)
                if (field.forcesReplacement())
                    forcing_.emplace(model.resources[id].type, field.name);
    }

    void generateFor(const std::string& block) {
        for (const ResourceId id : graph_.book.findAll(block)) {
            const std::vector<const RefusalRow*>& rows = facts_.of(model_.resources[id].type).refusals;
            const auto row = std::ranges::find_if(rows, [](const RefusalRow* one) { return one->longestPrefix > 0; });
            if (row == rows.end() || !model_.resources[id].after)
                continue;
            Resource& resource = model_.resources[id];
            if (resource.before)
                replace(id, (*row)->nameField());
            else
                planField(resource, changes_[id], (*row)->nameField(), unknown_);
        }
        while (!replaced_.empty()) {
            const Replaced last = std::move(replaced_.back());
            replaced_.pop_back();
            for (const Neighbour dependent : graph_.edges.dependentsOf(last.resource))
                follow(ResourceId(dependent.node), last.handles);
        }
    }

private:
    struct Replaced {
        ResourceId resource = none;
        /// The values by which others knew it, and which it will not have again.
        std::vector<std::uint64_t> handles{};
    };

    void replace(ResourceId id, const std::string& forcingField) {
        Resource& resource = model_.resources[id];
        Change& change = changes_[id];
        std::vector<std::string> lost = fieldsInRole(resource.type, Role::Id);
        lost.push_back(forcingField);
        Replaced replaced{id};
        for (const std::string& field : lost) {
            if (isEmptyValue(resource.before->field(field)))
                continue;
            replaced.handles.push_back(likenessOf(resource.before->field(field)));
            planField(resource, change, field, unknown_);
        }
        planField(resource, change, forcingField, unknown_)->forcingPaths = {FieldPath{{forcingField}}};
        change.action = Action::Replace;
        change.keptName.clear();
        replaced_.push_back(std::move(replaced));
    }

    void follow(ResourceId id, const std::vector<std::uint64_t>& handles) {
        Resource& resource = model_.resources[id];
        if (!resource.after || resource.isData)
            return;
        for (const Field& field : Fields(resource.after->fields)) {
            bool holdsOne = false;
            forEachScalar(field.value,
                          [&](const Value& part) { holdsOne = holdsOne || has(handles, likenessOf(part)); });
            if (!holdsOne || !mayBeConfigured(resource, field.name))
                continue;
            Change& change = changes_[id];
            const bool forces = forcing_.contains({resource.type, field.name});
            if (forces && resource.before && change.action != Action::Replace) {
                replace(id, field.name);
                continue;
            }
            planField(resource, change, field.name, unknown_);
            if (change.action == Action::None)
                change.action = Action::Update;
        }
    }

    const Value unknown_{Value::Unknown()};
    Model& model_;
    IdVector<ResourceId, Change>& changes_;
    FactBook facts_;
    Graph graph_;
    /// Types and fields.
    std::set<std::pair<std::string, std::string>> forcing_;
    std::vector<Replaced> replaced_;
};

} // namespace

void generateNames(const std::vector<std::string>& blocks, Model& model) {
    NameGenerator generator(model);
    for (const std::string& block : blocks)
        generator.generateFor(block);
}

} // namespace rehearse::mending
