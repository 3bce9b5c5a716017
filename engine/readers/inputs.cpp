#include "engine/readers/inputs.h"

#include "engine/base/containers.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/input/decode.h"
#include "engine/input/folder.h"
#include "engine/input/json_documents.h"
#include "engine/input/unwrap.h"
#include "engine/readers/terraform/recognise.h"

#include "engine/base/encoding.h"
#include "engine/readers/terragrunt/folders.h"
#include <filesystem>
#include <fmt/format.h>

namespace rehearse {
namespace {

std::string shownPath(const std::string& path) {
    return path == "-" ? "standard input" : path;
}

/// The first row that is recognised in that way, and whose test the thing passes.
template <class Way, class Thing>
const Reader* findReader(const Thing& thing) {
    for (const Reader& reader : allReaders()) {
        const Way* way = std::get_if<Way>(&reader.recognised);
        if (way && way->test(thing))
            return &reader;
    }
    return nullptr;
}

const Reader* findReaderOfWrittenText(std::string_view path, std::string_view text) {
    const Reader* byName = findReader<by::Name>(path);
    if (byName)
        return byName;
    return findReader<by::Start>(text);
}

/// A message may quote what people write. Any line that a program printed may hold a secret.
bool isWrittenByPeople(const Reader& reader) {
    return std::holds_alternative<by::Name>(reader.recognised) || std::holds_alternative<by::Start>(reader.recognised);
}

/// Of several kinds of document in one file, the one that comes first in the table leads, and the others are dropped.
Input recogniseDocuments(FileId file, const std::vector<JsonDocument>& documents) {
    Input input{.file = file};
    for (const JsonDocument& document : documents) {
        const Reader* reader = findReader<by::Document>(document.root());
        if (!reader)
            continue;
        const bool takesTheLead = !input.reader || reader < input.reader;
        if (takesTheLead)
            input = {.reader = reader, .file = file};
        if (reader == input.reader)
            input.documents.push_back(document);
    }
    return input;
}

bool looksLikeAnInput(std::string_view remnant) {
    const std::optional<JsonDocument> document = JsonDocument::parse(remnant);
    if (!document)
        return false;
    const Reader* reader = findReader<by::Document>(document->root());
    return reader && reader->format != Format::Refused;
}

/// A plan holds a state, which must not pass for the input. Remnants of a log line's own JSON do no harm.
std::optional<Diagnostic> describeLostStart(const Input& input, const std::vector<std::string_view>& remnants) {
    if (remnants.empty())
        return std::nullopt;
    if (input.reader && std::ranges::none_of(remnants, looksLikeAnInput))
        return std::nullopt;
    const std::string hint = "A CI system may keep only the end of a log. Save the output of `show -json` as a file.";
    const SourceRange start{input.file, 0, 0};
    if (input.reader == &readerOf(Format::Plan))
        return makeWarning(Stage::Parse, Code::Syntax, "the start of one plan is missing, so only the rest are shown",
                           hint, start);
    return makeError(Stage::Parse, Code::Syntax, "the start of this JSON is missing", hint, start);
}

/// Such a line may tell that a second plan failed.
void warnOfSkippedErrors(std::vector<std::string_view> lines, FileId file, const Sources& sources,
                         Diagnostics& diagnostics) {
    std::erase_if(lines, [](std::string_view line) { return !contains(line, "Error:") && !contains(line, "ERROR"); });
    if (lines.empty())
        return;
    const auto start = static_cast<std::uint32_t>(lines[0].data() - sources[file].text.data());
    const std::string subject =
        lines.size() == 1 ? "a line around the JSON tells" : counted(lines.size(), "line") + " around the JSON tell";
    diagnostics.push_back(makeWarning(Stage::Parse, Code::SkippedError, subject + " of an error",
                                      "Read it in the file: what failed is missing here.",
                                      SourceRange{file, start, start}));
}

std::vector<std::string> readableFilesIn(const std::string& folder) {
    std::vector<std::string> paths;
    // Records come last, since beside other files they are laid over those.
    for (auto reader = allReaders().rbegin(); reader != allReaders().rend(); ++reader)
        if (reader->filesIn)
            append(paths, reader->filesIn(folder));
    return paths;
}

} // namespace

Inputs Inputs::reportingTo(Diagnostics& diagnostics) const {
    Inputs other(sources_, buffers_, diagnostics);
    other.sourceFiles_ = sourceFiles_;
    other.readsTofuFiles_ = readsTofuFiles_;
    return other;
}

Inputs Inputs::readingAsTerraform() const {
    Inputs other = *this;
    other.readsTofuFiles_ = false;
    return other;
}

FileId Inputs::addTextRead(const std::string& path, std::string text, bool quotable, std::optional<Dialect> dialect) {
    const auto stray = static_cast<std::uint32_t>(std::min(firstStray_.value_or(0), text.size()));
    const FileId file = sources_.add(path, std::move(text), quotable, dialect, coding_);
    if (firstStray_)
        diagnostics_.push_back(makeWarning(Stage::Parse, Code::NotUtf8,
                                           "this byte is not UTF-8, so the whole file is read as Windows-1252",
                                           "Save it as UTF-8.", SourceRange{file, stray, stray}));
    return file;
}

std::vector<Input> Inputs::openUnits(const std::string& folder) {
    const std::vector<terragrunt::UnitFile> files = terragrunt::findUnitFiles(folder);
    if (files.empty())
        refuse(folder,
               "a folder with no record and no Terraform source directly in it, and no unit of Terragrunt below",
               describeKnownFormats());
    std::vector<Input> inputs;
    for (const auto& [unit, path] : files) {
        std::optional<Input> input = openFile(path);
        if (!input)
            continue;
        input->unit = unit;
        inputs.push_back(std::move(*input));
    }
    return inputs;
}

std::vector<Input> Inputs::open(const std::string& path) {
    std::vector<std::string> files{path};
    std::error_code error;
    if (std::filesystem::is_directory(path, error))
        files = withUnsavedFiles(readableFilesIn(path));
    if (files.empty())
        return openUnits(path);
    std::vector<Input> inputs;
    for (const std::string& file : files) {
        std::optional<Input> input = openFile(file);
        if (input)
            inputs.push_back(std::move(*input));
    }
    return inputs;
}

std::optional<Input> Inputs::openLog(const std::string& path) {
    std::optional<Input> input = openFile(path, Expecting::Log);
    if (input && input->reader->format != Format::ApplyLog)
        return refuse(path, "not the log of an apply",
                      "Keep one with `terraform apply -json tfplan | tee apply.jsonl`, or save what `apply` prints.");
    return input;
}

std::vector<FileId> Inputs::openFolder(const std::string& folder, Format format) {
    const std::vector<std::string> paths =
        readsTofuFiles_ ? readerOf(format).filesIn(folder) : terraform::terraformsOwnFilesIn(folder);
    std::vector<FileId> files;
    for (const std::string& path : withUnsavedFiles(paths)) {
        if (const FileId* known = lookUp(*sourceFiles_, path))
            files.push_back(*known);
        else if (const std::optional<Input> input = openFile(path))
            files.push_back(input->file);
    }
    return files;
}

std::optional<FileId> Inputs::openSource(const std::string& path, bool quotable) {
    if (const FileId* known = lookUp(*sourceFiles_, path))
        return *known;
    std::optional<std::string> text = readText(path);
    if (!text)
        return std::nullopt;
    if (isBinary(*text))
        return refuseUnknown(path);
    return (*sourceFiles_)[path] = addTextRead(path, std::move(*text), quotable, Dialect::Hcl);
}

std::optional<FileId> Inputs::findOpenSource(const std::string& path) const {
    const FileId* known = lookUp(*sourceFiles_, path);
    return known ? std::optional(*known) : std::nullopt;
}

FileId Inputs::addPacked(std::string path, std::string text) {
    Diagnostics ignored;
    text = toUtf8(decode(std::move(text), path, ignored).value_or(""), "UTF-8");
    return sources_.add(std::move(path), std::move(text), /*quotable=*/true, Dialect::Hcl, Coding::Packed);
}

bool Inputs::isPresent(const std::string& path) const {
    std::error_code error;
    return buffers_.contains(path) || std::filesystem::is_regular_file(path, error);
}

std::optional<FileId> Inputs::openText(const std::string& path) {
    std::optional<std::string> text = readText(path);
    if (!text)
        return std::nullopt;
    // A plan that is named here by mistake must not be quoted.
    const bool quotable = contains(*text, "\t") && !trimmed(*text).starts_with('{');
    return addTextRead(path, std::move(*text), quotable);
}

std::string Inputs::textIfPresent(const std::string& path) {
    return isPresent(path) ? readText(path).value_or("") : "";
}

std::optional<std::string> Inputs::readText(const std::string& path) {
    const std::string* buffer = lookUp(buffers_, path);
    coding_ = Coding::Same;
    firstStray_.reset();
    if (buffer)
        return decode(*buffer, path, diagnostics_, &firstStray_);
    std::optional<std::string> bytes = readFile(path, diagnostics_);
    if (!bytes)
        return std::nullopt;
    const bool hasMark = bytes->starts_with(utf8Mark);
    const std::size_t sizeOfText = bytes->size() - (hasMark ? utf8Mark.size() : 0);
    std::optional<std::string> text = decode(std::move(*bytes), path, diagnostics_, &firstStray_);
    if (text && text->size() != sizeOfText)
        coding_ = Coding::Other;
    else if (hasMark)
        coding_ = Coding::WithByteOrderMark;
    return text;
}

/// A file that an edit has added to a folder counts before it is saved.
std::vector<std::string> Inputs::withUnsavedFiles(std::vector<std::string> paths) const {
    if (paths.empty())
        return paths;
    const std::filesystem::path folder = std::filesystem::path(paths[0]).parent_path();
    for (const auto& [path, text] : buffers_)
        if (path.ends_with(".tf") && std::filesystem::path(path).parent_path() == folder && !has(paths, path))
            paths.push_back(path);
    return paths;
}

std::optional<Input> Inputs::openFile(const std::string& path, Expecting expecting) {
    std::optional<std::string> text = readText(path);
    if (!text)
        return std::nullopt;

    const Reader* ofBytes = findReader<by::Bytes>(*text);
    if (ofBytes)
        return accept(*ofBytes, path, std::move(*text));
    if (isBinary(*text))
        return refuseUnknown(path);

    const Reader* ofWrittenText = findReaderOfWrittenText(path, *text);
    if (ofWrittenText)
        return accept(*ofWrittenText, path, std::move(*text));

    std::string output = withoutTerminalCodes(*text);
    const Reader* ofOutput = findReader<by::Output>(output);
    if (ofOutput)
        return accept(*ofOutput, path, std::move(output));
    if (expecting == Expecting::Log && terraform::isStartOfALog(output))
        return accept(readerOf(Format::ApplyLog), path, std::move(output));

    const std::size_t jsonStart = findJsonStart(output);
    if (jsonStart != std::string::npos) {
        text.reset(); // A plan can be large.
        return openJson(path, std::move(output), jsonStart);
    }

    const Reader* ofProse = findReader<by::Prose>(output);
    if (ofProse)
        return accept(*ofProse, path, std::move(output));
    if (std::optional<std::string> dot = unwrapDot(std::move(output)))
        return Input{.reader = &readerOf(Format::Dot), .file = addTextRead(path, std::move(*dot), /*quotable=*/false)};
    return openAsRecord(path, std::move(*text));
}

std::optional<Input> Inputs::openJson(const std::string& path, std::string text, std::size_t start) {
    blankLinePrefixes(text, start);
    constexpr bool quotable = false; // A program printed it.
    const FileId file = addTextRead(path, std::move(text), quotable);
    const std::size_t reported = diagnostics_.size();
    const std::optional<JsonDocuments> documents = parseJsonDocuments(sources_, file, start, diagnostics_);
    if (!documents) {
        const bool isExplained = diagnostics_.size() > reported;
        if (!isExplained)
            refuseUnknown(path);
        return std::nullopt;
    }

    Input input = recogniseDocuments(file, documents->whole);
    const std::optional<Diagnostic> loss = describeLostStart(input, documents->remnants);
    if (loss) {
        diagnostics_.push_back(*loss);
        if (loss->severity == Severity::Error)
            return std::nullopt;
    }
    if (!input.reader)
        return refuseUnknown(path);
    if (input.reader->format == Format::Refused)
        return refuse(path, input.reader->refusal, input.reader->hint, input.reader->code);
    input.skippedLines = documents->skippedLines.size();
    warnOfSkippedErrors(documents->skippedLines, file, sources_, diagnostics_);
    return input;
}

/// What is nothing else is a record, whose parser can then say what is wrong with it.
Input Inputs::openAsRecord(const std::string& path, std::string text) {
    // A redirect of a command that failed leaves such a file, and "no changes" must not pass for its answer.
    if (trimmed(text).empty() && !hasEnding(path, {".infra"}))
        diagnostics_.push_back(makeWarning(Stage::Parse, Code::EmptyFile, shownPath(path) + " is empty",
                                           "If it should hold a plan, the command that wrote it has failed."));
    return accept(readerOf(Format::Record), path, std::move(text)).value();
}

std::optional<Input> Inputs::accept(const Reader& reader, const std::string& path, std::string text) {
    if (reader.format == Format::Refused)
        return refuse(path, reader.refusal, reader.hint, reader.code);
    const FileId file = addTextRead(path, std::move(text), isWrittenByPeople(reader), reader.dialect);
    if (reader.dialect == Dialect::Hcl)
        sourceFiles_->emplace(path, file);
    return Input{.reader = &reader, .file = file};
}

std::nullopt_t Inputs::refuse(const std::string& path, std::string_view what, std::string_view hint, Code code) {
    diagnostics_.push_back(
        makeError(Stage::Call, code, fmt::format("{} is {}", shownPath(path), what), std::string(hint)));
    return std::nullopt;
}

std::nullopt_t Inputs::refuseUnknown(const std::string& path) {
    return refuse(path, "not a format that Rehearse reads", describeKnownFormats());
}

std::vector<FileId> filesOf(const std::vector<Input>& inputs) {
    std::vector<FileId> files;
    files.reserve(inputs.size());
    for (const Input& input : inputs)
        files.push_back(input.file);
    return files;
}

} // namespace rehearse
