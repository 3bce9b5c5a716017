#pragma once

#include "engine/base/json_writer.h"
#include "engine/rehearsal/rehearsal.h"
#include "engine/rerun/items.h"

// Members that mean the same in whichever JSON report they appear.

namespace rehearse {

/// Without the binary noise that sums of durations pick up, as in 0.30000000000000004.
double tidySeconds(double seconds);

std::vector<std::string> listAddresses(const Model& model, const std::vector<ResourceId>& resources);
std::vector<std::string> sortedAddresses(const Model& model, const std::vector<ResourceId>& resources);

/// `from` and `to`, as addresses.
void writeEnds(JsonWriter& json, const Model& model, NodeId from, NodeId to);

/// The members of the `summary` of what a plan changes.
void writePlanCounts(JsonWriter& json, const Plan& plan);
/// `summary`, of how an apply goes.
void writeRunSummary(JsonWriter& json, const Trace& trace, const Rehearsal& of);

enum class PoolDetail { Totals, WithTimeline };
/// `pools`
void writePools(JsonWriter& json, const std::vector<Capacity>& pools, PoolDetail detail);

enum class ItemsOf { Record, Script };
/// `items`
void writeItems(JsonWriter& json, const Items& items, ItemsOf source);

/// The id of a hub in the output of --junctions. No address has brackets at its start.
std::string junctionId(const EdgeIndex& edges, NodeId hub);

} // namespace rehearse
