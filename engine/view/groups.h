#pragma once

#include "engine/graph/loaded.h"

// The modules and blocks that resources lie in, and their names.

namespace rehearse {

/// A set of resources that can be folded.
struct Group {
    enum class Kind {
        /// A module, or a class of a catalog.
        Module,
        /// All instances of a module with `count` or `for_each`.
        Modules,
        /// All instances of a resource block.
        Instances,
        /// Resources that are so alike that one card tells all: a stack.
        Alike,
        /// What names, types or depth suggest belongs together.
        Gathered,
    };

    /// As an address: `module.app["eu"]`.
    std::string key{};
    Kind kind = Kind::Module;
    /// Short, for a card: `app["eu"]`; and the names of the modules around it.
    std::string name{};
    std::string place{};
    /// Tells it from other groups, where its key does not.
    std::string identity{};
    /// How many alike instances of a module it stands for.
    std::size_t times = 1;

    /// "tenant × 12"
    std::string title() const;
    bool operator==(const Group&) const = default;
};

/// The groups that hold a resource, the outermost first.
std::vector<Group> groupsOf(const Model& model, const Resource& resource);

/// The resources in the group with that key, in order of their ids.
std::vector<ResourceId> resourcesIn(const Model& model, const std::string& key);
/// The resource at an address, the instances of a block, or all that is in a module.
std::vector<ResourceId> resourcesNamed(const Loaded& loaded, const std::string& address);

/// "db/instance". Either may be empty.
std::string placeWithin(const std::string& place, const std::string& name);
/// The names of a resource's modules: "db/instance".
std::string placeOf(const Resource& resource);
/// The last step of that place, which may itself hold a slash.
std::string innermostModuleOf(const Resource& resource);
std::size_t moduleDepthOf(const Resource& resource);
/// Ever shorter forms of a place. They keep longest the modules with a key, since those tell like from like.
std::vector<std::string> shortFormsOf(const std::string& place);

} // namespace rehearse
