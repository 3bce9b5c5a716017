#include "engine/view/cards.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/view/edge_direction.h"

#include "engine/view/short_names.h"
#include "engine/view/units.h"
#include <fmt/format.h>
#include <map>
#include <unordered_map>

namespace rehearse {
namespace {

/// An edge, as seen from one of its ends.
struct OwnEdge {
    NodeId other = 0;
    Towards towards = Towards::Needs;
    EdgeKinds kinds{};
    auto operator<=>(const OwnEdge&) const = default;
};

/// Nodes that agree in all of this are rows of one card.
struct CardLikeness {
    std::string_view block{};
    std::string_view module{};
    std::string caption{};
    std::string_view reason{};
    std::size_t column = 0;
    std::vector<OwnEdge> edges{};
    auto operator<=>(const CardLikeness&) const = default;
};

/// By node: its edges in both directions, sorted.
std::vector<std::vector<OwnEdge>> listOwnEdges(const EdgeIndex& drawn, const View& view) {
    std::vector<std::vector<OwnEdge>> edgesOf(drawn.order().size());
    const auto add = [&](NodeId from, NodeId to, EdgeKinds kinds) {
        edgesOf[from].push_back({to, Towards::Needs, kinds});
        edgesOf[to].push_back({from, Towards::Dependents, kinds});
    };
    for (NodeId node = 0; node < drawn.order().size(); ++node)
        for (const Neighbour need : drawn.entriesOf(node))
            add(node, need.node, need.kinds);
    for (const KindedArc& edge : view.unstated)
        add(edge.from, edge.to, edge.kinds);

    for (std::vector<OwnEdge>& edges : edgesOf)
        std::ranges::sort(edges);
    return edgesOf;
}

std::string typeCaptionOf(const Resource& resource) {
    if (resource.isData)
        return "data." + printable(resource.type);
    return printable(resource.type);
}

std::string operationCaptionOf(Verb verb, const Resource& resource) {
    if (verb == Verb::Add)
        return "add to the pool";
    if (verb == Verb::Remove)
        return "remove from the pool";
    return fmt::format("{} {}", nameOf(verb), typeCaptionOf(resource));
}

std::string captionOf(const Rehearsal& rehearsal, const ViewNode& node) {
    const Resource& resource = rehearsal.model().resources[node.resource];
    std::string caption;
    if (node.operation == none)
        caption = typeCaptionOf(resource);
    else
        caption = operationCaptionOf(rehearsal.operations.list[node.operation].verb, resource);

    if (resource.synthetic && node.operation == none)
        caption += ", injected";
    // Before a title that is a path, a class would read as part of it.
    if (!rehearsal.model().traits.addressesHoldModules && !resource.module.empty())
        caption += " in " + printable(resource.module);
    return caption;
}

/// "40 × machine", or "40 resources" where they are not all of one kind.
std::string describeContents(const Rehearsal& rehearsal, const View& view, const FoldedNodes& folded) {
    const std::size_t count = folded.nodes.size();
    if (folded.fold.group.kind != Group::Kind::Instances || view.showsOperations)
        return view.describeCount(count);
    const ViewNode& first = view.nodes[folded.nodes[0]];
    return fmt::format("{} × {}", groupedDigits(count), captionOf(rehearsal, first));
}

Card makeFoldCard(const Rehearsal& rehearsal, const View& view, FoldedNodes folded, std::size_t column) {
    const Fold& fold = folded.fold;
    Card card{.place = fold.group.place, .column = column, .fold = fold};
    card.caption = describeContents(rehearsal, view, folded);
    if (card.isStack()) {
        card.caption = captionOf(rehearsal, view.nodes[folded.nodes[0]]);
        card.reason = view.nodes[folded.nodes[0]].reason;
    } else if (fold.parts > 1) {
        card.caption += fmt::format(" · part {} of {}", fold.part, fold.parts);
    }
    if (fold.group.kind == Group::Kind::Instances || card.isStack()) {
        const ResourceId first = view.nodes[folded.nodes[0]].resource;
        card.family = familyOf(rehearsal.model().resources[first].type);
    }
    card.nodes = std::move(folded.nodes);
    return card;
}

/// It has no rows yet.
Card makePlainCard(const Model& model, const Resource& resource, const CardLikeness& likeness) {
    Card card{.caption = likeness.caption, .family = familyOf(resource.type), .column = likeness.column};
    card.reason = likeness.reason;
    if (model.traits.addressesHoldModules)
        card.place = placeOf(resource);
    return card;
}

class CardMaker {
public:
    CardMaker(const Rehearsal& rehearsal, const EdgeIndex& drawn, View& view)
        : rehearsal_(rehearsal), view_(view), edgesOf_(listOwnEdges(drawn, view)) {}

    void addFold(FoldedNodes folded, std::size_t column) {
        const CardId card = view_.cards.add(makeFoldCard(rehearsal_, view_, std::move(folded), column));
        for (const NodeId member : view_.cards[card].nodes)
            view_.nodes[member].card = card;
    }

    /// Puts a node on the card of its like, or on a new one.
    void addRow(NodeId id, std::size_t column) {
        const Model& model = rehearsal_.model();
        ViewNode& node = view_.nodes[id];
        const Resource& resource = model.resources[node.resource];
        CardLikeness likeness{.block = resource.block,
                              .module = resource.module,
                              .caption = captionOf(rehearsal_, node),
                              .reason = node.reason,
                              .column = column,
                              .edges = std::move(edgesOf_[id])};

        const auto [entry, isNew] = cardOfLike_.try_emplace(std::move(likeness));
        if (isNew)
            entry->second = view_.cards.add(makePlainCard(model, resource, entry->first));
        node.card = entry->second;
        view_.cards[node.card].nodes.push_back(id);
        if (node.operation == none && rolls(rehearsal_, node.resource))
            view_.cards[node.card].showsUnits = true;
    }

private:
    const Rehearsal& rehearsal_;
    View& view_;
    std::vector<std::vector<OwnEdge>> edgesOf_;
    std::map<CardLikeness, CardId> cardOfLike_;
};

} // namespace

void assignCards(const Rehearsal& rehearsal, const EdgeIndex& drawn, const NodeColumns& columns,
                 std::vector<FoldedNodes> folds, View& view) {
    std::unordered_map<NodeId, std::size_t> foldStartingAt;
    std::size_t foldedCount = 0;
    for (std::size_t i = 0; i < folds.size(); ++i) {
        foldStartingAt[folds[i].nodes[0]] = i;
        foldedCount += folds[i].nodes.size();
    }

    view.cards.reserve(view.shownCount - foldedCount + folds.size());
    CardMaker maker(rehearsal, drawn, view);
    for (NodeId id = 0; id < view.nodes.size(); ++id) {
        if (!columns[id] || view.nodes[id].card != none)
            continue;
        if (const std::size_t* fold = lookUp(foldStartingAt, id))
            maker.addFold(std::move(folds[*fold]), *columns[id]);
        else
            maker.addRow(id, *columns[id]);
    }
}

const Change* leadingChangeOf(const Rehearsal& rehearsal, const View& view, const Card& card) {
    if (view.showsOperations || !rehearsal.isPlanned())
        return nullptr;
    const auto changeOf = [&](NodeId node) -> const Change& { return rehearsal.changeOf(view.nodes[node].resource); };
    const auto gravityOf = [&](NodeId node) {
        const Change& change = changeOf(node);
        return std::tuple(change.destroys(), change.differs(), change.makesNew(), change.isPartOfTheChange());
    };
    const Change& gravest = changeOf(std::ranges::max(card.nodes, {}, gravityOf));
    const bool isMadeUp = !rehearsal.model().traits.holdsAChange && !gravest.destroys() && !gravest.differs();
    return isMadeUp ? nullptr : &gravest;
}

void dropCommonProvider(const Model& model, View& view) {
    const std::string provider = commonProviderOf(model);
    for (Card& card : view.cards) {
        const std::string& type = model.resources[view.nodes[card.nodes[0]].resource].type;
        const std::size_t start = card.caption.find(type);
        if (type.starts_with(provider) && start != std::string::npos)
            card.caption.erase(start, provider.size());
    }
}

std::string describeActions(const Fold& fold) {
    std::vector<std::string> parts;
    parts.reserve(fold.actions.size());
    for (const auto& [actionAndGlyph, count] : fold.actions)
        parts.push_back(fmt::format("{}{}", actionAndGlyph.second, count));
    return join(parts, " ");
}

std::string describeRounds(const Fold& fold) {
    if (fold.firstRound < 0)
        return {};
    if (fold.firstRound == fold.lastRound)
        return fmt::format("round {}", fold.firstRound);
    return fmt::format("rounds {}–{}", fold.firstRound, fold.lastRound);
}

} // namespace rehearse
