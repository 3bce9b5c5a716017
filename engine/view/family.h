#pragma once

#include <string_view>

namespace rehearse {

/// What decides a resource's shape and colour.
enum class Family { Neutral, Network, Machine, SecurityGroup, Subnet, LoadBalancer, Database };

Family familyOf(std::string_view type);

} // namespace rehearse
