#include "app/program.h"

#include "app/cli/subcommand.h"
#include "app/cli/terminal_progress.h"
#include "app/document/examples.h"
#include "app/paint/surface.h"
#include "app/window/main_window.h"
#include "engine/base/containers.h"
#include "engine/base/files.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QSettings>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <unistd.h>

namespace rehearse {
namespace {

bool takesColour(std::FILE* stream) {
    return isatty(fileno(stream)) != 0 && qEnvironmentVariableIsEmpty("NO_COLOR") && qgetenv("TERM") != "dumb";
}

bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

bool writeToStandardOutput(const std::string& text) {
    const std::size_t written = std::fwrite(text.data(), 1, text.size(), stdout);
    return written == text.size() && std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
}

int deliver(const Answer& answer) {
    // On a terminal the end is what stays in sight: an answer's errors, or a check's count.
    if (answer.errorsFirst)
        std::fputs(answer.errors.c_str(), stderr);
    const bool isWritten = writeToStandardOutput(answer.output);
    if (!answer.errorsFirst)
        std::fputs(answer.errors.c_str(), stderr);
    if (isWritten)
        return answer.status;
    std::perror("rehearse: cannot write to standard output");
    return wrongCallStatus;
}

/// Qt takes the user's locale, and Graphviz switches this part of it back and forth while other threads read numbers.
void keepNumbersPlain() {
    std::setlocale(LC_NUMERIC, "C");
}

void introduceApplication() {
    QApplication::setOrganizationName("rehearse");
    QApplication::setApplicationName("rehearse");
    QApplication::setApplicationDisplayName("Rehearse");
    QApplication::setDesktopFileName("local.rehearse.Rehearse");
    QApplication::setApplicationVersion(REHEARSE_VERSION);
}

/// The example's input and what-ifs take the place of any others.
void adoptExample(Arguments& arguments, Diagnostics& diagnostics) {
    const std::optional<Example> example = findExample(arguments.example, diagnostics);
    if (!example)
        return;
    const Arguments own = parseArguments(example->arguments, diagnostics);
    arguments.request = own.request;
    arguments.apply = own.apply;
}

int openWindow(Arguments arguments, char** argv, const Terminal& terminal) {
    constexpr bool json = false;
    if (!hasDisplay()) {
        const Diagnostic noDisplay = makeError(
            Stage::Call, Code::NoDisplay, "there is no display to open the window on",
            "The subcommands need none: try `rehearse simulate FILE` or `rehearse export FILE -o graph.svg`.");
        return deliver(refusal({noDisplay}, json, terminal));
    }
    Diagnostics diagnostics;
    // Standard input can be read only once, and the window reads its input again for each comparison.
    if (has(arguments.request.inputs, "-"))
        arguments.request.buffers["-"] = readFile("-", diagnostics).value_or("");

    int argumentsForQt = 1;
    const QApplication application(argumentsForQt, argv);
    introduceApplication();
    keepNumbersPlain();
    if (!arguments.example.empty())
        adoptExample(arguments, diagnostics);
    if (hasErrors(diagnostics))
        return deliver(refusal(diagnostics, json, terminal));

    MainWindow window(arguments.dark);
    if (!arguments.request.inputs.empty())
        window.document().open(arguments.request, arguments.apply, arguments.view);
    if (const std::optional<Example> example = findExample(arguments.example, diagnostics))
        window.document().setLesson(example->summary);
    window.show();
    const int status = QApplication::exec();
    if (!JobRunner::isAnyAtWork())
        return status;
    // The window does not close during an export, so what still runs was given up. Its end is not waited for.
    QSettings().sync();
    std::_Exit(status);
}

void detachFromDesktop() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme plug-in would look for its display.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    // Qt's complaints are about a desktop, which is not needed.
    QLoggingCategory::setFilterRules("default.warning=false");
}

Answer runWithProgress(const Arguments& arguments, Terminal terminal) {
    std::optional<TerminalProgress> progress;
    if (isatty(fileno(stderr)) != 0 && qgetenv("TERM") != "dumb") {
        progress.emplace([](const std::string& text) { std::fputs(text.c_str(), stderr); }, std::chrono::seconds(1));
        terminal.progress = [&](std::string_view doing, std::optional<double> done) { progress->tell(doing, done); };
    }
    terminal.output = [&](std::string_view part) {
        if (progress)
            progress->end();
        std::fwrite(part.data(), 1, part.size(), stdout);
    };
    return runCommand(arguments, terminal);
}

int runSubcommand(const Arguments& arguments, char** argv, const Terminal& terminal) {
    try {
        int argumentsForQt = 1;
        std::optional<QGuiApplication> fonts;
        std::future<void> fontSearch;
        if (arguments.subcommand->needsFonts) {
            detachFromDesktop();
            fonts.emplace(argumentsForQt, argv);
            keepNumbersPlain();
            fontSearch = std::async(std::launch::async, findFonts);
        }
        std::_Exit(deliver(runWithProgress(arguments, terminal)));
    } catch (const std::exception& error) {
        return deliver(refusal({describeFailure(error)}, arguments.json, terminal));
    }
}

} // namespace

int runProgram(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN); // A quota then fails the write, which is reported, and does not end the program.
    const Terminal terminal{.colourOnOutput = takesColour(stdout), .colourOnErrors = takesColour(stderr)};
    Diagnostics diagnostics;
    const Arguments arguments = parseArguments({argv + 1, argv + argc}, diagnostics);
    if (!diagnostics.empty())
        return deliver(refusal(diagnostics, arguments.json, terminal));
    if (!arguments.answer.empty())
        return deliver({.output = arguments.answer});
    if (arguments.subcommand)
        return runSubcommand(arguments, argv, terminal);
    return openWindow(arguments, argv, terminal);
}

} // namespace rehearse
