#include "engine/base/text.h"
#include "engine/report/text_report.h"

#include "engine/report/alike_warnings.h"
#include <algorithm>
#include <fmt/format.h>

namespace rehearse {
namespace {

// Of a long line, only about this many bytes are shown on each side of where the range starts.
constexpr std::size_t contextBytes = 100;

/// As much of a line as is shown, ready to print.
struct ShownLine {
    std::string beforeRange{};
    std::string fromRange{};
    /// In characters.
    std::size_t rangeLength = 0;
};

/// The start of the first whole character from `byte` on, or the end of the line.
std::size_t nextCharacterStart(std::string_view line, std::size_t byte) {
    while (byte < line.size() && (line[byte] & 0xC0) == 0x80)
        ++byte;
    return std::min(byte, line.size());
}

ShownLine cutAround(std::string_view line, std::size_t rangeStart, std::size_t rangeBytes) {
    ShownLine shown;
    std::size_t from = 0;
    if (rangeStart > contextBytes) {
        from = nextCharacterStart(line, rangeStart - contextBytes / 2);
        shown.beforeRange = "…";
    }
    shown.beforeRange += printable(line.substr(from, rangeStart - from));

    const std::size_t to = nextCharacterStart(line, rangeStart + contextBytes);
    const std::string_view rest = line.substr(rangeStart, to - rangeStart);
    shown.fromRange = printable(rest);
    if (to < line.size())
        shown.fromRange += "…";
    shown.rangeLength = characterCount(printable(rest.substr(0, rangeBytes)));
    return shown;
}

/// "^~~~"
std::string underlineOf(std::size_t length) {
    std::string underline = "^";
    if (length > 1)
        underline.append(length - 1, '~');
    return underline;
}

/// The line in which a range starts, and the range underlined below it.
std::string excerptOf(const TerminalStyle& style, const Sources& sources, SourceRange range, TextInk ink) {
    const Place place = sources.locate(range);
    if (place.lineText.empty())
        return {};
    std::string line(place.lineText);
    std::ranges::replace(line, '\t', ' ');
    const std::size_t bytesIntoLine = range.begin - sources[range.file].lineStarts[place.line - 1];
    const ShownLine shown = cutAround(line, std::min(bytesIntoLine, line.size()), range.end - range.begin);

    const std::string numbered = style.paint(fmt::format("{:>5} |", place.line), TextInk::Dim);
    const std::string unnumbered = style.paint("      |", TextInk::Dim);
    const std::string indent(characterCount(shown.beforeRange), ' ');
    const std::string underline = style.paint(underlineOf(shown.rangeLength), ink);
    return fmt::format("{} {}{}\n", numbered, shown.beforeRange, shown.fromRange) +
           fmt::format("{} {}{}\n", unnumbered, indent, underline);
}

std::string firstLineOf(const TerminalStyle& style, const Sources& sources, const Diagnostic& diagnostic, TextInk ink) {
    const std::string origin = diagnostic.where ? sources.describe(*diagnostic.where) : "rehearse";
    const std::string severity = style.paint(nameOf(diagnostic.severity), ink);
    const std::string message = style.paint(diagnostic.message, TextInk::Bold);
    const std::string code = style.paint(fmt::format("[{}]", nameOf(diagnostic.code)), TextInk::Dim);
    return fmt::format("{}: {}: {} {}\n", style.paint(origin, TextInk::Bold), severity, message, code);
}

std::string lineOfNote(const TerminalStyle& style, const Sources& sources, const Note& note) {
    std::string text = "  ";
    if (note.where)
        text += style.paint(sources.describe(*note.where) + ": ", TextInk::Dim);
    return text + style.line(note.text);
}

} // namespace

std::string TextReport::diagnostics(const Sources& sources, const Diagnostics& diagnostics) const {
    std::string text;
    constexpr std::size_t mostOthersNamed = 5;
    const AlikeWarnings alike(diagnostics);
    for (std::size_t index = 0; index < diagnostics.size(); ++index) {
        if (alike.isFolded(index))
            continue;
        const Diagnostic diagnostic = alike.shownAt(index, mostOthersNamed);
        const TextInk ink = diagnostic.severity == Severity::Error ? TextInk::Red : TextInk::Yellow;
        text += firstLineOf(style_, sources, diagnostic, ink);
        if (diagnostic.where)
            text += excerptOf(style_, sources, *diagnostic.where, ink);
        for (const Note& note : diagnostic.notes)
            text += lineOfNote(style_, sources, note);
        if (!diagnostic.hint.empty())
            text += "  " + style_.paint("hint:", TextInk::Blue) + " " + style_.line(diagnostic.hint);
    }
    return text;
}

} // namespace rehearse
