#pragma once

#include "engine/readers/reading.h"

#include <span>
#include <variant>

namespace rehearse {

enum class Format {
    Record,
    Plan,
    SavedPlan,
    TerraformSource,
    Unit,
    State,
    Dot,
    ApplyLog,
    Catalog,
    StepList,
    SavedState,
    Refused
};

/// The program that would apply an input. Files of one tool are read together, and never with those of another.
struct Tool {
    /// Null for records, which `load` reads for both sides of a change.
    Contents (*read)(const Reading&) = nullptr;
    /// What --from may name, in words, and which of the tool's own formats that is.
    std::string_view startingPoints{};
    std::optional<Format> startingFormat{};
    /// Its files say what exists, which --in-sync would contradict.
    bool knowsItsStart = false;
    /// If not empty, the refusal of --destroy and of another tool's files.
    std::string_view standsAlone{};
};

/// The ways to recognise a file. They are tried in this order, each with every row of the table that uses it.
namespace by {

/// What was unpacked and is no text.
struct Bytes {
    bool (*test)(std::string_view bytes);
};
struct Name {
    bool (*test)(std::string_view path);
};
/// A text that people write, and that a message may quote.
struct Start {
    bool (*test)(std::string_view text);
};
/// What a program printed, without its terminal codes. It may hold JSON that is not the point.
struct Output {
    bool (*test)(std::string_view text);
};
/// One of the JSON documents in the file.
struct Document {
    bool (*test)(Json root);
};
/// What a program printed, if it holds no JSON.
struct Prose {
    bool (*test)(std::string_view text);
};

} // namespace by

/// A row of the table of readers: one kind of file.
struct Reader {
    Format format = Format::Refused;
    std::variant<by::Bytes, by::Name, by::Start, by::Output, by::Document, by::Prose> recognised{};
    /// Null for a file that only goes with others.
    const Tool* tool = nullptr;
    /// How the list of known formats names it; empty to leave it out.
    std::string_view listedAs{};
    /// Its name in the plural, if a call may hold only one.
    std::string_view onlyOneOf{};
    std::optional<Dialect> dialect{};
    /// Its files in a folder that is opened.
    std::vector<std::string> (*filesIn)(const std::string& folder) = nullptr;
    /// For a refused one: what it is, and the way out.
    std::string_view refusal{};
    std::string_view hint{};
    Code code = Code::Unrecognised;
};

std::span<const Reader> allReaders();
const Reader& readerOf(Format format);
/// "It reads records ...", as the hint for a file that is none of them.
std::string describeKnownFormats();

} // namespace rehearse
