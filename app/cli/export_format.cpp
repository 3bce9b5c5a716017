#include "app/cli/export_format.h"

#include <fmt/format.h>

namespace rehearse {
namespace {

using Holds = FileFormat::Holds;

std::optional<Diagnostic> findMisfitOfGraph(const Arguments& arguments) {
    if (arguments.page.subject == Subject::Graph && !arguments.round && !arguments.series)
        return std::nullopt;
    return wrongOption(
        fmt::format("{} hold only the graph, with no time", listTitles(Holds::GraphOnly, "and")),
        fmt::format("Leave out --view, --round and --series, or write {}.", listEndings(Holds::Picture)));
}

std::optional<Diagnostic> findMisfitOfFilm(const Arguments& arguments, const FileFormat& format) {
    const Page& page = arguments.page;
    if (arguments.round || arguments.series)
        return wrongOption("a film plays the whole apply", "Leave out --round and --series.");
    if (page.subject == Subject::Sweep || page.subject == Subject::Script)
        return wrongOption("that view has nothing to play", "A film is of --view graph, change, timeline or capacity.");
    if (page.isTransparent && format.isBitmap)
        return wrongOption("a GIF needs its ground, or its text would fray",
                           "Leave out --transparent, or write .svg with --animate.");
    return std::nullopt;
}

std::optional<Diagnostic> findMisfitOfReview(const Arguments& arguments, const FileFormat& format) {
    const Page& page = arguments.page;
    const bool asksForAMoment = page.subject != Subject::Graph || arguments.round || arguments.series;
    const bool asksForALook = page.title || arguments.isShapeGiven || page.direction != Page::Direction::Best ||
                              page.isTransparent || arguments.dark;
    if (asksForAMoment || asksForALook)
        return wrongOption(
            fmt::format("{} holds the whole review, in its reader's own colours and width", format.title),
            fmt::format("Leave out the options of a picture, such as --round, --page and --theme, or write {}.",
                        listEndings(Holds::Picture)));
    if (format.holds == Holds::Comment && (arguments.view != ViewOptions() || arguments.drawsTheChange))
        return wrongOption("a comment chooses its own picture", "Leave out the options of the view, or write .mmd.");
    return std::nullopt;
}

std::optional<Diagnostic> findMisfit(const Arguments& arguments, const FileFormat& format) {
    if (arguments.isOneFile && !format.hasPages)
        return wrongOption(fmt::format("--one-file: {} has no pages", format.title), "Write a PDF.");
    if (arguments.showValues && !format.holdsReview())
        return wrongOption(fmt::format("--show-values: {} never holds a value", format.title), "Write .md or .html.");
    if (format.holds == Holds::GraphOnly)
        return findMisfitOfGraph(arguments);
    if (format.holdsFilm())
        return findMisfitOfFilm(arguments, format);
    if (format.holdsReview())
        return findMisfitOfReview(arguments, format);
    return std::nullopt;
}

} // namespace

const FileFormat* chooseFormat(const Arguments& arguments, Diagnostics& diagnostics) {
    const FileFormat* format = formatOf(arguments.output);
    if (!format) {
        diagnostics.push_back(wrongOption(fmt::format("the ending of {} names no format", arguments.output),
                                          fmt::format("End it in {}.", listEndings())));
        return nullptr;
    }
    if (arguments.animate)
        format = filmFormatOf(arguments.output);
    if (!format) {
        diagnostics.push_back(wrongOption(fmt::format("--animate: {} cannot hold a film", arguments.output),
                                          fmt::format("End it in {}.", listEndings(Holds::Film))));
        return nullptr;
    }
    if (const std::optional<Diagnostic> misfit = findMisfit(arguments, *format)) {
        diagnostics.push_back(*misfit);
        return nullptr;
    }
    return format;
}

} // namespace rehearse
