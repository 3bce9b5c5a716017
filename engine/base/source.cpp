#include "engine/base/source.h"

#include "engine/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace rehearse {
namespace {

std::vector<std::uint32_t> findLineStarts(std::string_view text) {
    std::vector<std::uint32_t> starts{0};
    std::size_t lineEnd = text.find('\n');
    while (lineEnd != std::string_view::npos) {
        starts.push_back(static_cast<std::uint32_t>(lineEnd + 1));
        lineEnd = text.find('\n', lineEnd + 1);
    }
    return starts;
}

} // namespace

FileId Sources::add(std::string path, std::string text, bool quotable, std::optional<Dialect> dialect, Coding coding) {
    std::vector<std::uint32_t> lineStarts = findLineStarts(text);
    SourceFile file{.path = std::move(path),
                    .text = std::move(text),
                    .quotable = quotable,
                    .dialect = dialect,
                    .lineStarts = std::move(lineStarts),
                    .coding = coding};
    files_.push_back(std::make_shared<const SourceFile>(std::move(file)));
    return static_cast<FileId>(files_.size() - 1);
}

Place Sources::locate(SourceRange range) const {
    const SourceFile& file = *files_[range.file];
    const auto nextLine = std::ranges::upper_bound(file.lineStarts, range.begin);
    const auto line = static_cast<std::size_t>(nextLine - file.lineStarts.begin());
    const std::size_t lineStart = file.lineStarts[line - 1];
    const std::string_view fromLineStart = std::string_view(file.text).substr(lineStart);
    const std::string_view beforeRange = fromLineStart.substr(0, range.begin - lineStart);

    Place place{.path = file.path, .line = line, .column = characterCount(beforeRange) + 1};
    if (file.quotable)
        place.lineText = fromLineStart.substr(0, fromLineStart.find_first_of("\r\n"));
    return place;
}

std::string_view Sources::textOf(SourceRange range) const {
    return std::string_view(files_[range.file]->text).substr(range.begin, range.end - range.begin);
}

std::string Sources::describe(SourceRange range) const {
    const Place place = locate(range);
    return fmt::format("{}:{}:{}", place.path, place.line, place.column);
}

} // namespace rehearse
