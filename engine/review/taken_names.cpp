#include "engine/review/judged.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/review/identity.h"
#include "engine/review/objects.h"

#include <fmt/format.h>
#include <map>

namespace rehearse::judging {

namespace {

/// One that has an identity before the apply, or takes it in the apply.
struct Claim {
    const Resource* resource = nullptr;
    ResourceId id = none;
    const Fields* fields = nullptr;
    Identity identity;
    /// The operation that takes the identity, and the one that gives it up. Either may be `none`.
    OperationId takes = none;
    OperationId letsGo = none;
};

/// What comes of a maker meeting one other claim.
struct Clash {
    bool isCertain = false;
    std::string why{};
};

std::vector<std::string> identityFieldsOf(const RefusalRow& row, const Fields& fields) {
    std::vector<std::string> names;
    for (const RefusalRow::Alternatives& paths : row.fields)
        for (const ValuePath& path : paths)
            if (!isEmptyValue(valueAt(fields, path)))
                names.push_back(dottedName(path));
    return names;
}

/// Checks one row against all the objects and makers of its type.
class NameChecker {
public:
    NameChecker(Judged& judged, const RefusalRow& row, Findings& findings)
        : judged_(judged), row_(row), findings_(findings) {}

    void addObject(const Object& object) {
        const bool isReserved = row_.rule == RefusalRow::Rule::Reserved;
        if (isReserved && (object.destroy == none || !holds(*object.fields, *object.fields)))
            return;
        Claim claim{object.resource, object.id, object.fields, Identity(row_, *object.fields)};
        claim.letsGo = object.destroy;
        if (object.update != none && changesIdentity(*object.resource))
            claim.letsGo = object.update;
        enter(std::move(claim));
    }

    /// Call it after all objects are there. A maker meets those and the makers before it.
    void checkMaker(OperationId maker) {
        const ResourceId id = judged_.operations.list[maker].resource;
        const Resource& resource = judged_.model.resources[id];
        const Fields& wanted = resource.after->fields;
        if (judged_.operations.list[maker].verb == Verb::Update && !changesIdentity(resource))
            return;
        if (row_.rule != RefusalRow::Rule::Reserved && !holds(wanted, wanted))
            return;

        Claim claim{&resource, id, &wanted, Identity(row_, wanted), maker};
        for (const Claim* other : findRivals(claim))
            judge(claim, *other);
        if (row_.rule == RefusalRow::Rule::Unique)
            enter(std::move(claim));
    }

private:
    bool holds(const Fields& before, const Fields& after) const { return row_.when.on({before, after}) == Truth::True; }

    bool changesIdentity(const Resource& resource) const {
        for (const RefusalRow::Alternatives& paths : row_.fields)
            for (const ValuePath& path : paths)
                if (likenessOf(valueAt(resource.before->fields, path)) !=
                    likenessOf(valueAt(resource.after->fields, path)))
                    return true;
        return false;
    }

    void enter(Claim claim) {
        for (const std::uint64_t key : claim.identity.keys())
            byKey_[key].push_back(claims_.size());
        claims_.push_back(std::move(claim));
    }

    /// A few are enough to judge by, and a thousand of one name must not be compared in pairs.
    std::vector<const Claim*> findRivals(const Claim& maker) const {
        constexpr std::size_t mostRivals = 16;
        std::vector<const Claim*> rivals;
        for (const std::uint64_t key : maker.identity.keys()) {
            const std::vector<std::size_t>* alike = lookUp(byKey_, key);
            for (std::size_t i = 0; alike && i < alike->size() && rivals.size() < mostRivals; ++i)
                if (const Claim& other = claims_[(*alike)[i]]; areRivals(maker, other))
                    rivals.push_back(&other);
        }
        return rivals;
    }

    bool areRivals(const Claim& maker, const Claim& other) const {
        if (other.letsGo == maker.takes || !maker.identity.matches(other.identity))
            return false;
        return row_.scope != RefusalRow::Scope::Region || !areInDifferentRegions(*maker.fields, *other.fields);
    }

    std::string describeCreateFirst(const Claim& maker) const {
        const ResourceId from = judged_.plan.changes[maker.id].createFirstFrom;
        if (from == none)
            return "it is created first";
        return fmt::format("it is created first, which it inherits from {}", judged_.model.nameOf(from));
    }

    /// Nothing if the other lets go in time.
    std::optional<Clash> findClash(const Claim& maker, const Claim& other) {
        if (row_.rule == RefusalRow::Rule::Reserved)
            return Clash{true, "that stays taken for days after a destroy"};
        if (other.takes != none)
            return Clash{true, "only one of them can have it"};
        if (other.letsGo == none)
            return row_.rule == RefusalRow::Rule::Merges ? std::nullopt : std::optional(Clash{true, "that one stays"});

        const Precedence::Order order = judged_.precedence.compare({other.letsGo}, maker.takes)[0];
        if (order == Precedence::Order::Before)
            return std::nullopt;
        if (order == Precedence::Order::After)
            return Clash{true, other.id == maker.id ? describeCreateFirst(maker) : "that one lets go only afterwards"};
        if (!hasHeadStart(maker, other))
            return Clash{false, "nothing makes that one let go first"};
        if (std::ranges::any_of(judged_.rehearsal.diagnostics, tellsOfAHole))
            return Clash{false, "it starts first, unless a link that the plan leaves out holds it back"};
        return Clash{true, "it starts at once, before that one is gone"};
    }

    bool hasHeadStart(const Claim& maker, const Claim& other) const {
        if (judged_.precedence.waitsForAnOperation(maker.takes))
            return false;
        const bool isSlow = row_.isSlowToDestroy && judged_.operations.list[other.letsGo].verb == Verb::Destroy;
        return isSlow || judged_.precedence.waitsForAnOperation(other.letsGo);
    }

    void judge(const Claim& maker, const Claim& other) {
        const std::optional<Clash> clash = findClash(maker, other);
        if (!clash)
            return;
        const bool merges = row_.rule == RefusalRow::Rule::Merges;
        const bool mayBeApart =
            row_.scope != RefusalRow::Scope::Global && mayBeInAnotherAccount(*maker.resource, *other.resource);
        FindingKind kind = merges ? FindingKind::Removal : FindingKind::Failure;
        if (!clash->isCertain || mayBeApart)
            kind = FindingKind::Risk;

        Finding finding = judged_.findingOn(maker.takes, kind);
        finding.fields = identityFieldsOf(row_, *maker.fields);
        const std::string rival = (other.id == maker.id ? "the old " : "") + other.resource->address;
        finding.reason = fmt::format("It has the same {} as {}, and {}.", listed(finding.fields, finding.fields.size()),
                                     rival, clash->why);
        if (merges)
            finding.note = "The cloud takes the two for one, so the old one's destroy removes the new. The apply "
                           "succeeds, and the state is wrong.";
        if (mayBeApart)
            finding.note = "That matters only if both are in one account, which the plan does not tell.";
        finding.source = row_.source;
        finding.other = other.id;
        finding.isRefusal = true;
        findings_.push_back(std::move(finding));
    }

    Judged& judged_;
    const RefusalRow& row_;
    Findings& findings_;
    std::vector<Claim> claims_;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> byKey_;
};

/// For a type whose names the table says nothing of.
void addLikelyClash(const Judged& judged, OperationId maker, Findings& findings) {
    const ResourceId id = judged.operations.list[maker].resource;
    const Change& change = judged.plan.changes[id];
    const auto isAboutNames = [](const RefusalRow* row) { return row->isAboutNames(); };
    if (!change.clashes() || std::ranges::any_of(judged.factsOf(id).refusals, isAboutNames))
        return;
    Finding finding = judged.findingOn(maker, FindingKind::Risk);
    finding.fields = {change.keptName};
    finding.reason =
        fmt::format("It is created first with the old one's {}, which most platforms refuse.", change.keptName);
    finding.source = "inferred";
    findings.push_back(std::move(finding));
}

} // namespace

void findTakenNames(Judged& judged, Findings& findings) {
    std::map<std::string_view, std::vector<OperationId>> makersByType;
    for (const OperationId id : judged.operations.list.ids()) {
        if (!judged.operations.list[id].createsOrUpdates())
            continue;
        makersByType[judged.factsOf(judged.operations.list[id].resource).mainName].push_back(id);
        addLikelyClash(judged, id, findings);
    }
    const std::vector<Object> objects = listObjects(judged);
    std::unordered_map<std::string_view, std::vector<const Object*>> objectsByType;
    for (const Object& object : objects)
        objectsByType[object.facts->mainName].push_back(&object);

    for (const auto& [type, makers] : makersByType) {
        for (const RefusalRow* row : judged.factsOf(judged.operations.list[makers[0]].resource).refusals) {
            if (!row->isAboutNames())
                continue;
            NameChecker checker(judged, *row, findings);
            for (const Object* object : objectsByType[type])
                checker.addObject(*object);
            for (const OperationId maker : makers)
                checker.checkMaker(maker);
        }
    }
}

} // namespace rehearse::judging
