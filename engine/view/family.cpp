#include "engine/view/family.h"

#include "engine/base/tables.h"
#include "engine/base/text.h"

#include <map>
#include <unordered_map>

namespace rehearse {
namespace {

Family matchTable(const std::string& type) {
    static const auto table = builtInTable("families.tsv");
    static const std::map<std::string_view, Family> named{{"network", Family::Network},
                                                          {"machine", Family::Machine},
                                                          {"security-group", Family::SecurityGroup},
                                                          {"subnet", Family::Subnet},
                                                          {"load-balancer", Family::LoadBalancer},
                                                          {"database", Family::Database}};
    for (const auto& row : table)
        for (const std::string_view pattern : split(row[1], ' '))
            if (matchesPattern(pattern, type))
                return named.at(row[0]);
    return Family::Neutral;
}

} // namespace

Family familyOf(std::string_view type) {
    thread_local std::unordered_map<std::string, Family> known;
    const auto [entry, isNew] = known.try_emplace(lowered(type));
    if (isNew)
        entry->second = matchTable(entry->first);
    return entry->second;
}

} // namespace rehearse
