#include "engine/editing/diff.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <fmt/format.h>
#include <map>

namespace rehearse {
namespace {

constexpr std::size_t mostContext = 3;

/// Old lines from `first` up to `end`, and what comes in their place.
struct ChangedLines {
    std::size_t first = 0;
    std::size_t end = 0;
    std::vector<std::string> added{};
};

std::vector<std::string> splitKeepingEnds(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
        lines.emplace_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return lines;
}

class FileDiffer {
public:
    FileDiffer(const SourceFile& file, std::vector<SourceRange> quotable)
        : file_(file), quotable_(std::move(quotable)) {}

    /// The edits are in the order of the text.
    std::vector<Hunk> hunksOf(std::span<const Edit> edits) const {
        std::vector<ChangedLines> changes;
        while (!edits.empty()) {
            ChangedLines change = takeEditsOfSameLines(edits);
            dropSameLines(change);
            if (change.first < change.end || !change.added.empty())
                changes.push_back(std::move(change));
        }
        std::vector<Hunk> hunks;
        for (std::size_t first = 0; first < changes.size();) {
            std::size_t end = first + 1;
            while (end < changes.size() && areClose(changes[end - 1], changes[end]))
                ++end;
            hunks.push_back(hunkOf(changes, first, end));
            first = end;
        }
        return hunks;
    }

private:
    std::size_t lineCount() const { return file_.lineStarts.size() - (file_.lineStarts.back() == file_.text.size()); }

    std::size_t startOf(std::size_t line) const {
        return line < file_.lineStarts.size() ? file_.lineStarts[line] : file_.text.size();
    }

    std::size_t lineAt(std::size_t offset) const {
        return static_cast<std::size_t>(std::ranges::upper_bound(file_.lineStarts, offset) - file_.lineStarts.begin()) -
               1;
    }

    std::string textBetween(std::size_t begin, std::size_t end) const {
        const bool hasMark = begin == 0 && file_.coding == Coding::WithByteOrderMark;
        return std::string(hasMark ? utf8Mark : "") + file_.text.substr(begin, end - begin);
    }

    std::string textOf(std::size_t line) const { return textBetween(startOf(line), startOf(line + 1)); }

    std::string withOwnLineEnds(const std::string& text) const {
        if (!textOf(0).ends_with("\r\n"))
            return text;
        const std::vector<std::string_view> lines = split(text, '\n');
        return join({lines.begin(), lines.end()}, "\r\n");
    }

    ChangedLines takeEditsOfSameLines(std::span<const Edit>& edits) const {
        ChangedLines change{.first = lineAt(edits[0].range.begin)};
        std::string text = textBetween(startOf(change.first), edits[0].range.begin);
        std::size_t copied = edits[0].range.begin;
        for (; !edits.empty() && lineAt(edits[0].range.begin) == lineAt(copied); edits = edits.subspan(1)) {
            text += file_.text.substr(copied, edits[0].range.begin - copied) + withOwnLineEnds(edits[0].text);
            copied = edits[0].range.end;
        }
        change.end = std::min(lineAt(copied) + 1, lineCount());
        change.added = splitKeepingEnds(text + file_.text.substr(copied, startOf(change.end) - copied));
        return change;
    }

    void dropSameLines(ChangedLines& change) const {
        const auto hasBoth = [&] { return change.first < change.end && !change.added.empty(); };
        for (; hasBoth() && change.added.back() == textOf(change.end - 1); --change.end)
            change.added.pop_back();
        for (; hasBoth() && change.added.front() == textOf(change.first); ++change.first)
            change.added.erase(change.added.begin());
    }

    bool isQuotable(std::size_t line) const {
        const std::string text = textOf(line);
        const std::size_t first = text.find_first_not_of(" \t\r\n{}");
        const auto holdsIt = [&](SourceRange range) {
            return range.begin <= startOf(line) + first && startOf(line) + first < range.end;
        };
        return first == std::string::npos || std::ranges::any_of(quotable_, holdsIt);
    }

    bool areClose(const ChangedLines& earlier, const ChangedLines& later) const {
        if (later.first - earlier.end > 2 * mostContext)
            return false;
        for (std::size_t line = earlier.end; line < later.first; ++line)
            if (!isQuotable(line))
                return false;
        return true;
    }

    /// `patch` takes less context on one side to mean the edge of the file, so both sides get the same.
    std::size_t contextAround(std::size_t first, std::size_t end) const {
        for (std::size_t count = 0; count < mostContext; ++count) {
            const bool stopsAbove = count < first && !isQuotable(first - count - 1);
            const bool stopsBelow = end + count < lineCount() && !isQuotable(end + count);
            if (stopsAbove || stopsBelow)
                return count;
        }
        return mostContext;
    }

    Hunk hunkOf(const std::vector<ChangedLines>& changes, std::size_t first, std::size_t end) const {
        std::size_t context = contextAround(changes[first].first, changes[end - 1].end);
        if (first > 0)
            context = std::min(context, (changes[first].first - changes[first - 1].end) / 2);
        if (end < changes.size())
            context = std::min(context, (changes[end].first - changes[end - 1].end) / 2);

        Hunk hunk{.linesBefore = changes[first].first - std::min(context, changes[first].first)};
        std::size_t line = hunk.linesBefore;
        const auto addOldLines = [&](char sign, std::size_t upTo) {
            for (; line < upTo; ++line)
                hunk.lines.push_back({sign, textOf(line)});
        };
        for (const ChangedLines& change : std::span(changes).subspan(first, end - first)) {
            addOldLines(' ', change.first);
            addOldLines('-', change.end);
            for (const std::string& added : change.added)
                hunk.lines.push_back({'+', added});
        }
        addOldLines(' ', std::min(line + context, lineCount()));
        return hunk;
    }

    const SourceFile& file_;
    std::vector<SourceRange> quotable_;
};

/// An empty range is named by the line before it.
std::string describeRange(std::size_t linesBefore, std::size_t count) {
    return fmt::format("{},{}", count == 0 ? linesBefore : linesBefore + 1, count);
}

std::string headOfFile(const Hunk& hunk) {
    const char* end = contains(hunk.path, " ") ? "\t\n" : "\n"; // Without the tab, the name would end at its space.
    const std::string oldName = hunk.isOfNewFile ? "/dev/null" : "a/" + hunk.path;
    return fmt::format("--- {}{}+++ b/{}{}", oldName, end, hunk.path, end);
}

} // namespace

std::string Hunk::Line::shown() const {
    std::string_view content = text;
    if (content.starts_with(utf8Mark))
        content.remove_prefix(utf8Mark.size());
    const std::vector<std::string_view> parts = split(content.substr(0, content.find_last_not_of("\r\n") + 1), '\t');
    if (trimmed(content).empty())
        return {sign};
    return fmt::format("{} {}", sign, join({parts.begin(), parts.end()}, "  "));
}

std::vector<Hunk::Line> Hunk::changesInBrief() const {
    std::vector<Line> changes = lines;
    std::erase_if(changes, [](const Line& line) { return line.sign == ' ' || trimmed(line.text).empty(); });
    std::size_t indentation = std::string::npos;
    for (const Line& line : changes)
        indentation = std::min(indentation, line.text.find_first_not_of(" \t"));
    for (Line& line : changes)
        line.text.erase(0, indentation);
    return changes;
}

std::string Hunk::describePlace() const {
    if (isOfNewFile)
        return path + ", a new file";
    const auto firstChanged = std::ranges::find_if(lines, [](const Line& line) { return line.sign != ' '; });
    return fmt::format("{}:{}", path, linesBefore + static_cast<std::size_t>(firstChanged - lines.begin()) + 1);
}

std::vector<Hunk> hunksOf(const Loaded& loaded, const Patch& patch) {
    PlacedPatch placed = place(loaded, patch);
    std::ranges::reverse(placed.edits);
    std::map<FileId, std::vector<Edit>> editsByFile;
    for (Edit& edit : placed.edits)
        editsByFile[edit.range.file].push_back(std::move(edit));

    std::vector<Hunk> hunks;
    for (const auto& [file, edits] : editsByFile) {
        std::vector<SourceRange> quotable = patch.quotable;
        std::erase_if(quotable, [own = file](SourceRange range) { return range.file != own; });
        const SourceFile& source = placed.sources[file];
        const std::string path = pathInSourceFolder(loaded, source.path).value_or(source.path);
        for (Hunk& hunk : FileDiffer(source, std::move(quotable)).hunksOf(edits)) {
            hunk.path = path;
            hunk.isOfNewFile = file >= loaded.sources.size();
            hunks.push_back(std::move(hunk));
        }
    }
    return hunks;
}

std::string unifiedDiff(const std::vector<Hunk>& hunks) {
    std::string text;
    std::string path;
    std::size_t removedSoFar = 0;
    std::size_t addedSoFar = 0;
    for (const Hunk& hunk : hunks) {
        if (hunk.path != path) {
            path = hunk.path;
            text += headOfFile(hunk);
            removedSoFar = addedSoFar = 0;
        }
        const auto removed = static_cast<std::size_t>(std::ranges::count(hunk.lines, '-', &Hunk::Line::sign));
        const auto added = static_cast<std::size_t>(std::ranges::count(hunk.lines, '+', &Hunk::Line::sign));
        text += fmt::format("@@ -{} +{} @@\n", describeRange(hunk.linesBefore, hunk.lines.size() - added),
                            describeRange(hunk.linesBefore + addedSoFar - removedSoFar, hunk.lines.size() - removed));
        for (const Hunk::Line& line : hunk.lines) {
            text += line.sign + line.text;
            if (!line.text.ends_with('\n'))
                text += "\n\\ No newline at end of file\n";
        }
        removedSoFar += removed;
        addedSoFar += added;
    }
    return text;
}

} // namespace rehearse
