#include "engine/platform/roles.h"

#include "engine/base/text.h"
#include "engine/platform/table.h"

#include <map>

namespace rehearse {
namespace {

struct RoleRow {
    std::vector<std::string> types;
    Role role;
    std::vector<std::string> fields;
};

std::vector<RoleRow> readRoles() {
    const std::map<std::string_view, Role> roles{{"name", Role::Name},
                                                 {"parent", Role::Parent},
                                                 {"handle", Role::Handle},
                                                 {"place", Role::Place},
                                                 {"label", Role::Label},
                                                 {"id", Role::Id},
                                                 {"address-range", Role::AddressRange},
                                                 {"skips-backup", Role::SkipsBackup},
                                                 {"takes-backup", Role::TakesBackup},
                                                 {"ignores-refresh", Role::IgnoresRefresh},
                                                 {"has-no-state", Role::HasNoState}};
    std::vector<RoleRow> rows;
    for (const Row& row : builtInTable("roles.tsv"))
        rows.push_back({row.list("types"), roles.at(row.cell("role")), row.list("fields")});
    return rows;
}

const RoleRow* findRole(std::string_view type, Role role) {
    static const std::vector<RoleRow> rows = readRoles();
    for (const RoleRow& row : rows)
        if (row.role == role && matchesAny(row.types, type))
            return &row;
    return nullptr;
}

} // namespace

bool hasRole(std::string_view type, Role role) {
    return findRole(type, role) != nullptr;
}

const std::vector<std::string>& fieldsInRole(std::string_view type, Role role) {
    static const std::vector<std::string> noFields;
    const RoleRow* row = findRole(type, role);
    return row ? row->fields : noFields;
}

} // namespace rehearse
