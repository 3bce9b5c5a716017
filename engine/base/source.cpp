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

constexpr std::size_t kilobyte = 1024;

std::vector<std::size_t> countByKilobyte(std::string_view text) {
    std::vector<std::size_t> counts{0};
    for (; text.size() >= kilobyte; text.remove_prefix(kilobyte))
        counts.push_back(counts.back() + characterCount(text.substr(0, kilobyte)));
    return counts;
}

std::size_t charactersBetween(const SourceFile& file, std::size_t begin, std::size_t end) {
    const std::string_view text = file.text;
    if (end - begin < kilobyte || file.charactersBefore.empty())
        return characterCount(text.substr(begin, end - begin));
    const auto countUpTo = [&](std::size_t offset) {
        return file.charactersBefore[offset / kilobyte] +
               characterCount(text.substr(offset - offset % kilobyte, offset % kilobyte));
    };
    return countUpTo(std::min(end, text.size())) - countUpTo(begin);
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
    if (quotable)
        file.charactersBefore = countByKilobyte(file.text);
    files_.push_back(std::make_shared<const SourceFile>(std::move(file)));
    return static_cast<FileId>(files_.size() - 1);
}

Place Sources::locate(SourceRange range) const {
    const SourceFile& file = *files_[range.file];
    const auto nextLine = std::ranges::upper_bound(file.lineStarts, range.begin);
    const auto line = static_cast<std::size_t>(nextLine - file.lineStarts.begin());
    const std::size_t lineStart = file.lineStarts[line - 1];
    const std::size_t lineEnd = nextLine == file.lineStarts.end() ? file.text.size() : *nextLine;

    Place place{.path = file.path, .line = line, .column = charactersBetween(file, lineStart, range.begin) + 1};
    if (file.quotable) {
        const std::string_view whole = std::string_view(file.text).substr(lineStart, lineEnd - lineStart);
        place.lineText = whole.substr(0, whole.find_last_not_of("\r\n") + 1);
    }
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
