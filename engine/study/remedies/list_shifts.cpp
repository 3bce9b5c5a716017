#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/study/remedies/proposals.h"
#include "engine/study/remedies/settling.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace rehearse::mending {
namespace {

/// Nothing unless it is an instance of a `count`.
std::optional<std::size_t> indexOfInstance(const Resource& resource) {
    const std::size_t opening = resource.name.find('[');
    if (opening == std::string::npos)
        return std::nullopt;
    const std::string_view key =
        std::string_view(resource.name).substr(opening + 1, resource.name.size() - opening - 2);
    if (!isDigits(key))
        return std::nullopt;
    return static_cast<std::size_t>(parseNumber(key).value_or(0));
}

std::string withKey(const Resource& resource, const std::string& key) {
    return fmt::format("{}[{}]", resource.address.substr(0, resource.address.rfind('[')), quote(key));
}

/// Those that the tool spells in an address as JSON would.
bool isPlainKey(const Value& item) {
    return item.text() && !item.isMasked() && !contains(*item.text(), "{") && printable(*item.text()) == *item.text();
}

Value literalListOf(const syntax::Expression* written) {
    Value::List items;
    if (!written || written->kind != syntax::Expression::Kind::List)
        return {};
    for (const syntax::Expression& item : written->parts)
        items.push_back(item.kind == syntax::Expression::Kind::String ? Value(item.text) : Value());
    return Value(std::move(items));
}

/// The instances of one block of source, of which some have taken the place of others.
class ShiftedList {
public:
    ShiftedList(const Situation& now, std::vector<ResourceId> instances)
        : now_(now), instances_(std::move(instances)), first_(now.model.resources[instances_[0]]) {}

    std::optional<Proposal> propose() {
        findMoves();
        if (moves_.empty())
            return std::nullopt;
        Proposal proposal{{.kind = RemedyKind::Moved,
                           .address = first_.block,
                           .to = first_.block,
                           .title = "Repeat by key, not by index",
                           .patch = makePatch()},
                          addressesOf(now_.model, instances_)};
        Remedy& remedy = proposal.remedy;
        remedy.summary = fmt::format("The list behind {} has shifted. Turn its count into for_each{}, and move each "
                                     "index that lives on to its key.",
                                     first_.block, remedy.patch ? "" : now_.describePlaceOf(instances_[0]));
        if (!remedy.patch)
            remedy.costs.emplace_back("Whatever names an instance by its index must name it by its key.");
        for (const Move& move : moves_)
            remedy.amendments.moves.push_back({now_.model.nameOf(move.from), now_.model.nameOf(move.to)});
        for (const ResourceId id : instances_)
            if (now_.model.resources[id].after)
                remedy.amendments.newKeys.push_back({now_.model.nameOf(id), keyedAddressOf(id)});
        return proposal;
    }

private:
    void findMoves() {
        struct Sides {
            std::vector<ResourceId> olds{};
            std::vector<ResourceId> news{};
        };
        std::map<std::string_view, Sides> byModule;
        for (const ResourceId id : instances_) {
            const Resource& resource = now_.model.resources[id];
            const Change& change = now_.rehearsal.changeOf(id);
            if (!indexOfInstance(resource) || !change.movedFrom.empty())
                return;
            if (change.action != Action::None && resource.before)
                byModule[resource.module].olds.push_back(id);
            if (change.action != Action::None && resource.after)
                byModule[resource.module].news.push_back(id);
        }
        for (const auto& [module, sides] : byModule)
            append(moves_, pairUp(now_.rehearsal, sides.olds, sides.news));
        std::erase_if(moves_, [](const Move& move) { return move.from == move.to; });

        std::set<ResourceId> confirmed;
        for (const Settled& settled : settleMoves(now_.loaded, moves_))
            if (settled.object != settled.resource)
                confirmed.insert(settled.resource);
        std::erase_if(moves_, [&](const Move& move) { return !confirmed.contains(move.to); });
    }

    Value valueOfList(const syntax::Expression& list) const {
        const std::vector<std::string_view> names = syntax::leadingNames(list);
        if (list.kind != syntax::Expression::Kind::Path || names.size() != 2 || list.parts.size() != 1)
            return {};
        if (names[0] == "local")
            return literalListOf(now_.source.findLocal(list.range.file, names[1]));
        const auto isInRoot = [&](ResourceId id) { return now_.model.resources[id].module == first_.side; };
        if (names[0] == "var" && std::ranges::all_of(instances_, isInRoot))
            return valueAt(now_.model.rootOf(first_.side).variables, {std::string(names[1])});
        return {};
    }

    /// Empty unless the list is known to hold distinct strings, one for each instance.
    std::vector<std::string> findKeys(const syntax::Expression* list) const {
        const Value items = list ? valueOfList(*list) : Value();
        if (!items.list() || !std::ranges::all_of(*items.list(), isPlainKey))
            return {};
        std::vector<std::string> keys;
        for (const Value& item : *items.list())
            keys.push_back(*item.text());
        const auto fitsIt = [&](ResourceId id) {
            const Resource& resource = now_.model.resources[id];
            return resource.after.has_value() == (*indexOfInstance(resource) < keys.size());
        };
        if (std::set(keys.begin(), keys.end()).size() < keys.size() || !std::ranges::all_of(instances_, fitsIt))
            return {};
        return keys;
    }

    std::string keyedAddressOf(ResourceId id) const {
        const Resource& resource = now_.model.resources[id];
        const std::size_t index = *indexOfInstance(resource);
        return withKey(resource, keys_.empty() ? fmt::format("item {}", index) : keys_[index]);
    }

    std::optional<Patch> makePatch() {
        std::optional<BlockEditor> editor = now_.editorFor(instances_);
        if (!editor)
            return std::nullopt;
        const syntax::Block& block = *now_.source.editableBlockOf(now_.loaded, instances_[0]);
        if (block.body.find("for_each")) // It has been edited since the plan was made.
            return Patch();
        if (now_.source.isReferredTo(block))
            return std::nullopt;
        keys_ = findKeys(editor->countedList());
        if (keys_.empty() || !editor->repeatByKey())
            return std::nullopt;

        std::map<ResourceId, ResourceId> successorOf;
        std::set<ResourceId> taken;
        for (const Move& move : moves_) {
            successorOf[move.from] = move.to;
            taken.insert(move.to);
        }
        Patch patch = editor->patch();
        for (const ResourceId id : instances_) {
            const Resource& resource = now_.model.resources[id];
            if (resource.before && resource.after && !taken.contains(id))
                successorOf.try_emplace(id, id);
            if (const ResourceId* successor = lookUp(successorOf, id))
                patch.rootBlocks.push_back(movedBlock(resource, resource.address, keyedAddressOf(*successor)));
        }
        return patch;
    }

    const Situation& now_;
    std::vector<ResourceId> instances_;
    const Resource& first_;
    std::vector<Move> moves_;
    /// By index. Empty if they are not known.
    std::vector<std::string> keys_;
};

} // namespace

Proposals proposeListShifts(const Situation& now) {
    if (!now.model.traits.hasProviderValues)
        return {};
    WrittenBlocks blocks(now.model);
    Proposals proposals;
    for (const ResourceId id : now.model.resources.ids()) {
        if (!now.rehearsal.changeOf(id).differs() || !indexOfInstance(now.model.resources[id]))
            continue;
        std::vector<ResourceId> instances = blocks.takeInstancesLike(id);
        if (instances.size() < 2)
            continue;
        if (std::optional<Proposal> proposal = ShiftedList(now, std::move(instances)).propose())
            proposals.push_back(std::move(*proposal));
    }
    return proposals;
}

} // namespace rehearse::mending
