#pragma once

#include "engine/base/diagnostic.h"

#include <QByteArrayList>
#include <optional>
#include <span>

namespace rehearse {

struct ExportJob;

/// The bytes of a file, one part after another. Joining those of a large one would double its memory.
using FileParts = QByteArrayList;

/// A kind of file that can be exported. The exporter, the dialog, the clipboard and the command line know no more of
/// a format than its row of the table in formats.cpp.
struct FileFormat {
    enum class Holds {
        /// Any subject, at any moment, in either theme.
        Picture,
        /// The graph alone, with no time, for another program to draw.
        GraphOnly,
        /// The graph, the timeline or the scenarios, played from start to end.
        Film,
        /// The verdict, the findings and the safe way, with a picture of its own choice.
        Comment,
        /// Those, with the graph and the timeline to play.
        WebPage,
    };

    std::string_view ending{};
    /// Recognised too, but never suggested.
    std::string_view otherEnding{};
    std::string_view title{};
    /// "A pull-request comment": what it is for, where its title does not tell.
    std::string_view purpose{};
    std::string_view mediaType{};
    Holds holds = Holds::Picture;
    /// It is made of pixels, so the scale applies.
    bool isBitmap = false;
    double usualScale = 2;
    bool hasPages = false;
    /// Nothing if the bytes cannot be made, which has been reported.
    std::optional<FileParts> (*encode)(const ExportJob& job, Diagnostics& diagnostics) = nullptr;

    /// By its ending, in any letter case.
    bool suits(const std::string& path) const;
    bool holdsPicture() const { return holds == Holds::Picture; }
    bool holdsFilm() const { return holds == Holds::Film; }
    bool holdsReview() const { return holds == Holds::Comment || holds == Holds::WebPage; }
    /// It has a subject, a shape, a title and a theme.
    bool isComposed() const { return holdsPicture() || holdsFilm(); }
};

/// In the order in which they are offered. The first is the default.
std::span<const FileFormat> fileFormats();
/// The first that suits a path. Null if none does.
const FileFormat* formatOf(const std::string& path);
/// The same among the films.
const FileFormat* filmFormatOf(const std::string& path);
/// The one that most programs can paste.
const FileFormat& bitmapFormat();

/// ".svg, .png or .pdf": those of all formats, or of those that hold one thing.
std::string listEndings(std::optional<FileFormat::Holds> holds = {});
/// "DOT and Mermaid", with "and" for the conjunction.
std::string listTitles(FileFormat::Holds holds, std::string_view conjunction);

} // namespace rehearse
