#include "engine/report/json_parts.h"

#include <algorithm>
#include <cmath>

namespace rehearse {

double tidySeconds(double seconds) {
    constexpr double stepsPerSecond = 1e6;
    return std::round(seconds * stepsPerSecond) / stepsPerSecond;
}

std::vector<std::string> listAddresses(const Model& model, const std::vector<ResourceId>& resources) {
    std::vector<std::string> addresses;
    addresses.reserve(resources.size());
    for (const ResourceId id : resources)
        addresses.push_back(model.nameOf(id));
    return addresses;
}

std::vector<std::string> sortedAddresses(const Model& model, const std::vector<ResourceId>& resources) {
    std::vector<std::string> addresses = listAddresses(model, resources);
    std::ranges::sort(addresses);
    return addresses;
}

void writeEnds(JsonWriter& json, const Model& model, NodeId from, NodeId to) {
    json.field("from", model.nameOf(from));
    json.field("to", model.nameOf(to));
}

void writePlanCounts(JsonWriter& json, const Plan& plan) {
    const PlanSummary counts = plan.summary();
    json.field("create", counts.create);
    json.field("update", counts.update);
    json.field("replace", counts.replace);
    json.field("destroy", counts.destroy);
    json.field("move", counts.move);
    json.field("import", counts.import);
    json.field("forget", counts.forget);
}

void writeRunSummary(JsonWriter& json, const Trace& trace, const Rehearsal& of) {
    json.object("summary", [&] {
        json.field("operations", trace.runs.size());
        json.field("rounds", trace.roundEnds.size());
        json.field("seconds", tidySeconds(trace.seconds));
        json.field("seconds_range", std::vector{tidySeconds(trace.shortest), tidySeconds(trace.longest)});
        json.field("applied", trace.count(Outcome::Applied));
        json.field("failed", trace.count(Outcome::Failed));
        json.field("skipped", trace.count(Outcome::Skipped));
        json.field("rolled_back", trace.count(Outcome::RolledBack));
        json.field("seconds_known", of.knowsItsLength());
        json.field("downtime_known", of.knowsItsDowntime());
    });
}

void writePools(JsonWriter& json, const std::vector<Capacity>& pools, PoolDetail detail) {
    json.objects("pools", pools, [&](const Capacity& pool) {
        json.field("name", pool.name);
        json.field("full", pool.full);
        json.field("seconds_zero", tidySeconds(pool.secondsZero));
        json.field("seconds_degraded", tidySeconds(pool.secondsDegraded));
        json.field("most_standing", pool.mostStanding);
        json.field("serving_at_end", pool.servingAtEnd);
        if (detail == PoolDetail::Totals)
            return;
        json.objects("timeline", pool.timeline, [&](const Capacity::Point& point) {
            json.field("at", tidySeconds(point.at));
            json.field("serving", point.serving);
            json.field("standing", point.standing);
        });
    });
}

void writeItems(JsonWriter& json, const Items& items, ItemsOf source) {
    json.object("items", [&] {
        json.field("target", items.target);
        if (source == ItemsOf::Script)
            json.field("not_attempted", items.notAttempted);
        else
            json.field("diff", items.diff);
        json.field("attempted", items.attempted);
        json.field("applied", items.applied);
        json.field("noop", items.noop);
        json.field("errors", items.errors);
        json.field("skipped", items.skipped);
        json.field("reached", items.reached);
    });
}

std::string junctionId(const EdgeIndex& edges, NodeId hub) {
    return "[junction " + std::to_string(hub - edges.vertexCount()) + "]";
}

} // namespace rehearse
