#include "engine/study/remedies/pairing.h"

#include "engine/base/containers.h"
#include "engine/base/digest.h"
#include "engine/platform/roles.h"
#include "engine/study/remedies/values.h"

#include <map>
#include <utility>

namespace rehearse::mending {
namespace {

/// What is compared of a new object: its identity, or else all that is known of it.
struct Yardstick {
    const RefusalRow* identity = nullptr;
    /// Its unknown parts are left out.
    Value shape{};

    Value partOf(const Resource& resource, const Fields& fields) const {
        if (!identity)
            return asOneValue(fields);
        Value::Map entries;
        for (const RefusalRow::Alternatives& paths : identity->fields)
            for (const ValuePath& path : paths)
                entries.emplace_back(dottedName(path), valueAt(fields, path));
        for (const std::string& place : fieldsInRole(resource.type, Role::Place))
            if (std::ranges::find(entries, place, &Value::Map::value_type::first) == entries.end())
                entries.emplace_back(place, valueAt(fields, {place}));
        return Value(std::move(entries));
    }

    std::uint64_t measure(const Resource& resource, const Fields& fields) const {
        return looseLikenessOf(withoutUnknownsOf(shape, partOf(resource, fields)));
    }
};

bool tellsIdentity(const RefusalRow& row, const Fields& fields) {
    if (!row.isAboutNames() || row.when.on({fields, fields}) != Truth::True)
        return false;
    bool saysAnything = false;
    for (const RefusalRow::Alternatives& paths : row.fields) {
        for (const ValuePath& path : paths) {
            const Value value = valueAt(fields, path);
            if (value.holdsUnknown())
                return false;
            saysAnything = saysAnything || !isEmptyValue(value);
        }
    }
    return saysAnything;
}

/// `["a"][0]` for `module.app["a"].machine.web[0]`.
std::string keysIn(const Resource& resource) {
    std::string keys;
    std::size_t inBlock = 0;
    bool isInKey = false;
    for (const char character : resource.address) {
        isInKey = character == '[' || (isInKey && !keys.ends_with(']'));
        if (!isInKey && inBlock < resource.block.size() && resource.block[inBlock] == character)
            ++inBlock;
        else
            keys += character;
    }
    return keys;
}

std::string_view bareNameOf(const Resource& resource) {
    return std::string_view(resource.name).substr(0, resource.name.find('['));
}

struct Preference {
    bool sameKey = false;
    bool sameName = false;

    std::uint64_t of(const Resource& resource) const {
        const std::string keys = sameKey ? keysIn(resource) : "";
        const std::string_view name = sameName ? bareNameOf(resource) : "";
        return digestOfAll(keys, name);
    }
};

class Pairer {
public:
    explicit Pairer(const Rehearsal& rehearsal) : rehearsal_(rehearsal), model_(rehearsal.model()) {}

    void addNew(ResourceId id) {
        constexpr std::size_t mostYardsticks = 64; // Each old object is measured by each.
        const Resource& resource = model_.resources[id];
        const Fields wanted = wantedFieldsOf(resource);
        Yardstick yardstick;
        for (const RefusalRow* row : rehearsal_.plan.facts.of(resource.type).refusals)
            if (!yardstick.identity && tellsIdentity(*row, wanted))
                yardstick.identity = row;
        yardstick.shape = yardstick.partOf(resource, wanted);
        const std::uint64_t key =
            digestOfAll(std::hash<const RefusalRow*>()(yardstick.identity), digestOfUnknowns(yardstick.shape));

        std::map<std::uint64_t, Yardstick>& known = yardsticks_[{resource.side, resource.type}];
        if (known.size() < mostYardsticks)
            known.try_emplace(key, yardstick);
        news_.push_back({id, {bucketOf(resource, key, yardstick.measure(resource, wanted))}, !yardstick.identity});
    }

    /// Call it after all new ones are there.
    void addOld(ResourceId id) {
        const Resource& resource = model_.resources[id];
        Candidate old{id};
        for (const auto& [key, yardstick] : yardsticks_[{resource.side, resource.type}])
            old.buckets.push_back(bucketOf(resource, key, yardstick.measure(resource, resource.before->fields)));
        olds_.push_back(std::move(old));
    }

    std::vector<Move> pair() {
        constexpr Preference inTurn[] = {{}, {true, false}, {true, true}, {false, true}, {}};
        for (const Preference preference : inTurn)
            pairWhereOneFits(preference);
        std::ranges::sort(moves_, {}, [](const Move& move) { return NodeId{move.from}; });
        return moves_;
    }

private:
    struct Candidate {
        /// `none` once it is paired.
        ResourceId id = none;
        /// Two fit if they share one.
        std::vector<std::uint64_t> buckets{};
        bool restsOnValues = false;
    };

    static std::uint64_t bucketOf(const Resource& resource, std::uint64_t yardstick, std::uint64_t measure) {
        return digestOfAll(resource.side, resource.type, yardstick, measure);
    }

    using Shelves = std::unordered_map<std::uint64_t, std::vector<Candidate*>>;

    Shelves shelve(std::vector<Candidate>& candidates, Preference preference) const {
        std::erase_if(candidates, [](const Candidate& candidate) { return candidate.id == none; });
        Shelves shelves;
        for (Candidate& candidate : candidates)
            for (const std::uint64_t bucket : candidate.buckets)
                shelves[digestOfAll(bucket, preference.of(model_.resources[candidate.id]))].push_back(&candidate);
        return shelves;
    }

    void pairWhereOneFits(Preference preference) {
        Shelves newsOn = shelve(news_, preference);
        Shelves oldsOn = shelve(olds_, preference);
        for (Candidate& old : olds_) {
            std::size_t fitting = 0;
            std::uint64_t shelf = 0;
            for (const std::uint64_t bucket : old.buckets) {
                const std::uint64_t key = digestOfAll(bucket, preference.of(model_.resources[old.id]));
                if (const std::vector<Candidate*>* news = lookUp(newsOn, key)) {
                    fitting += news->size();
                    shelf = key;
                }
            }
            if (fitting != 1 || oldsOn[shelf].size() != 1)
                continue;
            Candidate& partner = *newsOn[shelf][0];
            moves_.push_back({std::exchange(old.id, none), std::exchange(partner.id, none), partner.restsOnValues});
        }
    }

    const Rehearsal& rehearsal_;
    const Model& model_;
    /// By side and type.
    std::map<std::pair<std::string_view, std::string_view>, std::map<std::uint64_t, Yardstick>> yardsticks_;
    std::vector<Candidate> olds_;
    std::vector<Candidate> news_;
    std::vector<Move> moves_;
};

} // namespace

std::vector<Move> pairUp(const Rehearsal& rehearsal, const std::vector<ResourceId>& olds,
                         const std::vector<ResourceId>& news) {
    if (olds.empty() || news.empty())
        return {};
    Pairer pairer(rehearsal);
    for (const ResourceId id : news)
        pairer.addNew(id);
    for (const ResourceId id : olds)
        pairer.addOld(id);
    return pairer.pair();
}

} // namespace rehearse::mending
