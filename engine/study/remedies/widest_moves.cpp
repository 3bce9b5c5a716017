#include "engine/study/remedies/widest_moves.h"

#include "engine/base/containers.h"

#include <map>

namespace rehearse::mending {
namespace {

/// Where the key that opens at that place ends.
std::size_t endOfKey(std::string_view address, std::size_t at) {
    if (address[at + 1] != '"')
        return address.find(']', at) + 1;
    for (at += 2; at < address.size() && address[at] != '"'; ++at)
        if (address[at] == '\\')
            ++at;
    return std::min(at + 2, address.size());
}

/// The lengths of the starts of its address that a `moved` block can name, the shortest first.
std::vector<std::size_t> cutsOf(const Resource& resource) {
    constexpr std::string_view call = "module.";
    const std::string_view address = resource.address;
    std::vector<std::size_t> cuts;
    std::size_t at = resource.side.empty() ? 0 : resource.side.size() + 1;
    while (at < resource.module.size()) {
        at = address.find_first_of(".[", at + call.size());
        cuts.push_back(at);
        if (address[at] == '[') {
            at = endOfKey(address, at);
            cuts.push_back(at);
        }
        ++at;
    }
    if (const std::size_t key = address.find('[', at); key != std::string_view::npos)
        cuts.push_back(key);
    cuts.push_back(address.size());
    return cuts;
}

/// The two ends of a block that might be written.
struct Ends {
    std::string_view from{};
    std::string_view to{};

    /// With no key at either end, it takes all instances along, each under its key.
    bool isOfAllInstances() const { return !from.ends_with(']') && !to.ends_with(']'); }
    auto operator<=>(const Ends&) const = default;
};

/// How many resources lie at or under each start of an address.
class Census {
public:
    void add(const Resource& resource) {
        for (const std::size_t cut : cutsOf(resource)) {
            Count& count = counts_[std::string_view(resource.address).substr(0, cut)];
            ++count.withKeyed;
            if (cut == resource.address.size() || resource.address[cut] != '[')
                ++count.plain;
        }
    }

    std::size_t under(std::string_view start, bool withKeyed) const {
        const Count* count = lookUp(counts_, start);
        if (!count)
            return 0;
        return withKeyed ? count->withKeyed : count->plain;
    }

private:
    struct Count {
        std::size_t plain = 0;
        std::size_t withKeyed = 0;
    };

    std::unordered_map<std::string_view, Count> counts_;
};

class Widener {
public:
    Widener(const Model& model, const std::vector<Move>& moves) : model_(model) {
        std::ranges::for_each(model.resources, [&](const Resource& resource) { count(resource); });
        std::ranges::for_each(model.unlisted, [&](const Resource& resource) { count(resource); });
        for (const Move& move : moves)
            for (const Ends& ends : waysToSay(move))
                ++votes_[ends];
    }

    std::optional<Ends> widestFor(const Move& move) const {
        for (const Ends& ends : waysToSay(move))
            if (saysNoMore(ends) && !isStillDeclared(ends, move))
                return ends;
        return std::nullopt;
    }

private:
    void count(const Resource& resource) {
        if (resource.before && !resource.isData)
            existing_.add(resource);
        if (resource.after && !resource.isData)
            wanted_.add(resource);
    }

    /// The widest first.
    std::vector<Ends> waysToSay(const Move& move) const {
        const Resource& old = model_.resources[move.from];
        const Resource& fresh = model_.resources[move.to];
        const std::vector<std::size_t> freshCuts = cutsOf(fresh);
        std::vector<Ends> ways;
        for (const std::size_t cut : cutsOf(old)) {
            const std::string_view rest = std::string_view(old.address).substr(cut);
            const std::size_t freshCut = fresh.address.size() - rest.size();
            if (fresh.address.ends_with(rest) && has(freshCuts, freshCut))
                ways.push_back({std::string_view(old.address).substr(0, cut),
                                std::string_view(fresh.address).substr(0, freshCut)});
        }
        return ways;
    }

    bool saysNoMore(const Ends& ends) const {
        const bool withKeyed = ends.isOfAllInstances();
        const bool takesOnlyThose = existing_.under(ends.from, withKeyed) == votes_.at(ends);
        return takesOnlyThose && existing_.under(ends.to, withKeyed) == 0 && wanted_.under(ends.from, withKeyed) == 0;
    }

    /// The tool refuses to move all instances of something that the configuration still has.
    bool isStillDeclared(const Ends& ends, const Move& move) const {
        if (!ends.isOfAllInstances())
            return false;
        const Resource& old = model_.resources[move.from];
        if (ends.from.size() > old.module.size())
            return old.configuredFields && model_.given->changes[move.from].cause != Cause::ModuleGone;
        std::string path(ends.from);
        const std::vector<std::size_t> cuts = cutsOf(old);
        for (std::size_t index = cuts.size() - 1; index > 0; --index)
            if (cuts[index] < ends.from.size() && old.address[cuts[index] - 1] == ']')
                path.erase(cuts[index - 1], cuts[index] - cuts[index - 1]);
        return has(model_.rootOf(old.side).modulePaths, withoutSide(old, path));
    }

    const Model& model_;
    Census existing_;
    Census wanted_;
    std::map<Ends, std::size_t> votes_;
};

} // namespace

std::vector<WideMove> widen(const Model& model, const std::vector<Move>& moves) {
    if (moves.empty())
        return {};
    const Widener widener(model, moves);
    std::vector<WideMove> wide;
    std::map<Ends, std::size_t> indexOf;
    for (const Move& move : moves) {
        const std::optional<Ends> ends = widener.widestFor(move);
        if (!ends)
            continue;
        const auto [entry, isNew] = indexOf.try_emplace(*ends, wide.size());
        if (isNew)
            wide.push_back({std::string(ends->from), std::string(ends->to)});
        wide[entry->second].moves.push_back(move);
    }
    return wide;
}

} // namespace rehearse::mending
