#include "app/export/formats.h"

#include "app/export/encoders.h"
#include "engine/base/text.h"

#include "engine/base/containers.h"
#include <algorithm>
#include <filesystem>
#include <fmt/format.h>

namespace rehearse {
namespace {

constexpr FileFormat formatTable[] = {
    {.ending = ".svg", .title = "SVG", .mediaType = "image/svg+xml", .encode = encodeSvg},
    {.ending = ".png", .title = "PNG", .mediaType = "image/png", .isBitmap = true, .encode = encodePng},
    {.ending = ".pdf", .title = "PDF", .mediaType = "application/pdf", .hasPages = true, .encode = encodePdf},
    {.ending = ".dot",
     .otherEnding = ".gv",
     .title = "DOT",
     .mediaType = "text/plain",
     .holds = FileFormat::Holds::GraphOnly,
     .encode = encodeDot},
    {.ending = ".mmd",
     .title = "Mermaid",
     .mediaType = "text/plain",
     .holds = FileFormat::Holds::GraphOnly,
     .encode = encodeMermaid},
    {.ending = ".md",
     .title = "Markdown",
     .purpose = "a pull-request comment",
     .mediaType = "text/plain",
     .holds = FileFormat::Holds::Comment,
     .encode = encodeComment},
    {.ending = ".html",
     .otherEnding = ".htm",
     .title = "HTML",
     .purpose = "a page that plays",
     .mediaType = "text/plain",
     .holds = FileFormat::Holds::WebPage,
     .encode = encodeWebPage},
    {.ending = ".gif",
     .title = "GIF",
     .purpose = "a film",
     .mediaType = "image/gif",
     .holds = FileFormat::Holds::Film,
     .isBitmap = true,
     .usualScale = 1.5,
     .encode = encodeGif},
    {.ending = ".svg",
     .title = "Animated SVG",
     .purpose = "a film",
     .mediaType = "image/svg+xml",
     .holds = FileFormat::Holds::Film,
     .encode = encodeAnimatedSvg},
};

/// "a, b or c"
std::string enumeration(std::vector<std::string> words, std::string_view conjunction) {
    if (words.size() < 2)
        return join(words, "");
    const std::string last = words.back();
    words.pop_back();
    return fmt::format("{} {} {}", join(words, ", "), conjunction, last);
}

} // namespace

bool FileFormat::suits(const std::string& path) const {
    const std::string given = lowered(std::filesystem::path(path).extension().string());
    return !given.empty() && (given == ending || given == otherEnding);
}

std::span<const FileFormat> fileFormats() {
    return formatTable;
}

const FileFormat* formatOf(const std::string& path) {
    for (const FileFormat& format : formatTable)
        if (format.suits(path))
            return &format;
    return nullptr;
}

const FileFormat* filmFormatOf(const std::string& path) {
    for (const FileFormat& format : formatTable)
        if (format.holdsFilm() && format.suits(path))
            return &format;
    return nullptr;
}

const FileFormat& bitmapFormat() {
    return *std::ranges::find_if(formatTable, &FileFormat::isBitmap);
}

std::string listEndings(std::optional<FileFormat::Holds> holds) {
    std::vector<std::string> endings;
    for (const FileFormat& format : formatTable)
        if ((!holds || format.holds == *holds) && !has(endings, format.ending))
            endings.emplace_back(format.ending);
    return enumeration(std::move(endings), "or");
}

std::string listTitles(FileFormat::Holds holds, std::string_view conjunction) {
    std::vector<std::string> titles;
    for (const FileFormat& format : formatTable)
        if (format.holds == holds)
            titles.emplace_back(format.title);
    return enumeration(std::move(titles), conjunction);
}

} // namespace rehearse
