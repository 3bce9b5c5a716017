#pragma once

#include "engine/model/model.h"
#include "engine/readers/record/types.h"

namespace rehearse::record {

/// A network with `distribute_across_azs`. Its subnets follow each other: the public ones, then the private ones.
struct ZonedNetwork {
    NodeId network = 0;
    NodeId firstSubnet = 0;
    NodeId zones = 0;
};

/// Declares the subnets, so that they can be referred to like any resource. Call it before evaluation.
std::vector<ZonedNetwork> injectSubnets(Declarations& declarations, const Types& types, Diagnostics& diagnostics);

/// Links each machine that refers to such a network, and to no subnet, to one of them.
void dealMachinesToSubnets(const std::vector<ZonedNetwork>& networks, Model& model);

} // namespace rehearse::record
