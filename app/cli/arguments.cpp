#include "app/cli/arguments.h"

#include "app/cli/shared_options.h"
#include "app/cli/subcommand.h"
#include "engine/base/containers.h"
#include "engine/base/text.h"

#include <filesystem>
#include <fmt/format.h>

namespace rehearse {
namespace {

std::string overview() {
    std::string text = "Watch an infrastructure change before you run it.\n\nWith no subcommand, the window opens. "
                       "These need no display, and each has its own --help:\n";
    for (const Subcommand& subcommand : subcommands())
        text += fmt::format("  {:<10}{}\n", subcommand.name, subcommand.summary);
    return text;
}

void declareWindowOptions(Options& options) {
    addInputs(options, InputsAre::Optional);
    addSimulation(options);
    options.beginGroup("Output");
    addShowValues(options);
    addView(options);
    options.text("--example", "NAME", "Open a bundled example, such as region", options.arguments().example);
}

/// Otherwise a slip in a subcommand would open a window on a file that does not exist.
void refuseMistypedSubcommand(const std::string& word) {
    std::vector<std::string> names;
    for (const Subcommand& subcommand : subcommands())
        names.push_back(subcommand.name);
    const std::string hint = didYouMean(word, names);
    std::error_code ignored;
    if (!hint.empty() && !std::filesystem::exists(word, ignored))
        throw CLI::ValidationError(fmt::format("{} is neither a subcommand nor a file. {}", word, hint));
}

} // namespace

Arguments parseArguments(std::vector<std::string> words, Diagnostics& diagnostics) {
    const bool wantsJson = has(words, "--json");
    Arguments arguments;
    if (!words.empty())
        arguments.subcommand = findSubcommand(words[0]);

    CLI::App app(overview(), "rehearse");
    app.get_formatter()->column_width(36);
    app.set_version_flag("--version", "rehearse " REHEARSE_VERSION);
    Options options(app, arguments);
    if (arguments.subcommand) {
        app.name("rehearse " + arguments.subcommand->name);
        app.description(arguments.subcommand->summary);
        arguments.subcommand->declareOptions(options);
        if (arguments.subcommand->evaluates)
            arguments.request.evaluating.isWanted = true;
        words.erase(words.begin());
    } else {
        declareWindowOptions(options);
    }

    try {
        if (!arguments.subcommand && !words.empty())
            refuseMistypedSubcommand(words[0]);
        std::ranges::reverse(words); // CLI11 takes them from the back.
        app.parse(words);
    } catch (const CLI::CallForHelp&) {
        arguments.answer = app.help();
    } catch (const CLI::CallForVersion& version) {
        arguments.answer = std::string(version.what()) + "\n";
    } catch (const CLI::ParseError& error) {
        diagnostics.push_back(wrongOption(error.what(), fmt::format("See {} --help.", app.get_name())));
    }
    arguments.json = wantsJson;
    return arguments;
}

} // namespace rehearse
