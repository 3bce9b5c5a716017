#pragma once

#include "engine/view/view.h"

#include <map>
#include <unordered_map>

namespace rehearse {

/// The groups of each node in a view at a glance: its modules, with alike instances of one as a single group; what it
/// is gathered with; and the stack of its like.
class Nesting {
public:
    /// `depthOf` is by node: the longest chain before it.
    Nesting(const Rehearsal& rehearsal, const Review& review, const View& view, const std::vector<bool>& isShown,
            const std::vector<int>& depthOf, const ViewOptions& options);

    /// The outermost first.
    std::vector<Group> groupsAround(NodeId node);

private:
    /// What the resources of one module instance have in common.
    struct Home {
        std::vector<Group> modules{};
        std::string identity{};
        /// How many instances it stands for, and the key that draws them apart.
        std::size_t times = 1;
        std::string keyOfEach{};
    };

    void findTwins(const std::vector<bool>& isShown);
    Home homeOf(const Resource& resource) const;
    /// Nodes of one block that agree in this are drawn once.
    std::string fateOf(NodeId node) const;
    std::string topicOf(const Resource& resource) const;
    void addGathered(NodeId node, const Home& home, std::vector<Group>& groups) const;
    Group bandOf(NodeId node) const;
    Group stackOf(NodeId node, const Home& home, const std::string& within) const;
    const Resource& resourceOf(NodeId node) const { return rehearsal_.model().resources[view_.nodes[node].resource]; }

    const Rehearsal& rehearsal_;
    const View& view_;
    const std::vector<int>& depthOf_;
    const ViewOptions& options_;
    std::string commonProvider_;
    std::unordered_map<ResourceId, FindingKind> worstFindings_;
    /// By the key of a module instance: a digest of what it shows.
    std::unordered_map<std::string, std::size_t> contents_;
    /// By the key of a call and such a digest.
    std::map<std::pair<std::string, std::size_t>, std::size_t> twinCounts_;
    bool showsModules_ = false;
    /// The resources of a module mostly follow each other.
    std::string_view lastModule_;
    Home lastHome_;
    int depthsInABand_ = 1;
};

} // namespace rehearse
