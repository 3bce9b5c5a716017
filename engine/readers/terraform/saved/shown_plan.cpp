#include "engine/readers/terraform/saved/shown_plan.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/eval/hcl/functions.h"
#include "engine/readers/terraform/saved/marks.h"
#include "engine/readers/terraform/saved/packed_value.h"
#include <fmt/format.h>
#include <future>

namespace rehearse::terraform::saved {
namespace {

// The numbers of the fields that both engines share.
namespace plan {
constexpr std::uint32_t format = 1, variable = 2, resource = 3, output = 4, engineVersion = 14, mode = 17,
                        driftedResource = 18, errored = 20, applyable = 25, complete = 26, deferredChange = 27,
                        invocation = 30;
}
namespace resource {
constexpr std::uint32_t deposedKey = 7, provider = 8, change = 9, forcingPath = 11, reason = 12, address = 13,
                        previousAddress = 14;
}
namespace change {
constexpr std::uint32_t action = 1, value = 2, sensitiveBefore = 3, sensitiveAfter = 4, importing = 5;
}
/// Of a variable or an output.
namespace named {
constexpr std::uint32_t name = 1, content = 2, isSensitive = 3;
}

struct ActionRow {
    enum class Values { Before, After, BeforeAndAfter };
    std::string_view words{};
    Values values = Values::BeforeAndAfter;

    bool isReplacement() const { return contains(words, ","); }
};

const ActionRow& actionOf(const Message& message) {
    using Values = ActionRow::Values;
    static const std::map<std::uint64_t, ActionRow> actions{{0, {R"("no-op")", Values::Before}},
                                                            {1, {R"("create")", Values::After}},
                                                            {2, {R"("read")"}},
                                                            {3, {R"("update")"}},
                                                            {5, {R"("delete")", Values::Before}},
                                                            {6, {R"("delete","create")"}},
                                                            {7, {R"("create","delete")"}},
                                                            {8, {R"("forget")", Values::Before}},
                                                            {9, {R"("create","forget")"}},
                                                            {10, {R"("forget","create")"}}};
    const ActionRow* action = lookUp(actions, message.number(change::action));
    if (!action)
        throw Unsupported{fmt::format("the action {}, which is not known", message.number(change::action))};
    return *action;
}

std::string_view reasonOf(const Message& entry) {
    constexpr std::string_view reasons[] = {"",
                                            "replace_because_tainted",
                                            "replace_by_request",
                                            "replace_because_cannot_update",
                                            "delete_because_no_resource_config",
                                            "delete_because_wrong_repetition",
                                            "delete_because_count_index",
                                            "delete_because_each_key",
                                            "delete_because_no_module",
                                            "replace_by_triggers",
                                            "read_because_config_unknown",
                                            "read_because_dependency_pending",
                                            "delete_because_no_move_target",
                                            "read_because_check_nested"};
    const std::uint64_t number = entry.number(resource::reason);
    return number < std::size(reasons) ? reasons[number] : "";
}

/// The members of a `change`, without their braces.
std::string spellChange(const Message& message, bool isAllSensitive) {
    using Values = ActionRow::Values;
    const ActionRow& action = actionOf(message);
    const std::vector<Message> values = message.messages(change::value);
    if (values.size() < (action.values == Values::BeforeAndAfter ? 2U : 1U))
        throw Damage{"a change lacks its values"};
    const ShownValue before = action.values == Values::After ? ShownValue() : unpackValue(values.front());
    const ShownValue after = action.values == Values::Before ? ShownValue() : unpackValue(values.back());

    std::vector<Path> marksBefore = readPaths(message.messages(change::sensitiveBefore));
    std::vector<Path> marksAfter = readPaths(message.messages(change::sensitiveAfter));
    if (isAllSensitive) {
        marksBefore.emplace_back();
        marksAfter.emplace_back();
    }
    const std::string sensitiveAfter = action.isReplacement() ? marksOfReplacement(after.json, marksAfter, marksBefore)
                                                              : marksAt(after.json, marksAfter);
    const std::string_view importing = message.has(change::importing) ? R"(,"importing":{})" : "";
    return fmt::format(
        R"("actions":[{}],"before":{},"after":{},"after_unknown":{},"before_sensitive":{},"after_sensitive":{}{})",
        action.words, before.json, after.json, after.unknown, marksAt(before.json, marksBefore), sensitiveAfter,
        importing);
}

std::string spellResource(const Message& entry) {
    const std::string_view address = entry.bytes(resource::address);
    const std::string_view previous = entry.bytes(resource::previousAddress);
    std::string json = fmt::format(R"({{"address":{},"action_reason":"{}",)", quote(address), reasonOf(entry));
    if (!previous.empty() && previous != address)
        json += fmt::format(R"("previous_address":{},)", quote(previous));
    if (!entry.bytes(resource::deposedKey).empty())
        json += fmt::format(R"("deposed":{},)", quote(entry.bytes(resource::deposedKey)));
    return json + fmt::format(R"("change":{{{},"replace_paths":{}}}}})",
                              spellChange(entry.message(resource::change), false),
                              spellPaths(readPaths(entry.messages(resource::forcingPath))));
}

std::string spellEach(std::span<const Message* const> entries) {
    std::string json;
    for (const Message* entry : entries)
        json.append(json.empty() ? "" : ",").append(spellResource(*entry));
    return json;
}

/// They are saved in no order. This is that of `show -json`, by which ties are broken.
auto placeInOrder(const Address& address, const Message& entry) {
    const auto depth = std::ranges::count(address.modulePath, '.');
    const std::size_t digits = isDigits(address.key) ? address.key.size() : 0;
    return std::tuple(depth, address.moduleInstance, !address.isData, address.type, address.name, digits, address.key,
                      entry.bytes(resource::deposedKey));
}

std::string spellResources(const std::vector<Message>& entries) {
    constexpr std::uint64_t deleteAction = 5;
    std::multimap<decltype(placeInOrder({}, entries[0])), const Message*> inOrder;
    for (const Message& entry : entries) {
        if (!entry.has(resource::address))
            throw Unsupported{"resources without an address, as before Terraform 1.1"};
        if (isEphemeral(entry.bytes(resource::address)))
            continue;
        const Address address = Address::parse(entry.bytes(resource::address)).value_or(Address());
        if (!address.isData || entry.message(resource::change).number(change::action) != deleteAction)
            inOrder.emplace(placeInOrder(address, entry), &entry);
    }
    std::vector<const Message*> ordered;
    ordered.reserve(inOrder.size());
    for (const auto& [place, entry] : inOrder)
        ordered.push_back(entry);

    // Spelling the values is the slowest step of opening a plan, so two threads share it.
    const std::size_t half = ordered.size() / 2;
    auto firstHalf = std::async(std::launch::async, spellEach, std::span(ordered).first(half));
    const std::string secondHalf = spellEach(std::span(ordered).subspan(half));
    return "[" + firstHalf.get() + (half > 0 ? "," : "") + secondHalf + "]";
}

std::string spellMembers(const std::map<std::string, std::string>& objects) {
    std::vector<std::string> members;
    for (const auto& [name, inside] : objects)
        members.push_back(quote(name) + ":{" + inside + "}");
    return "{" + join(members, ",") + "}";
}

std::string spellOutputs(const Message& message) {
    std::map<std::string, std::string> outputs;
    for (const Message& output : message.messages(plan::output))
        outputs[std::string(output.bytes(named::name))] =
            spellChange(output.message(named::content), output.flag(named::isSensitive));
    return spellMembers(outputs);
}

std::string spellVariables(const Message& message, const std::vector<Field>& defaults) {
    std::map<std::string, std::string> variables;
    for (const Field& variable : defaults)
        variables[variable.name] = R"("value":)" + hcl::encodeAsJson(variable.value);
    for (const Message& variable : message.messages(plan::variable))
        variables[std::string(variable.bytes(named::name))] =
            R"("value":)" + unpackValue(variable.message(named::content)).json;
    return spellMembers(variables);
}

} // namespace

std::string PlanMessage::version() const {
    return printable(shortened(plan_.bytes(plan::engineVersion)));
}

bool PlanMessage::isOlderThan(int minorVersion) const {
    const std::vector<std::string_view> parts = split(plan_.bytes(plan::engineVersion), '.');
    if (parts.size() < 2)
        return false;
    return parts[0] == "0" || (parts[0] == "1" && parseNumber(parts[1]).value_or(minorVersion) < minorVersion);
}

Engine PlanMessage::engine() const {
    constexpr int firstVersionOfOpenTofu = 6;
    bool usesTerraformsRegistry = false;
    for (const Message& entry : plan_.messages(plan::resource)) {
        const std::string_view provider = entry.bytes(resource::provider);
        if (contains(provider, "\"registry.opentofu.org/"))
            return Engine::OpenTofu;
        usesTerraformsRegistry = usesTerraformsRegistry || contains(provider, "\"registry.terraform.io/");
    }
    const bool isTerraform = usesTerraformsRegistry || plan_.flag(plan::applyable) || plan_.flag(plan::complete) ||
                             isOlderThan(firstVersionOfOpenTofu);
    return isTerraform ? Engine::Terraform : Engine::OpenTofu;
}

bool PlanMessage::isDestroyPlan() const {
    return plan_.number(plan::mode) == 1;
}

bool PlanMessage::onlyRefreshes() const {
    return plan_.number(plan::mode) == 2;
}

bool PlanMessage::marksSecrets() const {
    constexpr int firstVersionWithMarks = 8;
    return !isOlderThan(firstVersionWithMarks);
}

bool PlanMessage::holdsMore() const {
    return (plan_.has(plan::deferredChange) || plan_.has(plan::invocation)) && engine() == Engine::Terraform;
}

void PlanMessage::requireKnownFormat() const {
    constexpr std::uint64_t knownFormat = 3;
    if (plan_.number(plan::format) != knownFormat)
        throw Unsupported{fmt::format("the format {}, where {} is known", plan_.number(plan::format), knownFormat)};
}

std::string PlanMessage::toJson(const std::vector<Field>& defaults) const {
    std::string json = fmt::format(R"({{"errored":{},"variables":{},"output_changes":{},"resource_drift":{})",
                                   plan_.flag(plan::errored), spellVariables(plan_, defaults), spellOutputs(plan_),
                                   spellResources(plan_.messages(plan::driftedResource)));
    if (plan_.flag(plan::applyable) || plan_.flag(plan::complete))
        json += fmt::format(R"(,"complete":{})", plan_.flag(plan::complete));
    if (plan_.has(plan::invocation) && engine() == Engine::Terraform)
        json += R"(,"action_invocations":[{"address":"action"}])";
    return json + R"(,"resource_changes":)" + spellResources(plan_.messages(plan::resource)) + "}";
}

} // namespace rehearse::terraform::saved
