#include "app/cli/export_format.h"
#include "app/cli/shared_options.h"
#include "app/cli/subcommand.h"
#include "app/export/exporter.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"

#include "app/export/canvas_picture.h"
#include "app/export/film.h"
#include "app/export/page_pictures.h"
#include "app/paint/first_sight.h"
#include "engine/report/json_report.h"
#include <fmt/format.h>

namespace rehearse {
namespace {

void declarePageOptions(Options& options) {
    Page& page = options.arguments().page;
    options.beginGroup("Page");
    options.text("--title", "TEXT", "Your own title; with an empty one, no heading",
                 [&page](const std::string& title) { page.title = shown(title); });
    options.choice("--page", {"fitted", "16:9", "a4"},
                   "The shape; fitted is as large as the contents, and a film is 16:9",
                   [&arguments = options.arguments()](std::size_t index) {
                       arguments.page.shape = static_cast<Page::Shape>(index);
                       arguments.isShapeGiven = true;
                   });
    options.choice("--direction", {"best", "across", "down"}, "The way that time runs in a graph",
                   [&page](std::size_t index) { page.direction = static_cast<Page::Direction>(index); });
    options.flag("--transparent", page.isTransparent, "Leave out the ground");
    options.flag("--grid", page.isGrid, "Lay the scenarios out two by two");
    options.flag("--one-file", options.arguments().isOneFile, "A series as the pages of one PDF")->needs("--series");
}

void declareExportOptions(Options& options) {
    Arguments& arguments = options.arguments();
    addInputs(options);
    addSimulation(options);
    addOutput(options);
    addShowValues(options);
    addView(options);
    options.text("-o,--output", "FILE", "Ends in " + listEndings(), arguments.output)->required();
    options.flag("--animate", arguments.animate, "Make an SVG a film, as a GIF always is");
    options.choice("--view", {"graph", "timeline", "capacity", "sweep", "script", "change"},
                   "What to draw; capacity is the scenarios side by side", [&arguments](std::size_t index) {
                       const bool isTheChange = index > static_cast<std::size_t>(Subject::Script);
                       arguments.page.subject = isTheChange ? Subject::Graph : static_cast<Subject>(index);
                       arguments.drawsTheChange = isTheChange;
                   });
    options.text("--size", "WxH", "What a canvas of that many pixels would first show", arguments.size);
    options.choice("--compare", {choiceNames.begin(), choiceNames.end()}, "What the scenarios differ in",
                   [&arguments](std::size_t index) { arguments.choice = static_cast<Choice>(index); });
    options.text("--pool", "NAME", "The pool of --view capacity; the worst by default", arguments.pool);
    options.number("--round", "N", "Show the state at the end of a round, counted from 0", anyCount,
                   [&arguments](double round) { arguments.round = static_cast<std::size_t>(round); });
    options.flag("--series", arguments.series, "Write a numbered file for the start and for each round")
        ->excludes("--round");
    options.number("--scale", "F", "Pixels for each point; by default 2 in a PNG, and 1.5 in a GIF",
                   {.least = 0.05, .most = 16}, [&arguments](double scale) { arguments.scale = scale; });
    declarePageOptions(options);
}

std::optional<double> chooseMoment(std::size_t round, const Presentation& presentation, Diagnostics& diagnostics) {
    const std::vector<double>& ends = presentation.rehearsal().trace.roundEnds;
    if (round < ends.size())
        return presentation.pace.steps()[round].seconds;
    const bool isExplainedAlready = ends.empty() && hasErrors(diagnostics);
    if (!isExplainedAlready)
        diagnostics.push_back(
            wrongOption(fmt::format("--round: there is no round {}", round),
                        fmt::format("The apply has {}, counted from 0.", counted(ends.size(), "round"))));
    return std::nullopt;
}

std::string choosePool(const std::string& asked, const std::vector<std::string>& worstFirst, Diagnostics& diagnostics) {
    if (asked.empty() && !worstFirst.empty())
        return worstFirst[0];
    if (!asked.empty() && !has(worstFirst, asked))
        diagnostics.push_back(unknownChoice("--pool", "pool at stake named", asked, worstFirst));
    return asked;
}

void checkSubject(const Scene& scene, const Arguments& arguments, Diagnostics& diagnostics) {
    if (arguments.page.subject == Subject::Script && !scene.presentation->study->script)
        diagnostics.push_back(
            wrongOption("--view script: no step list is run", "Name one beside a record that has no error."));
    if (!arguments.choice)
        return;
    if (arguments.page.subject != Subject::Capacity) {
        diagnostics.push_back(wrongOption("--compare is for the scenarios", "Add --view capacity."));
    } else if (!scene.presentation->alternatives->find(*arguments.choice)) {
        const char* name = choiceNames[static_cast<std::size_t>(*arguments.choice)];
        diagnostics.push_back(
            wrongOption(fmt::format("--compare {}: that makes no difference here", name),
                        "It takes a replacement, a failure, a type error, a prevent_destroy or a step list."));
    }
}

/// Nothing without --size, or if it is wrong, which has been reported.
std::optional<QSizeF> chooseCanvas(const Arguments& arguments, const FileFormat& format, Diagnostics& diagnostics) {
    if (arguments.size.empty())
        return std::nullopt;
    const std::vector<std::string_view> sides = split(arguments.size, 'x');
    const auto isASide = [](std::string_view side) {
        const double pixels = isDigits(side) ? parseNumber(side).value_or(0) : 0;
        return pixels >= 200 && pixels <= 8000;
    };
    if (sides.size() != 2 || !std::ranges::all_of(sides, isASide)) {
        diagnostics.push_back(wrongOption(fmt::format("--size: {} is no size", quote(arguments.size)),
                                          "Write it as 810x450, with 200 to 8000 pixels a side."));
        return std::nullopt;
    }
    const Page& page = arguments.page;
    const bool isAPage = page.shape != Page::Shape::Fitted || page.direction == Page::Direction::Down;
    if (page.subject != Subject::Graph || isAPage || !format.isComposed())
        diagnostics.push_back(wrongOption("--size draws the canvas, which is a picture of the graph and no page",
                                          "Use it with --view graph or change, and without --page or --direction."));
    return QSizeF(*parseNumber(sides[0]), *parseNumber(sides[1]));
}

/// What is shared shows what the window would first show in that room. Nothing for a plain picture.
std::optional<Room> roomOfExport(const FileFormat& format, const Page& page) {
    if (page.canvas)
        return roomIn(*page.canvas);
    if (format.holdsFilm())
        return roomOfFilm;
    if (format.holds == FileFormat::Holds::WebPage)
        return roomOfWebPage;
    return std::nullopt;
}

std::shared_ptr<const Presentation> presentForExport(const Invocation& call, const FileFormat& format,
                                                     const Page& page) {
    const Arguments& arguments = call.arguments;
    const bool drawsTheChange = arguments.drawsTheChange.value_or(false);
    const std::optional<Room> room = roomOfExport(format, page);
    ViewOptions view = arguments.view;
    view.changesOnly = view.changesOnly || drawsTheChange;
    view.atAGlance = drawsTheChange || room;

    Drawing drawing{.graphOnly = arguments.page.subject == Subject::Graph,
                    .keepGoing = call.terminal.progressOf("Laying out")};
    if (room) {
        drawing.room = *room;
        drawing.choosesView = !arguments.drawsTheChange;
    }
    drawing.isWithoutPicture = format.holds == FileFormat::Holds::Comment;

    ApplyOptions apply = arguments.apply;
    // To play an apply to its end under the words "will fail" would be a lie.
    if (format.holdsFilm() || format.holds == FileFormat::Holds::WebPage)
        apply.playsRefusals = true;
    std::shared_ptr<const Presentation> first = present(call.loaded, apply, view, drawing);
    if (format.holds != FileFormat::Holds::WebPage || std::ranges::none_of(first->view.cards, &Card::isSummary))
        return first;
    return redraw(first->viewOptions, {.previous = first.get(), .afresh = true, .room = roomOfPannedWebPage});
}

Answer writeExport(const Invocation& call, const FileFormat& format) {
    const Arguments& arguments = call.arguments;
    Diagnostics ofTheSize;
    Page page = pageFor(arguments.request, arguments.page);
    page.canvas = chooseCanvas(arguments, format, ofTheSize);
    if (!ofTheSize.empty())
        return call.answer(ofTheSize);

    if (format.holdsFilm() && !arguments.isShapeGiven)
        page.shape = Page::Shape::Slide;

    Scene scene{.presentation = presentForExport(call, format, page)};
    if (arguments.dark.value_or(false))
        scene.theme = &Theme::dark();
    Diagnostics diagnostics = scene.rehearsal().diagnostics;
    const bool playsRefusalsUnasked = scene.presentation->applyOptions.playsRefusals && !arguments.apply.playsRefusals;
    if (playsRefusalsUnasked && !scene.review().refusedOperations().empty())
        diagnostics = diagnosticsBesideFindings(scene.rehearsal());
    if (arguments.round)
        scene.seconds = chooseMoment(*arguments.round, *scene.presentation, diagnostics);
    scene.pool = choosePool(arguments.pool, scene.presentation->pools, diagnostics);
    scene.choice = arguments.choice.value_or(Choice::Lifecycle);
    if (arguments.pool.empty() && page.subject == Subject::Graph && !format.holdsPicture())
        scene.pool = firstPoolToChart(*scene.presentation);
    checkSubject(scene, arguments, diagnostics);
    const std::optional<Focus>& focus = arguments.view.focus;
    if (focus && !scene.presentation->viewOptions.focus) {
        const std::vector<std::string> addresses = call.loaded->model.addresses();
        diagnostics.push_back(unknownChoice("--focus", "resource or module", focus->address, addresses));
    }
    if (isWrongCall(diagnostics))
        return call.answer(diagnostics);

    const ExportJob job{.scene = scene,
                        .page = page,
                        .format = &format,
                        .scale = arguments.scale.value_or(format.usualScale),
                        .series = arguments.series,
                        .isOneFile = arguments.isOneFile,
                        .showsValues = arguments.showValues,
                        .keepGoing = call.terminal.progressOf("Painting")};
    call.terminal.tell("Painting");
    job.write(arguments.output, diagnostics);
    if (!page.canvas || !arguments.json) {
        Answer answer = call.answer(diagnostics);
        answer.leftToFree.push_back(scene.presentation);
        return answer;
    }
    const FirstView first = measureCanvas(scene, page);
    return call.answer(diagnostics, firstViewJson(call.loaded->sources, diagnostics, first.sight, first.smallestText));
}

Answer runExport(const Invocation& call) {
    Diagnostics diagnostics = call.loaded->diagnostics;
    const FileFormat* format = chooseFormat(call.arguments, diagnostics);
    if (!format || !isWhole(call.loaded->diagnostics))
        return call.answer(diagnostics);
    return writeExport(call, *format);
}

} // namespace

Subcommand exportSubcommand() {
    return {.name = "export",
            .summary = "A picture, a film, a page that plays, a comment, or the graph for another program",
            .declareOptions = declareExportOptions,
            .run = runExport,
            .needsFonts = true};
}

} // namespace rehearse
