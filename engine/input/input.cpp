#include "engine/input/input.h"

#include "engine/base/containers.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/input/decode.h"
#include "engine/input/unwrap.h"
#include "engine/syntax/json_parser.h"
#include "engine/syntax/scanner.h"

#include <filesystem>
#include <fmt/core.h>

namespace rehearse {
namespace {

namespace fs = std::filesystem;

const std::string showJson = "Save the plan with `terraform plan -out=tfplan`, run `terraform show -json tfplan > "
                             "plan.json` (or the same with `tofu`), and open plan.json.";
const std::string knownFormats =
    "It reads records (*.infra) and the plans that `terraform show -json` or `tofu show -json` write.";
constexpr std::string_view unknownFormat = "not a format that Rehearse reads";

bool isPlanText(std::string_view text) {
    return contains(text, " will perform the following actions:") ||
           contains(text, "No changes. Your infrastructure matches");
}

/// A record may quote JSON in a string or a comment, so its own shape is looked for first.
bool startsLikeRecord(std::string_view text) {
    syntax::Scanner scanner(text, {}, syntax::Dialect::Record);
    try {
        scanner.skipLines();
    } catch (const syntax::SyntaxError&) {
        return true;
    }
    constexpr std::string_view keywords[] = {"resource", "environment", "local", "type",   "requirement",
                                             "behavior", "pool",        "apply", "what_if"};
    return has(keywords, scanner.takeName()) && scanner.at(" ") && contains(scanner.restOfLine(), "{");
}

bool isPlan(Json json) {
    return json["resource_changes"] || json["planned_values"] || (json["format_version"] && json["configuration"]);
}

} // namespace

std::vector<std::string> filesIn(const std::string& folder, std::initializer_list<std::string_view> endings) {
    std::vector<std::string> paths;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        const std::string name = lowered(entry->path().filename().string());
        if (!name.starts_with(".") && !entry->is_directory(error) &&
            std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); }))
            paths.push_back(entry->path().lexically_normal().string());
    }
    std::ranges::sort(paths);
    return paths;
}

std::nullopt_t Inputs::refuse(const std::string& path, std::string_view what, std::string hint) {
    diagnostics_.push_back(makeError(Stage::Call, "unrecognised",
                                     fmt::format("{} is {}", path == "-" ? "standard input" : path, what),
                                     std::move(hint)));
    return std::nullopt;
}

std::vector<Input> Inputs::open(const std::string& path) {
    std::error_code error;
    const std::vector<std::string> files =
        fs::is_directory(path, error) ? filesIn(path, {".infra"}) : std::vector{path};
    if (files.empty())
        refuse(path, "a folder with no record in it", knownFormats);
    std::vector<Input> inputs;
    for (const std::string& file : files)
        if (std::optional<Input> input = openFile(file))
            inputs.push_back(std::move(*input));
    return inputs;
}

std::optional<std::string> Inputs::readText(const std::string& path) {
    const std::string* buffer = lookUp(buffers_, path);
    std::optional<std::string> bytes = buffer ? std::optional(*buffer) : readFile(path, diagnostics_);
    return bytes ? decode(std::move(*bytes), path, diagnostics_) : std::nullopt;
}

std::optional<Input> Inputs::openFile(const std::string& path) {
    std::optional<std::string> decoded = readText(path);
    if (!decoded)
        return std::nullopt;
    if (decoded->starts_with("PK\3\4") && contains(decoded->substr(0, 4096), "tfplan"))
        return refuse(path, "a binary plan, which only Terraform or OpenTofu can read", showJson);
    if (isBinary(*decoded))
        return refuse(path, unknownFormat, knownFormats);

    if (!startsLikeRecord(*decoded)) {
        std::string text = withoutTerminalCodes(*decoded);
        if (const std::size_t start = findJsonStart(text); start != std::string::npos)
            return openJson(path, std::move(text), start);
        if (isPlanText(text))
            return refuse(path, "a plan's text for people, which leaves out the references", showJson);
    }
    return Input{Format::Record, sources_.add(path, std::move(*decoded))};
}

std::optional<Input> Inputs::openJson(const std::string& path, std::string text, std::size_t start) {
    blankLinePrefixes(text, start);
    Input input{Format::Plan, sources_.add(path, std::move(text), false)};
    const std::string_view whole = sources_[input.file].text;
    if (std::optional<JsonDocument> clean = JsonDocument::parse(whole.substr(start))) {
        input.documents.push_back(std::move(*clean));
    } else {
        for (const std::string_view object : splitJsonObjects(whole, start)) {
            if (std::optional<JsonDocument> document = JsonDocument::parse(object)) {
                input.documents.push_back(std::move(*document));
                continue;
            }
            const auto begin = static_cast<std::uint32_t>(object.data() - whole.data());
            if (syntax::parseJson(sources_, {input.file, begin, begin + static_cast<std::uint32_t>(object.size())},
                                  diagnostics_))
                refuse(path, unknownFormat, knownFormats);
            return std::nullopt;
        }
    }
    const bool isEventStream = static_cast<bool>(input.documents[0].root()["@level"]);
    std::erase_if(input.documents, [](const JsonDocument& document) { return !isPlan(document.root()); });
    if (input.documents.empty())
        return isEventStream
                   ? refuse(path, "the event stream of `plan -json`, which leaves out the references", showJson)
                   : refuse(path, unknownFormat, knownFormats);
    return input;
}

} // namespace rehearse
