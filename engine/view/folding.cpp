#include "engine/view/folding.h"

#include "engine/base/containers.h"
#include "engine/view/fold_parts.h"
#include "engine/view/progress.h"

namespace rehearse {
namespace {

// About as many cards as a window shows legibly.
constexpr std::size_t mostAtFirstSight = 64;
// So few cards say too little, so a larger picture is the better first one.
constexpr std::size_t tooFew = 8;
// A card with this many rows is no larger than their fold.
constexpr std::size_t fewestInstances = 3;

/// The groups of the shown nodes, and which of them are open.
class Tree {
public:
    Tree(const Rehearsal& rehearsal, const View& view, const std::vector<bool>& isShown)
        : innermost_(view.nodes.size(), noNode) {
        for (NodeId node = 0; node < view.nodes.size(); ++node)
            if (isShown[node])
                add(node, groupsOf(rehearsal.model(), rehearsal.model().resources[view.nodes[node].resource]));
    }

    void open(const ViewOptions& options) {
        const bool isSmall = options.folding == Folding::Auto && nodeCount_ <= mostShownWhole;
        for (Branch& branch : branches_)
            branch.isOpen = options.folding == Folding::None || isSmall || branch.children == 1 ||
                            (branch.group.kind == Group::Kind::Instances && branch.children < fewestInstances);
        // Instances are much alike, so one card for all of them says most, unless the picture would be bare.
        const auto isModule = [](const Branch& branch) { return branch.group.kind == Group::Kind::Module; };
        while (options.folding == Folding::Auto &&
               (openIfRoom(isModule) || (cardCount() < tooFew && openIfRoom([](const Branch&) { return true; })))) {
        }
        for (const auto& [key, isOpen] : options.isOpen)
            if (const NodeId* id = lookUp(byKey_, key))
                branches_[*id].isOpen = isOpen;
    }

    /// The outermost folded group around a node, or `noNode`.
    NodeId foldOf(NodeId node) const { return outermostFolded(innermost_[node]); }
    const Group& group(NodeId id) const { return branches_[id].group; }

private:
    struct Branch {
        Group group{};
        NodeId parent = noNode;
        /// The nodes and groups directly in it.
        std::size_t children = 0;

        bool isOpen = false;
    };

    void add(NodeId node, std::vector<Group> groups) {
        NodeId parent = noNode;
        const auto countChild = [&] { ++(parent == noNode ? topCount_ : branches_[parent].children); };
        for (Group& group : groups) {
            const auto [entry, isNew] = byKey_.try_emplace(group.key, countOf(branches_));
            if (isNew) {
                countChild();
                branches_.push_back({std::move(group), parent});
            }
            parent = entry->second;
        }
        countChild();
        innermost_[node] = parent;
        ++nodeCount_;
    }

    NodeId outermostFolded(NodeId id) const {
        NodeId found = noNode;
        for (; id != noNode; id = branches_[id].parent)
            found = branches_[id].isOpen ? found : id;
        return found;
    }

    std::size_t cardCount() const {
        std::size_t count = topCount_;
        for (NodeId id = 0; id < branches_.size(); ++id)
            count += outermostFolded(id) == noNode ? branches_[id].children - 1 : 0;
        return count;
    }

    /// Opens all such folds or none, since one open among its like would seem to be special.
    template <class Test>
    bool openIfRoom(const Test& wanted) {
        const std::size_t room = cardCount() < tooFew ? mostShownWhole : mostAtFirstSight;
        std::vector<NodeId> chosen;
        for (NodeId id = 0; id < branches_.size(); ++id)
            if (outermostFolded(id) == id && wanted(branches_[id]))
                chosen.push_back(id);
        for (const NodeId id : chosen)
            branches_[id].isOpen = true;
        const bool fits = cardCount() <= room;
        for (const NodeId id : chosen)
            branches_[id].isOpen = fits;
        return fits && !chosen.empty();
    }

    std::vector<Branch> branches_;
    std::unordered_map<std::string, NodeId> byKey_;
    std::vector<NodeId> innermost_;
    std::size_t topCount_ = 0;
    std::size_t nodeCount_ = 0;
};

void countIn(const Rehearsal& rehearsal, const ViewNode& node, Fold& fold) {
    const Change& change = rehearsal.changeOf(node.resource);
    if (change.action != Action::None && node.operation == noNode)
        ++fold.actions[{change.action, change.glyph()}];
    fold.losesData = fold.losesData || !change.dataLoss.empty();
    for (const OperationId own : operationsOf(rehearsal, node))
        if (own < rehearsal.trace.runs.size() && rehearsal.trace.runs[own].ran()) {
            const int round = rehearsal.trace.runs[own].round;
            fold.firstRound = fold.firstRound < 0 ? round : std::min(fold.firstRound, round);
            fold.lastRound = std::max(fold.lastRound, round);
        }
}

} // namespace

Fold summaryOf(const Rehearsal& rehearsal, const std::vector<ViewNode>& nodes) {
    Fold fold;
    for (const ViewNode& node : nodes)
        countIn(rehearsal, node, fold);
    return fold;
}

std::vector<FoldedNodes> findFolds(const Rehearsal& rehearsal, const View& view, const std::vector<bool>& isShown,
                                   const std::vector<NodeId>& pinned, const ViewOptions& options) {
    if (options.folding == Folding::None && options.isOpen.empty())
        return {};
    Tree tree(rehearsal, view, isShown);
    tree.open(options);
    std::vector<NodeId> groupOf(view.nodes.size());
    for (NodeId node = 0; node < view.nodes.size(); ++node)
        groupOf[node] = tree.foldOf(node);
    for (const NodeId node : pinned)
        groupOf[node] = noNode;

    std::vector<FoldedNodes> folds;
    std::vector<NodeId> groups;
    std::unordered_map<NodeId, std::size_t> partCounts;
    for (std::vector<NodeId>& part : cutIntoParts(view.shownEdges().order(), groupOf)) {
        groups.push_back(groupOf[part[0]]);
        folds.push_back({{tree.group(groups.back()), ++partCounts[groups.back()]}, std::move(part)});
        for (const NodeId node : folds.back().nodes)
            countIn(rehearsal, view.nodes[node], folds.back().fold);
    }
    for (std::size_t i = 0; i < folds.size(); ++i)
        folds[i].fold.parts = partCounts[groups[i]];
    return folds;
}

void unfoldDownTo(const Model& model, NodeId resource, ViewOptions& options) {
    for (const Group& group : groupsOf(model, model.resources[resource]))
        options.isOpen[group.key] = true;
}

} // namespace rehearse
