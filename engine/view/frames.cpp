#include "engine/view/frames.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include <utility>

namespace rehearse {
namespace {

// Frames keep their cards together at the cost of room and of crossings, which a larger picture cannot spare.
constexpr std::size_t mostCardsInFrames = 300;

class FrameMaker {
public:
    FrameMaker(const Model& model, const GroupTree& tree, bool isOfTheChange, View& view)
        : model_(model), tree_(tree), isOfTheChange_(isOfTheChange), view_(view), cardCounts_(tree.groupCount()) {}

    void run() {
        for (const Card& card : view_.cards)
            for (const GroupId group : groupsAround(card))
                ++cardCounts_[group];
        for (Card& card : view_.cards)
            enclose(card);
        if (isOfTheChange_ && !view_.frames.empty())
            countUnchanged();
    }

private:
    /// Without the one that the card itself stands for.
    std::vector<GroupId> groupsAround(const Card& card) const {
        std::vector<GroupId> groups = tree_.groupsAround(card.nodes[0]);
        if (card.fold)
            groups.erase(std::ranges::find(groups, tree_.foldOf(card.nodes[0])), groups.end());
        std::erase_if(groups, [&](GroupId id) { return tree_.group(id).kind == Group::Kind::Alike; });
        return groups;
    }

    bool isModule(GroupId group) const { return tree_.group(group).kind == Group::Kind::Module; }

    bool getsFrame(const std::vector<GroupId>& groups, std::size_t index) const {
        const GroupId group = groups[index];
        const bool holdsOnlyTheNext = index + 1 < groups.size() && cardCounts_[groups[index + 1]] == cardCounts_[group];
        if (view_.cards.size() > mostCardsInFrames || (holdsOnlyTheNext && isModule(groups[index + 1])))
            return false;
        const bool isUnit = model_.traits.hasUnits && index == 0;
        return cardCounts_[group] > 1 || ((isOfTheChange_ || isUnit) && isModule(group));
    }

    void enclose(Card& card) {
        const std::vector<GroupId> groups = groupsAround(card);
        // What is left of a fold when it is cut, or is kept out of one, lies in no frame of that group.
        const auto firstFolded = std::ranges::find(groups, tree_.foldOf(card.nodes[0])) - groups.begin();
        std::string untold;
        for (std::size_t index = 0; index < groups.size(); ++index) {
            const Group& group = tree_.group(groups[index]);
            if (std::cmp_less(index, firstFolded) && getsFrame(groups, index)) {
                const auto [entry, isNew] = frameOf_.try_emplace(groups[index]);
                if (isNew)
                    entry->second = view_.frames.add({group, placeWithin(untold, group.title()), card.frame});
                card.frame = entry->second;
                untold.clear();
            } else if (isModule(groups[index])) {
                untold = placeWithin(untold, group.title());
            }
        }
        if (card.fold || model_.traits.addressesHoldModules)
            card.place = untold;
        if (!model_.traits.addressesHoldModules && card.frame != none && !card.isSummary())
            dropModuleFromCaption(card);
    }

    void dropModuleFromCaption(Card& card) const {
        const std::string ending = " in " + printable(model_.resources[view_.nodes[card.nodes[0]].resource].module);
        if (card.caption.ends_with(ending))
            card.caption.erase(card.caption.size() - ending.size());
    }

    std::vector<std::string> moduleKeysOf(NodeId node) const {
        std::vector<std::string> keys;
        for (Group& group : groupsOf(model_, model_.resources[view_.nodes[node].resource]))
            if (group.kind == Group::Kind::Module)
                keys.push_back(std::move(group.key));
        return keys;
    }

    /// Each counts for the innermost frame around it.
    void countUnchanged() {
        std::unordered_map<std::string, FrameId> frameOfModule;
        for (const Card& card : view_.cards)
            for (const NodeId node : card.nodes) {
                const std::vector<std::string> keys = moduleKeysOf(node);
                const std::vector<GroupId> groups = tree_.groupsAround(node);
                for (std::size_t i = 0; i < keys.size(); ++i)
                    if (const FrameId* frame = lookUp(frameOf_, groups[i]))
                        frameOfModule.emplace(keys[i], *frame);
            }
        for (NodeId node = 0; node < view_.nodes.size(); ++node) {
            if (view_.nodes[node].card != none)
                continue;
            FrameId innermost = none;
            for (const std::string& key : moduleKeysOf(node))
                if (const FrameId* frame = lookUp(frameOfModule, key))
                    innermost = *frame;
            if (innermost != none)
                ++view_.frames[innermost].unchanged;
        }
    }

    const Model& model_;
    const GroupTree& tree_;
    bool isOfTheChange_;
    View& view_;
    IdVector<GroupId, std::size_t> cardCounts_;
    std::unordered_map<GroupId, FrameId> frameOf_;
};

} // namespace

void assignFrames(const Model& model, const GroupTree& tree, bool isOfTheChange, View& view) {
    FrameMaker(model, tree, isOfTheChange, view).run();
}

View withoutFrames(View view) {
    for (Card& card : view.cards)
        for (; card.frame != none; card.frame = view.frames[card.frame].parent)
            if (view.frames[card.frame].group.kind == Group::Kind::Module)
                card.place = placeWithin(view.frames[card.frame].title, card.place);
    view.frames.clear();
    return view;
}

std::string describeUnchanged(const Frame& frame) {
    return frame.unchanged == 0 ? "" : groupedDigits(frame.unchanged) + " unchanged";
}

} // namespace rehearse
