#include "engine/readers/record/paths.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <fmt/format.h>

namespace rehearse::record {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

constexpr std::string_view usualOutputs[] = {"id", "name", "address", "endpoint"};

/// The name in `.name` or `["name"]`; empty for any other step, or past the last.
std::string_view stepName(const Expression& path, std::size_t index) {
    if (index >= path.parts.size())
        return {};
    const Expression& step = path.parts[index];
    if (step.kind == Kind::Index && step.parts[0].kind == Kind::String)
        return step.parts[0].text;
    return step.text;
}

/// TYPE.NAME, as far as the path has them.
std::string leadingAddress(const Expression& path) {
    if (path.parts.empty())
        return path.text;
    return (path.text + '.').append(stepName(path, 0));
}

/// Nothing for a step that is computed.
std::optional<std::string> spelledStep(const Expression& step) {
    if (step.kind == Kind::Attribute)
        return "." + step.text;
    if (step.kind != Kind::Index)
        return std::nullopt;
    const Expression& key = step.parts[0];
    if (key.kind == Kind::Number)
        return "[" + formatNumber(key.number) + "]";
    if (key.kind == Kind::String)
        return "[" + quote(key.text) + "]";
    return std::nullopt;
}

std::string hintForUnknownField(const Owner& owner, std::string_view name, const std::vector<std::string>& known) {
    constexpr std::size_t mostListed = 8;
    if (known.empty())
        return fmt::format("Declare it in a block such as {} \"main\" {{ {} = ... }}.", owner.address, name);
    return didYouMean(name, known, fmt::format("It has {}.", listed(known, mostListed)));
}

/// `known` holds the owner's fields and outputs.
Diagnostic unknownField(const Owner& owner, std::string_view name, const std::vector<std::string>& known,
                        SourceRange where) {
    Diagnostic error = makeError(Stage::Parse, Code::UnknownField, {}, {}, where);
    if (has(known, name)) {
        error.message = fmt::format("the output {} of {} has no parts", name, owner.address);
        error.hint = "Read other outputs as outputs.NAME.";
        return error;
    }
    if (name.empty())
        error.message = fmt::format("a field of {} must follow here", owner.address);
    else
        error.message = fmt::format("{} has no field {}", owner.address, name);
    error.hint = hintForUnknownField(owner, name, known);
    return error;
}

} // namespace

Paths::Paths(const Declarations& declarations, const Types& types, Diagnostics& diagnostics)
    : declarations_(declarations), types_(types), diagnostics_(diagnostics) {
    for (const FieldSlot& field : declarations.fields)
        writtenNames_.insert(field.name());
}

Paths::Start Paths::startOf(const Expression& path) const {
    if (path.text == "environment")
        return {.owner = &declarations_.environment};
    if (path.text == "local")
        return {.owner = &declarations_.locals};
    const ResourceId resource = declarations_.findResource(leadingAddress(path));
    if (resource == none)
        return {};
    return {.owner = &declarations_.resources[resource], .resource = resource, .stepsUsed = 1};
}

std::vector<std::string> Paths::outputsOf(const Start& start) const {
    if (start.resource == none)
        return {};
    std::vector<std::string> outputs = types_.outputsOf(start.owner->type);
    outputs.insert(outputs.end(), std::begin(usualOutputs), std::end(usualOutputs));
    return outputs;
}

std::optional<PathTarget> Paths::find(const Expression& path) const {
    const Start start = startOf(path);
    if (!start.owner)
        return std::nullopt;
    PathTarget target{.resource = start.resource, .stepsUsed = start.stepsUsed};
    const bool isOfResource = start.resource != none;
    if (isOfResource && isBareAddress(path)) {
        target.field = start.owner->findField("id");
        return target;
    }

    const std::string_view name = stepName(path, start.stepsUsed);
    ++target.stepsUsed;
    if (writtenNames_.contains(name))
        target.field = start.owner->findField(name);
    if (target.field != none)
        return target;

    // A known output has no parts, and any other is read as `outputs.NAME`.
    const bool endsHere = target.stepsUsed == path.parts.size();
    if (endsHere && isOfResource && (has(usualOutputs, name) || has(outputsOf(start), name)))
        return target;
    if (!endsHere && isOfResource && name == "outputs")
        return target;
    return std::nullopt;
}

FieldId Paths::fieldOf(const Expression& path) const {
    const auto isWritten = [&](std::string_view name) { return writtenNames_.contains(name); };
    const bool mayReadAField = isBareAddress(path) || isWritten(stepName(path, 0)) || isWritten(stepName(path, 1));
    if (!mayReadAField)
        return none;
    return find(path).value_or(PathTarget()).field;
}

ResourceId Paths::resourceOf(const Expression& expression) const {
    if (expression.kind != Kind::Path)
        return none;
    return find(expression).value_or(PathTarget()).resource;
}

void Paths::reportUnknownResource(const std::string& address, SourceRange where) {
    if (declarations_.damaged)
        return;
    std::string hint = "Declare it, or refer to a resource that is declared.";
    if (!contains(address, "."))
        hint = "A resource is named TYPE.NAME. If this is text, put it in double quotes.";

    // Looking for a near miss reads every address, so only the first errors get one.
    constexpr std::size_t mostSuggestions = 20;
    ++unknownResourceCount_;
    if (unknownResourceCount_ <= mostSuggestions)
        hint = didYouMean(address, keysOf(declarations_.resourceAt), hint);
    const std::string message = fmt::format("there is no resource {}", address);
    diagnostics_.push_back(makeError(Stage::Parse, Code::UnknownReference, message, hint, where));
}

void Paths::reportUnknown(const Expression& path) {
    const Start start = startOf(path);
    if (!start.owner) {
        reportUnknownResource(leadingAddress(path), path.range);
        return;
    }
    const bool mayBeInUnreadBlock = start.resource == none && declarations_.damaged;
    if (start.owner->damaged || mayBeInUnreadBlock)
        return;
    std::vector<std::string> known = declarations_.fieldNames(*start.owner);
    append(known, outputsOf(start));
    diagnostics_.push_back(unknownField(*start.owner, stepName(path, start.stepsUsed), known, path.range));
}

void Paths::reportNamesNoResource(SourceRange where) {
    diagnostics_.push_back(makeError(Stage::Parse, Code::UnknownReference, "this does not name a resource",
                                     "Write its address, as in machine.web.", where));
}

ResourceId Paths::requireResource(const std::string& address, SourceRange where) {
    const ResourceId resource = declarations_.findResource(address);
    if (resource == none)
        reportUnknownResource(address, where);
    return resource;
}

ResourceId Paths::requireResource(const Expression& entry) {
    if (entry.kind == Kind::Invalid)
        return none;
    if (entry.kind == Kind::String)
        return requireResource(entry.text, entry.range);
    if (entry.kind != Kind::Path) {
        reportNamesNoResource(entry.range);
        return none;
    }
    const ResourceId resource = requireResource(leadingAddress(entry), entry.range);
    if (resource != none && !isBareAddress(entry) && !find(entry))
        reportUnknown(entry);
    return resource;
}

bool isBareAddress(const Expression& path) {
    return path.parts.size() == 1;
}

std::optional<std::string> spelledAddress(const Expression& expression) {
    if (expression.kind != Kind::Path && expression.kind != Kind::String)
        return std::nullopt;
    std::string address = expression.text;
    for (const Expression& step : expression.parts) {
        const std::optional<std::string> spelled = spelledStep(step);
        if (!spelled)
            return std::nullopt;
        address += *spelled;
    }
    return address;
}

} // namespace rehearse::record
