#include "engine/study/remedies/settling.h"

#include "engine/base/containers.h"
#include "engine/review/id_index.h"
#include "engine/study/remedies/values.h"

#include <unordered_set>

namespace rehearse::mending {
namespace {

/// "https://a.example/x" holds https, a.example and x.
std::vector<std::string_view> wordsInValue(std::string_view text) {
    constexpr std::string_view marks = " \t\r\n\"'/:,;=*@()[]{}";
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(marks); at != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(marks, at), text.size());
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(marks, end);
    }
    return words;
}

/// The values that the plan took for unknown, and that the moved objects have.
class RegainedValues {
public:
    void add(const Value& value) {
        forEachScalar(value, [&](const Value& scalar) {
            marks_.insert(likenessOf(scalar));
            const std::vector<std::string_view> words = wordsOf(scalar);
            if (!words.empty())
                marks_.insert(likenessOf(Value(std::string(words.back()))));
        });
    }

    bool areQuotedIn(const Value& value) const {
        bool isQuoted = false;
        forEachScalar(value, [&](const Value& scalar) {
            isQuoted = isQuoted || marks_.contains(likenessOf(scalar));
            for (const std::string_view word : wordsOf(scalar))
                isQuoted = isQuoted || marks_.contains(likenessOf(Value(std::string(word))));
        });
        return isQuoted;
    }

private:
    static std::vector<std::string_view> wordsOf(const Value& scalar) {
        if (!scalar.text() || scalar.isMasked())
            return {};
        return wordsInValue(*scalar.text());
    }

    std::unordered_set<std::uint64_t> marks_;
};

/// Goes through the graph from what is needed to what needs it.
class Settler {
public:
    Settler(const Loaded& loaded, const std::vector<Move>& moves)
        : model_(loaded.model), order_(loaded.graph.edges.order()), ids_(model_), shows_(order_.size()) {
        for (const Move& move : moves)
            moveTo_.emplace(move.to, move);
        for (const ResourceId id : model_.resources.ids())
            if (model_.given->changes[id].action == Action::None && model_.resources[id].before)
                unchangedIn_.emplace(model_.resources[id].block, id);
    }

    std::vector<Settled> settle() {
        for (const NodeId node : findComponents(order_).order) {
            Outputs read = Outputs::AsPlanned;
            for (const NodeId need : order_.next(node))
                read = std::max(read, shows_[need]);
            shows_[node] = model_.isResource(node) ? settleResource(ResourceId(node), read) : read;
        }
        return std::move(settled_);
    }

private:
    /// What its dependents find in a resource. Of several, the last counts.
    enum class Outputs { AsPlanned, Regained, StillUnknown };

    Outputs settleResource(ResourceId id, Outputs read) {
        const Change& change = model_.given->changes[id];
        if (const Move* move = lookUp(moveTo_, id); move && settleMove(*move, read))
            return Outputs::Regained;
        if (change.action == Action::Read && read == Outputs::Regained) {
            settled_.push_back({id, id, model_.resources[id].after->fields});
            return Outputs::Regained;
        }
        if (change.differs() && read == Outputs::Regained && settleEcho(id))
            return Outputs::Regained;
        if (change.makesNew() || change.action == Action::Read)
            return Outputs::StillUnknown;
        return Outputs::AsPlanned;
    }

    bool namesOnlyWhatStays(const Value& old) const {
        const std::vector<ResourceId> named = ids_.namedBy(old);
        const auto stays = [&](ResourceId id) { return !model_.given->changes[id].destroys(); };
        return !named.empty() && std::ranges::all_of(named, stays);
    }

    /// Whether the unknown parts of a field will turn out as they are in the old object.
    bool turnsOutAsBefore(const Resource& resource, const Field& field, const Value& old, Outputs read) const {
        if (!resource.configuredFields && read != Outputs::StillUnknown)
            return true;
        if (!mayBeConfigured(resource, field.name))
            return true;
        if (read == Outputs::StillUnknown)
            return false;
        if (!field.value.unknown()) // The provider computes parts of nested blocks.
            return true;
        return read == Outputs::Regained && !namesOnlyWhatStays(old);
    }

    static std::vector<FieldChange> differencesBetween(const Declaration& before, const Declaration& after) {
        std::vector<FieldChange> differences;
        for (const Field& field : after.fields)
            if (field.value.holdsUnknown() || looseLikenessOf(field.value) != looseLikenessOf(before.field(field.name)))
                differences.push_back({field.name, before.field(field.name), field.value});
        for (const Field& field : before.fields)
            if (after.field(field.name).isNull() && looseLikenessOf(field.value) != 0)
                differences.push_back({field.name, field.value, {}});
        return differences;
    }

    /// A provider may fill in a block that nobody wrote. An unchanged instance with the same shows that it is let be.
    bool isProvidersDefault(const Resource& resource, const Field& field, const Value& old) const {
        const ResourceId* unchanged = lookUp(unchangedIn_, resource.block);
        if (!unchanged || !isEmptyValue(field.value) || mayBeConfigured(resource, field.name))
            return false;
        return model_.resources[*unchanged].before->field(field.name) == old;
    }

    bool settleMove(const Move& move, Outputs read) {
        const Resource& resource = model_.resources[move.to];
        const Declaration& object = *model_.resources[move.from].before;
        Declaration after;
        Value::List regained;
        for (const Field& field : wantedFieldsOf(resource)) {
            const Value& old = object.field(field.name);
            const bool isRegained = field.value.holdsUnknown() && turnsOutAsBefore(resource, field, old, read);
            after.set(field.name, isProvidersDefault(resource, field, old) ? old : field.value);
            if (!isRegained)
                continue;
            after.set(field.name, filledIn(field.value, old));
            regained.push_back(old);
        }
        std::vector<FieldChange> differences = differencesBetween(object, after);
        if (move.restsOnValues && !differences.empty())
            return false;
        regained_.add(Value(std::move(regained)));
        settled_.push_back({move.to, move.from, std::move(after.fields), std::move(differences)});
        return true;
    }

    /// A field is an echo only if its old value shows that it read a moved object before, too.
    bool settleEcho(ResourceId id) {
        const Resource& resource = model_.resources[id];
        const Change& change = model_.given->changes[id];
        if (change.cause != Cause::None)
            return false;
        Settled settled{id, id};
        Declaration after = *resource.after;
        bool hasEcho = false;
        for (const FieldChange& field : change.fields) {
            const Value filled = filledIn(field.after, field.before);
            const bool fits = field.after.holdsUnknown() && looseLikenessOf(filled) == looseLikenessOf(field.before);
            const bool isEcho = fits && regained_.areQuotedIn(field.before);
            const bool isComputed =
                !field.forcesReplacement() && (!mayBeConfigured(resource, field.name) || !field.after.unknown());
            hasEcho = hasEcho || isEcho;
            if (isEcho || (fits && isComputed))
                after.set(field.name, field.before);
            else if (field.after.holdsUnknown() || looseLikenessOf(field.after) != looseLikenessOf(field.before))
                settled.differences.push_back(field);
        }
        if (!hasEcho || std::ranges::any_of(settled.differences, &FieldChange::forcesReplacement))
            return false;
        for (const FieldChange& field : change.fields)
            if (field.after.holdsUnknown())
                regained_.add(field.before);
        settled.after = std::move(after.fields);
        settled_.push_back(std::move(settled));
        return true;
    }

    const Model& model_;
    const Digraph& order_;
    IdIndex ids_;
    std::unordered_map<ResourceId, Move> moveTo_;
    /// By block, one of its instances.
    std::unordered_map<std::string_view, ResourceId> unchangedIn_;
    /// By node.
    std::vector<Outputs> shows_;
    RegainedValues regained_;
    std::vector<Settled> settled_;
};

} // namespace

std::vector<Settled> settleMoves(const Loaded& loaded, const std::vector<Move>& moves) {
    if (moves.empty())
        return {};
    return Settler(loaded, moves).settle();
}

} // namespace rehearse::mending
