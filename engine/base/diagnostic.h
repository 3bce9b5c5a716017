#pragma once

#include "engine/base/code.h"
#include "engine/base/source.h"

#include <optional>
#include <string>
#include <vector>

namespace rehearse {

enum class Severity { Error, Warning };

/// `Call` is a wrong option, or a file that cannot be opened, written or recognised.
enum class Stage { Call, Parse, Type, Value, Graph, Plan, Apply };

/// Another place that bears on a diagnostic, such as each link of a cycle.
struct Note {
    std::string text{};
    std::optional<SourceRange> where{};
};

struct Diagnostic {
    Severity severity = Severity::Error;
    Stage stage = Stage::Parse;
    Code code = Code::Internal;
    std::string message{};
    /// The way out.
    std::string hint{};
    std::optional<SourceRange> where{};
    /// The resource to select, if one is at fault.
    std::string address{};
    std::vector<Note> notes{};
    /// Of a cycle among operations: each waits for the next.
    std::vector<std::string> operations{};
};

using Diagnostics = std::vector<Diagnostic>;

Diagnostic makeError(Stage stage, Code code, std::string message, std::string hint = {},
                     std::optional<SourceRange> where = {}, std::string address = {});
Diagnostic makeWarning(Stage stage, Code code, std::string message, std::string hint = {},
                       std::optional<SourceRange> where = {}, std::string address = {});
/// Options or files that do not go together.
Diagnostic wrongOption(std::string message, std::string hint);
/// An option that names something which does not exist.
Diagnostic unknownChoice(std::string_view option, std::string_view what, std::string_view given,
                         const std::vector<std::string>& candidates);

Diagnostic duplicateOf(const std::string& what, SourceRange first, SourceRange again, std::string hint);
/// For an exception that reached the top, such as running out of memory.
Diagnostic describeFailure(const std::exception& error);

/// Whether it says that links may be missing anywhere. One that names a resource doubts only the place of that one.
bool tellsOfAHole(const Diagnostic& diagnostic);

bool hasErrors(const Diagnostics& diagnostics);
/// Whether the input was read whole. If not, edges may be missing, and its graph would mislead.
bool isWhole(const Diagnostics& diagnostics);
/// 0 when fine, 1 for an error in the input, 2 for a wrong call.
int exitStatus(const Diagnostics& diagnostics);
std::string_view nameOf(Stage stage);
std::string_view nameOf(Severity severity);

} // namespace rehearse
