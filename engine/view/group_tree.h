#pragma once

#include "engine/view/view.h"

#include <functional>
#include <unordered_map>

namespace rehearse {

using GroupId = Id<struct GroupKind>;

/// The groups of the shown nodes, one inside another, and which of them are open.
class GroupTree {
public:
    /// Gives the groups of a node, the outermost first.
    using GroupsAround = std::function<std::vector<Group>(NodeId)>;

    /// Without a `detail`, it opens as much as comes to a legible number of cards.
    /// It stops short once it is sure to have more than `mostCards`, and is then good only for its `cardCount`.
    GroupTree(const std::vector<bool>& isShown, const GroupsAround& groupsAround, const ViewOptions& options,
              const std::optional<Detail>& detail, std::size_t mostCards = Detail::unlimited);

    /// For a picture with few cards and too many edges. What was opened by hand stays open.
    void foldModules(const ViewOptions& options);

    /// The outermost folded group around a node, or `none`.
    GroupId foldOf(NodeId node) const { return outermostFolded(innermostOf_[node]); }
    const Group& group(GroupId id) const { return branches_[id].group; }
    /// The outermost first.
    std::vector<GroupId> groupsAround(NodeId node) const;
    std::size_t groupCount() const { return branches_.size(); }
    /// If no fold has to be cut into parts.
    std::size_t cardCount() const;

private:
    struct Branch {
        Group group{};
        GroupId parent = none;
        /// How many nodes and groups are directly in it.
        std::size_t children = 0;
        /// And how many nodes are in it in all.
        std::size_t nodes = 0;
        bool isOpen = false;

        bool isWorthFolding() const;
    };

    void add(NodeId node, std::vector<Group> groups);
    void countChildOf(GroupId parent);

    void openByCount(Folding folding);
    void openByDetail(const Detail& detail);
    void openByHand(const ViewOptions& options);
    void openWhileLegible();
    bool openIfRoom(const std::vector<GroupId>& folds);
    void setOpen(const std::vector<GroupId>& groups, bool isOpen);

    GroupId outermostFolded(GroupId innermost) const;
    std::vector<GroupId> visibleFolds() const;
    std::vector<GroupId> visibleFoldedModules() const;

    IdVector<GroupId, Branch> branches_;
    std::unordered_map<std::string, GroupId> byIdentity_;
    /// By node; `none` for one in no group.
    std::vector<GroupId> innermostOf_;
    /// How many nodes and groups are in no group.
    std::size_t topCount_ = 0;
    std::size_t nodeCount_ = 0;
};

} // namespace rehearse
