#include "engine/review/judged.h"

#include "engine/base/containers.h"
#include "engine/graph/hubs.h"
#include "engine/review/id_index.h"

namespace rehearse::judging {

namespace {

bool isEcho(const FieldChange& field) {
    return !field.spreadFrom.empty() || field.after.holdsUnknown();
}

class CauseTracer {
public:
    explicit CauseTracer(const Judged& judged)
        : judged_(judged), plan_(judged.plan), ids_(judged.model),
          behindHubs_(judged.rehearsal.graph().edges,
                      [this](const std::vector<Neighbour>& needs) { return findCandidates(needs); }) {}

    std::optional<RootCause> causeOf(const Finding& finding) {
        const ResourceId first = findUpstream(finding.resource, fieldsToBlame(finding));
        if (first == none)
            return std::nullopt;
        const ResourceId root = findRoot(first);
        const std::vector<const FieldChange*> fields = fieldsToBlame(root);
        if (fields.empty())
            return RootCause{root};
        const auto edited = std::ranges::find_if(fields, [](const FieldChange* field) { return !isEcho(*field); });
        return RootCause{root, (edited == fields.end() ? fields[0] : *edited)->name};
    }

    ResourceId echoedBy(ResourceId id) const { return findUpstream(id, fieldsToBlame(id)); }

private:
    /// Those that force its replacement, or that its author changed in place.
    std::vector<const FieldChange*> fieldsToBlame(ResourceId id) const {
        const Change& change = plan_.changes[id];
        const auto& configured = judged_.model.resources[id].configuredFields;
        std::vector<const FieldChange*> fields;
        for (const FieldChange& field : change.fields) {
            const bool isWritten = !field.after.unknown() || !configured || has(*configured, field.name);
            if (field.forcesReplacement() || (change.action == Action::Update && isWritten))
                fields.push_back(&field);
        }
        return fields;
    }

    std::vector<const FieldChange*> fieldsToBlame(const Finding& finding) const {
        std::vector<const FieldChange*> fields = fieldsToBlame(finding.resource);
        if (plan_.changes[finding.resource].action != Action::Update)
            return fields;
        std::erase_if(fields, [&](const FieldChange* field) {
            const auto liesIn = [&](const std::string& name) { return pathFrom(name)[0] == field->name; };
            return std::ranges::none_of(finding.fields, liesIn);
        });
        return fields;
    }

    bool isReplaced(ResourceId id) const { return plan_.changes[id].action == Action::Replace; }

    /// Needs that a resource may read, and that have one action.
    struct Candidates {
        ResourceId first = none;
        bool areOfOneBlock = true;
        std::unordered_map<std::string_view, ResourceId> firstByKey{};
    };
    /// By that action, and by whether any kind of edge counts.
    using CandidateSets = std::map<std::pair<Action, bool>, Candidates>;

    void addCandidate(ResourceId id, Candidates& candidates) const {
        const auto blockOf = [&](ResourceId one) -> const std::string& { return judged_.model.resources[one].block; };
        if (candidates.first == none)
            candidates.first = id;
        candidates.areOfOneBlock = candidates.areOfOneBlock && blockOf(id) == blockOf(candidates.first);
        candidates.firstByKey.emplace(instanceKeyOf(id), id);
    }

    CandidateSets findCandidates(std::span<const Neighbour> needs) const {
        CandidateSets sets;
        for (const Neighbour need : needs) {
            const ResourceId other(need.node);
            const Action action = plan_.changes[other].action;
            if (action != Action::Replace && action != Action::Update)
                continue;
            addCandidate(other, sets[{action, true}]);
            if (need.kinds.has(EdgeKind::Implicit))
                addCandidate(other, sets[{action, false}]);
        }
        return sets;
    }

    /// The one that it waits for with that action. Of several blocks, the input does not tell which it reads.
    ResourceId findOnlyNeed(ResourceId id, Action action) const {
        const std::pair wanted(action, plan_.changes[id].cause == Cause::Triggered);
        const CandidateSets direct = findCandidates(judged_.rehearsal.graph().edges.directNeedsOf(id));
        std::vector<ResourceId> front;
        for (const CandidateSets* sets : {&direct, &behindHubs_.of(id)}) {
            const Candidates* candidates = lookUp(*sets, wanted);
            if (!candidates)
                continue;
            if (!candidates->areOfOneBlock)
                return none;
            front.push_back(candidates->first);
            if (const ResourceId* sameKey = lookUp(candidates->firstByKey, instanceKeyOf(id)))
                front.push_back(*sameKey);
        }
        sortUnique(front);
        Candidates all;
        for (const ResourceId other : front)
            addCandidate(other, all);
        if (!all.areOfOneBlock)
            return none;
        const ResourceId* sameKey = lookUp(all.firstByKey, instanceKeyOf(id));
        return sameKey ? *sameKey : all.first;
    }

    std::string_view instanceKeyOf(ResourceId id) const {
        const std::string_view name = judged_.model.resources[id].name;
        return name.substr(std::min(name.find('['), name.size()));
    }

    /// The resource whose change makes these fields differ. `none` if one of them was edited itself.
    ResourceId findUpstream(ResourceId id, const std::vector<const FieldChange*>& fields) const {
        const bool isTriggered = plan_.changes[id].cause == Cause::Triggered;
        const bool allEcho = std::ranges::all_of(fields, [](const FieldChange* field) { return isEcho(*field); });
        if (!allEcho || (fields.empty() && !isTriggered))
            return none;
        for (const FieldChange* field : fields) {
            if (!field->spreadFrom.empty())
                return judged_.rehearsal.graph().book.find(field->spreadFrom);
            for (const ResourceId named : ids_.namedBy(field->before))
                if (named != id && isReplaced(named))
                    return named;
        }
        const ResourceId replaced = findOnlyNeed(id, Action::Replace);
        return replaced != none ? replaced : findOnlyNeed(id, Action::Update);
    }

    ResourceId findRoot(ResourceId start) {
        std::vector<ResourceId> way;
        ResourceId at = start;
        // Each is its own root until the walk ends, which also ends a walk that comes round.
        while (rootOf_.try_emplace(at, at).second) {
            way.push_back(at);
            const ResourceId next = findUpstream(at, fieldsToBlame(at));
            if (next != none)
                at = next;
        }
        const ResourceId root = rootOf_[at];
        for (const ResourceId passed : way)
            rootOf_[passed] = root;
        return root;
    }

    const Judged& judged_;
    const Plan& plan_;
    IdIndex ids_;
    mutable HubSummaries<CandidateSets> behindHubs_;
    std::unordered_map<ResourceId, ResourceId> rootOf_;
};

} // namespace

std::unordered_map<ResourceId, ResourceId> traceRootCauses(const Judged& judged, Findings& findings) {
    if (findings.empty() && std::ranges::none_of(judged.plan.changes, &Change::differs))
        return {};
    CauseTracer tracer(judged);
    for (Finding& finding : findings)
        finding.rootCause = tracer.causeOf(finding);

    std::unordered_map<ResourceId, ResourceId> echoes;
    for (const ResourceId id : judged.plan.changes.ids()) {
        if (!judged.plan.changes[id].differs())
            continue;
        const ResourceId echoed = tracer.echoedBy(id);
        if (echoed != none)
            echoes.emplace(id, echoed);
    }
    return echoes;
}

} // namespace rehearse::judging
