#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rehearse {

/// The rows of resources/data/roles.tsv.
enum class Role {
    /// Fields of which the first that is set names the object.
    Name,
    /// Patterns of fields that say where that name must be unique.
    Parent,
    /// Fields by whose values other objects refer to it.
    Handle,
    /// Fields that say where it is. Objects in different places are never one thing.
    Place,
    /// Fields that only label it.
    Label,
    /// Fields whose values are unique to one object, by which a walk finds it.
    Id,
    /// Fields that hold a range of addresses, which clashes with any that it overlaps.
    AddressRange,
    /// A flag: it is destroyed with no last backup.
    SkipsBackup,
    /// The name of the backup that is taken when it is destroyed.
    TakesBackup,
    /// The type has nothing to do on a notification.
    IgnoresRefresh,
    /// The type has no property, so it is never out of sync.
    HasNoState,
};

bool hasRole(std::string_view type, Role role);
const std::vector<std::string>& fieldsInRole(std::string_view type, Role role);

} // namespace rehearse
