#include "engine/view/reasons.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include "engine/view/field_diff.h"
#include <fmt/format.h>

namespace rehearse {
namespace {

std::string_view brieflyOf(Cause cause) {
    switch (cause) {
    case Cause::Tainted:
        return "tainted";
    case Cause::Requested:
        return "replacement asked for";
    case Cause::Triggered:
        return "triggered";
    case Cause::BlockGone:
        return "removed from the code";
    case Cause::ModuleGone:
        return "its module is removed";
    case Cause::RepetitionChanged:
        return "count or for_each changed";
    case Cause::IndexBeyondCount:
        return "the count is lower";
    case Cause::KeyLeft:
        return "its key is removed";
    case Cause::NoMoveTarget:
        return "moved to no block";
    case Cause::ArgumentsUnknown:
    case Cause::DependencyPending:
        return "read during the apply";
    case Cause::Drifted:
        return "drifted";
    case Cause::RunsAlways:
        return "runs every time";
    case Cause::None:
        break;
    }
    return {};
}

std::string_view brieflyOf(Presence presence) {
    constexpr std::string_view words[] = {"", "how many is unknown", "no instance", "not on disk", ""};
    return words[static_cast<std::size_t>(presence)];
}

std::string describeArrival(const Change& change) {
    if (change.isImported)
        return "imported";
    return change.movedFrom.empty() ? "" : "moved";
}

/// What forces a replacement says most, and after it what a finding blames.
std::string describeChangedFields(const Rehearsal& rehearsal, const Review& review, ResourceId resource) {
    const std::vector<FieldDiff> fields = diffOf(rehearsal, resource).fields;
    std::vector<std::string> names;
    for (const FieldDiff& field : fields)
        if (field.forcesReplacement || !fields[0].forcesReplacement)
            append(names, field.arguments);
    if (names.empty())
        return {};
    if (names.size() == 1)
        return printable(names[0]) + " changed";

    const auto finding = std::ranges::find(review.findings, resource, &Finding::resource);
    const auto isBlamed = [&](const std::string& name) {
        const auto endsInIt = [&](const std::string& path) { return path.ends_with(name); };
        return finding != review.findings.end() && std::ranges::any_of(finding->fields, endsInIt);
    };
    std::stable_partition(names.begin(), names.end(), isBlamed);
    return fmt::format("{} and {} more", printable(names[0]), names.size() - 1);
}

/// "task_definition" for "aws_ecs_task_definition", and "instance" for "aws_instance".
std::string kindOf(const Resource& resource, const Resource& beside) {
    std::vector<std::string_view> words = split(resource.type, '_');
    if (words.size() > 1 && split(beside.type, '_')[0] == words[0])
        words.erase(words.begin());
    if (words.size() > 2)
        words.erase(words.begin(), words.end() - 2);
    return join({words.begin(), words.end()}, "_");
}

std::string describeEcho(const Rehearsal& rehearsal, ResourceId echo, ResourceId cause) {
    const Resource& source = rehearsal.model().resources[cause];
    const Resource& own = rehearsal.model().resources[echo];
    std::string name(blockNameOf(source));
    // Many blocks are called alike, and then the type tells more.
    if (name == blockNameOf(own) || name == "this" || name == "main")
        name = kindOf(source, own);
    const bool isReplaced = rehearsal.changeOf(cause).action == Action::Replace;
    return fmt::format("because {} {}", printable(name), isReplaced ? "is replaced" : "changes");
}

} // namespace

std::string_view blockNameOf(const Resource& resource) {
    return std::string_view(resource.name).substr(0, resource.name.find('['));
}

std::string_view loggedErrorOf(const Rehearsal& rehearsal, ResourceId resource) {
    const std::optional<ApplyLog>& log = rehearsal.loaded->log;
    return log ? log->errorOf(rehearsal.model().nameOf(resource)) : std::string_view();
}

std::string reasonOf(const Rehearsal& rehearsal, const Review& review, ResourceId resource) {
    if (!loggedErrorOf(rehearsal, resource).empty())
        return "failed, with an error in the log";
    if (const Presence presence = rehearsal.model().resources[resource].presence; presence != Presence::Certain)
        return std::string(brieflyOf(presence));
    const Change& change = rehearsal.changeOf(resource);
    if (const ResourceId* cause = lookUp(review.echoes, resource))
        return describeEcho(rehearsal, resource, *cause);

    const bool isExplainedByFields = change.cause == Cause::None || change.action == Action::Update;
    if (change.differs() && isExplainedByFields && rehearsal.model().traits.tellsWhatDiffers)
        if (const std::string fields = describeChangedFields(rehearsal, review, resource); !fields.empty())
            return describeArrival(change).empty() ? fields : describeArrival(change) + "; " + fields;
    if (!change.unknownAction.empty())
        return "its action is not known";
    if (!change.newlyMarked.empty())
        return "only a sensitive mark changes";
    if (change.leavesOldObject)
        return "the old object stays";
    if (change.action == Action::Forget)
        return "forgotten, not destroyed";
    if (change.cause != Cause::None)
        return std::string(brieflyOf(change.cause));
    if (!describeArrival(change).empty())
        return describeArrival(change);
    if (!change.deposed.empty())
        return "an old copy goes";
    return {};
}

Reasons reasonsOf(const Rehearsal& rehearsal, const Review& review) {
    Reasons reasons(rehearsal.model().resourceCount());
    if (rehearsal.isPlanned())
        for (const ResourceId id : reasons.ids())
            reasons[id] = reasonOf(rehearsal, review, id);
    return reasons;
}

} // namespace rehearse
