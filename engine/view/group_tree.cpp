#include "engine/view/group_tree.h"

#include "engine/base/containers.h"

namespace rehearse {
namespace {

// About as many cards as a window shows legibly.
constexpr std::size_t mostAtFirstSight = 64;
// Fewer cards say too little, so a larger picture is the better first one.
constexpr std::size_t fewestAtFirstSight = 8;
// A card with fewer rows is no larger than their fold.
constexpr std::size_t fewestInstancesToFold = 3;

} // namespace

bool GroupTree::Branch::isWorthFolding() const {
    if (group.kind == Group::Kind::Instances)
        return children >= fewestInstancesToFold;
    return children > 1;
}

GroupTree::GroupTree(const std::vector<bool>& isShown, const GroupsAround& groupsAround, const ViewOptions& options,
                     const std::optional<Detail>& detail, std::size_t mostCards)
    : innermostOf_(isShown.size(), none) {
    const auto open = [&] {
        if (detail)
            openByDetail(*detail);
        else
            openByCount(options.folding);
        openByHand(options);
    };
    // By detail, further nodes never make for fewer cards.
    std::size_t nextLook = 1024;
    for (NodeId node = 0; node < isShown.size(); ++node) {
        if (isShown[node])
            add(node, groupsAround(node));
        if (!detail || nodeCount_ < nextLook)
            continue;
        nextLook *= 4;
        open();
        if (cardCount() > mostCards)
            return;
    }
    open();
}

std::vector<GroupId> GroupTree::groupsAround(NodeId node) const {
    std::vector<GroupId> groups;
    for (GroupId id = innermostOf_[node]; id != none; id = branches_[id].parent)
        groups.push_back(id);
    std::ranges::reverse(groups);
    return groups;
}

void GroupTree::add(NodeId node, std::vector<Group> groups) {
    GroupId parent = none;
    for (Group& group : groups) {
        const auto [entry, isNew] = byIdentity_.try_emplace(group.identity.empty() ? group.key : group.identity);
        if (isNew) {
            countChildOf(parent);
            entry->second = branches_.add({std::move(group), parent});
        }
        parent = entry->second;
        ++branches_[parent].nodes;
    }
    countChildOf(parent);
    innermostOf_[node] = parent;
    ++nodeCount_;
}

void GroupTree::countChildOf(GroupId parent) {
    if (parent == none)
        ++topCount_;
    else
        ++branches_[parent].children;
}

void GroupTree::openByCount(Folding folding) {
    const bool isAuto = folding == Folding::Auto;
    const bool isSmall = nodeCount_ <= mostShownWhole;
    const bool opensAll = folding == Folding::None || (isAuto && isSmall);
    for (Branch& branch : branches_)
        branch.isOpen = opensAll || !branch.isWorthFolding();
    if (isAuto)
        openWhileLegible();
}

void GroupTree::foldModules(const ViewOptions& options) {
    for (Branch& branch : branches_)
        if (branch.group.kind == Group::Kind::Module && branch.isWorthFolding())
            branch.isOpen = false;
    openByHand(options);
}

void GroupTree::openByDetail(const Detail& detail) {
    IdVector<GroupId, std::size_t> depthOf;
    for (Branch& branch : branches_) {
        depthOf.push_back(branch.parent == none ? 0 : depthOf[branch.parent] + 1);
        if (branch.group.kind == Group::Kind::Module)
            branch.isOpen = depthOf.back() < detail.openModules || branch.nodes == 1;
        else
            branch.isOpen = !branch.isWorthFolding();
    }
}

/// A stack is not opened: its nodes are told apart before they get here.
void GroupTree::openByHand(const ViewOptions& options) {
    for (Branch& branch : branches_)
        if (const bool* isOpen = lookUp(options.isOpen, branch.group.key))
            if (branch.group.kind != Group::Kind::Alike)
                branch.isOpen = *isOpen;
}

void GroupTree::openWhileLegible() {
    bool hasOpened = true;
    while (hasOpened) {
        hasOpened = openIfRoom(visibleFoldedModules());
        // Instances are much alike, so one card for all of them says most, unless the picture would be bare.
        if (!hasOpened && cardCount() < fewestAtFirstSight)
            hasOpened = openIfRoom(visibleFolds());
    }
}

/// Opens all of them or none, since one open among its like would seem to be special.
bool GroupTree::openIfRoom(const std::vector<GroupId>& folds) {
    if (folds.empty())
        return false;
    const bool isBare = cardCount() < fewestAtFirstSight;
    const std::size_t room = isBare ? mostShownWhole : mostAtFirstSight;
    setOpen(folds, true);
    if (cardCount() <= room)
        return true;
    setOpen(folds, false);
    return false;
}

void GroupTree::setOpen(const std::vector<GroupId>& groups, bool isOpen) {
    for (const GroupId id : groups)
        branches_[id].isOpen = isOpen;
}

GroupId GroupTree::outermostFolded(GroupId innermost) const {
    GroupId found = none;
    for (GroupId id = innermost; id != none; id = branches_[id].parent)
        if (!branches_[id].isOpen)
            found = id;
    return found;
}

/// The folded groups that lie in no other fold.
std::vector<GroupId> GroupTree::visibleFolds() const {
    std::vector<GroupId> folds;
    for (const GroupId id : branches_.ids())
        if (outermostFolded(id) == id)
            folds.push_back(id);
    return folds;
}

std::vector<GroupId> GroupTree::visibleFoldedModules() const {
    std::vector<GroupId> folds = visibleFolds();
    std::erase_if(folds, [&](GroupId id) { return group(id).kind != Group::Kind::Module; });
    return folds;
}

std::size_t GroupTree::cardCount() const {
    std::size_t count = topCount_;
    // The children of an open group take the place of its one card.
    for (const GroupId id : branches_.ids())
        if (outermostFolded(id) == none)
            count += branches_[id].children - 1;
    return count;
}

} // namespace rehearse
