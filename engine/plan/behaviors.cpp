#include "engine/plan/behaviors.h"

#include "engine/base/containers.h"
#include "engine/base/tables.h"
#include "engine/base/text.h"
#include "engine/readers/record/record_reader.h"

#include <fmt/format.h>
#include <stdexcept>

namespace rehearse {
namespace {

constexpr double guessedCreateOrDestroy = 10;
constexpr double guessedOther = 5;

/// Later settings for one target win over earlier ones.
void overwrite(Behavior& rule, const Behavior& with) {
    for (std::size_t verb = 0; verb < verbCount; ++verb)
        if (with.durations[verb])
            rule.durations[verb] = with.durations[verb];
    rule.replaceOn = with.replaceOn ? with.replaceOn : rule.replaceOn;
    rule.holdsData = with.holdsData ? with.holdsData : rule.holdsData;
    rule.rollback = with.rollback ? with.rollback : rule.rollback;
}

struct BuiltIn {
    std::unordered_map<std::string, Behavior> byType;
    std::vector<Behavior> byPattern;
};

BuiltIn readBuiltIn() {
    Sources sources;
    Diagnostics diagnostics;
    const FileId file = sources.add("behaviors.infra", std::string(builtInText("behaviors.infra")));
    Model model = readRecord(sources, {file}, {}, diagnostics);
    if (!diagnostics.empty())
        throw std::logic_error("the built-in behaviours are malformed: " + diagnostics[0].message);

    BuiltIn table;
    for (Behavior& rule : model.overlay.behaviors) {
        for (std::optional<Duration>& duration : rule.durations)
            if (duration)
                duration = Duration::from(duration->seconds, Duration::Basis::BuiltIn, "assumed for a " + rule.target);
        (contains(rule.target, "*") ? table.byPattern.emplace_back() : table.byType[rule.target]) = rule;
    }
    for (const auto& row : builtInTable("durations.tsv")) {
        const std::string evidence = row[5] == "1" ? fmt::format("one sample, from {}", row[6])
                                                   : fmt::format("median of {} samples from {} to {} s, from {}",
                                                                 row[5], row[3], row[4], row[6]);
        table.byType[std::string(row[0])].durations[static_cast<std::size_t>(verbNamed(row[1]).value())] =
            Duration::from(parseNumber(row[2]).value(), Duration::Basis::Typical, evidence);
    }
    return table;
}

const BuiltIn& builtIn() {
    static const BuiltIn table = readBuiltIn();
    return table;
}

} // namespace

Behaviors::Behaviors(const Overlay& overlay, const std::vector<WhatIf>& whatIfs) {
    for (const WhatIf& whatIf : whatIfs)
        if (whatIf.kind == WhatIf::Kind::Duration)
            layers_[0][whatIf.target.address].durations[static_cast<std::size_t>(whatIf.verb.value_or(Verb::Create))] =
                Duration{whatIf.seconds, Duration::Basis::WhatIf};
    for (const Behavior& rule : overlay.behaviors)
        overwrite(layers_[1][rule.target], rule);
    for (const Behavior& rule : overlay.learned)
        overwrite(layers_[2][rule.target], rule);
}

template <class Pick>
auto Behaviors::firstSet(const Resource& resource, const Pick& pick) const {
    static const std::string any = "*";
    for (const Rules& rules : layers_)
        if (!rules.empty())
            for (const std::string* target : {&resource.address, &resource.block, &resource.type, &any})
                if (const Behavior* rule = lookUp(rules, *target); rule && pick(*rule))
                    return pick(*rule);
    if (const Behavior* rule = lookUp(builtIn().byType, resource.type); rule && pick(*rule))
        return pick(*rule);
    for (const Behavior& rule : builtIn().byPattern)
        if (pick(rule) && matchesPattern(rule.target, resource.type))
            return pick(rule);
    return pick(Behavior());
}

Duration Behaviors::durationOf(const Resource& resource, Verb verb) const {
    static const auto unknown = std::make_shared<const std::string>("nothing is known about this type");
    const auto pick = [&](const Behavior& rule) { return rule.durations[static_cast<std::size_t>(verb)]; };
    const double guess = verb == Verb::Create || verb == Verb::Destroy ? guessedCreateOrDestroy : guessedOther;
    return firstSet(resource, pick).value_or(Duration{guess, Duration::Basis::Default, unknown});
}

std::vector<std::string> Behaviors::replaceOn(const Resource& resource) const {
    return firstSet(resource, [](const Behavior& rule) { return rule.replaceOn; }).value_or(std::vector<std::string>());
}

std::string Behaviors::dataHeldBy(const Resource& resource) const {
    return firstSet(resource, [](const Behavior& rule) { return rule.holdsData; }).value_or("");
}

bool Behaviors::canRollBack(const Resource& resource) const {
    return firstSet(resource, [](const Behavior& rule) { return rule.rollback; }).value_or(true);
}

} // namespace rehearse
