#include "app/cli/arguments.h"

#include "engine/base/containers.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cmath>
#include <filesystem>
#include <fmt/format.h>

namespace rehearse {
namespace {

struct Subcommand {
    std::string_view name;
    Command command;
    std::string_view summary;
};

constexpr Subcommand subcommands[] = {
    {"check", Command::Check, "Every problem of the input, and a record's metrics"},
    {"graph", Command::Graph, "The resources by round, with what each waits for"},
    {"plan", Command::Plan, "What would change, field by field"},
    {"simulate", Command::Simulate, "The apply round by round, and what it does to capacity"},
    {"replay", Command::Replay, "The log of a real apply as a trace, beside the prediction if its plan is given"},
    {"steps", Command::Steps, "Run a step list, and count how much of a record it puts in place"},
    {"export", Command::Export, "A picture as SVG, PNG or PDF, or the graph as DOT or Mermaid"},
};

double numberWithin(const std::string& option, std::string_view text, double least, double most, bool whole) {
    const std::optional<double> number = parseNumber(text);
    if (!number || *number < least || *number > most || (whole && *number != std::floor(*number)))
        throw CLI::ValidationError(option, fmt::format("expected a {}number from {} to {}, but found {}",
                                                       whole ? "whole " : "", least, most, quote(text)));
    return *number;
}

/// Declares the options of one command.
class Options {
public:
    Options(Command command, CLI::App& app, Arguments& arguments) : command_(command), app_(app), to_(arguments) {}

    void declare() {
        addInput();
        const bool runs = isOneOf({Command::Window, Command::Simulate, Command::Export});
        if (runs || command_ == Command::Plan)
            addPlan();
        if (runs || command_ == Command::Steps)
            addFaults();
        if (runs || command_ == Command::Replay)
            addScheduling();
        group_ = "Output";
        if (command_ != Command::Window)
            flag("--json", to_.json, "Print one JSON object");
        if (command_ == Command::Graph) {
            flag("--dot", to_.dot, "Print the graph as DOT")->excludes("--json");
            flag("--layout", to_.layout, "With --json: boxes and curves too")->needs("--json");
        }
        if (command_ == Command::Check)
            flag("--strict", to_.strict, "Fail on warnings too");
        if (isOneOf({Command::Window, Command::Plan, Command::Simulate}))
            flag("--show-values", to_.showValues, "Show a plan's values, but for sensitive ones");
        if (isOneOf({Command::Simulate, Command::Steps}))
            text("--save-state", "FILE", "Keep the world as the run left it, for --from",
                 [&to = to_](const std::string& path) { to.saveState = path; });
        if (command_ == Command::Simulate) {
            flag("--scenarios", to_.scenarios, "Compare the four lifecycle scenarios");
            flag("--sweep", to_.sweep, "Show duration and downtime for each parallelism");
            number("--max-downtime", "SECONDS", "Fail if a pool is at zero for longer", 0, limits::seconds, false,
                   [&to = to_](double seconds) { to.mostDowntime = seconds; });
        }
        if (command_ == Command::Export || command_ == Command::Window)
            addPicture();
    }

private:
    using Take = std::function<void(const std::string&)>;

    bool isOneOf(std::initializer_list<Command> commands) const { return has(commands, command_); }

    CLI::Option* flag(const std::string& name, bool& target, const std::string& help) {
        return app_.add_flag(name, target, help)->group(group_);
    }

    CLI::Option* text(const std::string& name, const std::string& what, const std::string& help, const Take& take) {
        return app_.add_option_function<std::string>(name, take, help)->type_name(what)->group(group_);
    }

    /// Each value is taken whole: CLI11's own lists would split an address at its brackets.
    void repeated(const std::string& name, const std::string& what, const std::string& help, const Take& take) {
        app_.add_option(
                name,
                [take](const CLI::results_t& values) {
                    std::ranges::for_each(values, take);
                    return true;
                },
                help + " (repeats)")
            ->type_name(what)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->group(group_);
    }

    CLI::Option* number(const std::string& name, const std::string& what, const std::string& help, double least,
                        double most, bool whole, const std::function<void(double)>& take) {
        return text(name, what, help,
                    [=](const std::string& value) { take(numberWithin(name, value, least, most, whole)); });
    }

    CLI::Option* choice(const std::string& name, const std::vector<std::string>& choices, const std::string& help,
                        const std::function<void(std::size_t)>& take) {
        return text(name, join(choices, "|"), help, [=](const std::string& value) {
            if (!has(choices, value))
                throw CLI::ValidationError(
                    name, fmt::format("expected {}, but found {}", join(choices, " or "), quote(value)));
            take(static_cast<std::size_t>(std::ranges::find(choices, value) - choices.begin()));
        });
    }

    void addInput() {
        Request& request = to_.request;
        if (command_ == Command::Replay)
            app_.add_option("LOG", request.log, "What `apply` printed, with or without -json")
                ->type_name("")
                ->required();
        if (command_ == Command::Steps)
            app_.add_option("FILE", request.script, "The step list")->type_name("")->required();
        app_.add_option(command_ == Command::Steps ? "--target" : "INPUT", request.inputs,
                        command_ == Command::Steps
                            ? "The record that it should bring about"
                            : "Files or folders, told apart by their content; - is standard input")
            ->type_name(command_ == Command::Steps ? "RECORD" : "")
            ->allow_extra_args(command_ != Command::Steps)
            ->required(!isOneOf({Command::Window, Command::Replay}));
        group_ = "Input";
        text("--from", "FILE", "Start from a saved state or an older record; for a plan, its raw state",
             [&](const std::string& path) { request.from = path; });
        text("--source", "DIR", "The Terraform source of a plan",
             [&](const std::string& path) { request.source = path; });
        text("--graph", "FILE", "The output of `terraform graph` for a plan",
             [&](const std::string& path) { request.graph = path; });
        text("--timings", "LOG", "Learn durations from the log of an apply",
             [&](const std::string& path) { request.timings = path; });
        repeated("--with", "FILE", "Lay a record over the input: durations, pools, what-ifs",
                 [&](const std::string& path) { request.with.push_back(path); });
        text("--environment", "NAME", "Which environment of a record; the first by default",
             [&](const std::string& name) { request.environment = name; });
        choice("--duplicates", {"error", "merge"}, "What two declarations of one address mean",
               [&](std::size_t index) { request.mergeDuplicates = index == 1; });
        flag("--untyped", request.untyped, "Skip a record's types, to see what would get through without them");
        flag("--in-sync", request.inSync, "Start with a catalog or a record in place, but for what --changed names");
        flag("--destroy", request.destroy, "Plan the removal of everything");
    }

    void addPlan() {
        PlanOptions& plan = to_.apply.plan;
        group_ = "What if";
        const auto ask = [&](WhatIf::Kind kind) {
            return [&plan, kind](const std::string& address) { plan.whatIfs.push_back({kind, {address}}); };
        };
        repeated("--replace", "ADDRESS", "Replace it", ask(WhatIf::Kind::Replace));
        repeated("--changed", "ADDRESS", "It has drifted, so update it", ask(WhatIf::Kind::Drift));
        repeated("--create-first", "ADDRESS", "Create its new copy before destroying the old",
                 ask(WhatIf::Kind::CreateFirst));
        choice("--notifications", {"immediate", "batched"}, "Refresh at once, or after everything else",
               [&](std::size_t index) { plan.batched = index == 1; });
        choice("--lifecycle", {"destroy-first", "create-first"}, "Override every resource's rule",
               [&](std::size_t index) { plan.createFirst = index == 1; });
    }

    void addFaults() {
        ApplyOptions& apply = to_.apply;
        repeated("--duration", "'VERB ADDRESS=SECONDS'", "How long one operation takes", [&](const std::string& value) {
            const std::size_t space = value.find(' ');
            const std::size_t sign = value.rfind('=');
            const std::optional<Verb> verb = verbNamed(value.substr(0, space));
            if (!verb || sign == std::string::npos || sign < space)
                throw CLI::ValidationError("--duration", "expected a value such as 'create machine.web=120'");
            apply.plan.whatIfs.push_back(
                {WhatIf::Kind::Duration,
                 {value.substr(space + 1, sign - space - 1)},
                 verb,
                 numberWithin("--duration", value.substr(sign + 1), 0, limits::seconds, false)});
        });
        if (command_ == Command::Steps)
            choice("--on-error", {"halt", "continue"}, "What follows an error",
                   [&](std::size_t index) { apply.policy = index == 0 ? Policy::Halt : Policy::Continue; });
        else
            choice("--on-error", {policyNames.begin(), policyNames.end()}, "What follows a failure",
                   [&](std::size_t index) { apply.policy = static_cast<Policy>(index); });
        repeated("--fail", "OPERATION", "Make an operation fail, or a resource's create or update",
                 [&](const std::string& id) { apply.failing.push_back(id); });
        repeated("--quota", "TYPE=N", "Fail what would bring more than N units of a type to stand",
                 [&](const std::string& value) {
                     const std::size_t sign = value.find('=');
                     if (sign == std::string::npos)
                         throw CLI::ValidationError("--quota", "expected a value such as machine=3");
                     apply.quotas[value.substr(0, sign)] =
                         static_cast<long>(numberWithin("--quota", value.substr(sign + 1), 0, 1e9, true));
                 });
    }

    void addScheduling() {
        ApplyOptions& apply = to_.apply;
        group_ = "Scheduling";
        choice("--schedule", {"rounds", "eager"}, "Wait for each round to end, or start what is ready at once",
               [&](std::size_t index) { apply.schedule = static_cast<Schedule>(index); });
        number("--parallelism", "N", "At most N operations at a time; 0 for no limit", 0, 1e9, true,
               [&](double limit) { apply.parallelism = static_cast<std::size_t>(limit); });
        number("--shuffle", "SEED", "Break ties at random", 0, 9e15, true,
               [&](double seed) { apply.shuffle = static_cast<std::uint64_t>(seed); });
        number("--contention", "K", "An operation that starts beside n others takes 1 + K*n*n times as long", 0, 1000,
               false, [&](double factor) { apply.contention = factor; });
    }

    void addFilters() {
        ViewOptions& view = to_.view;
        const auto focus = [&view]() -> Focus& { return view.focus ? *view.focus : view.focus.emplace(); };
        flag("--changes-only", view.changesOnly, "Leave out what does not change");
        text("--focus", "ADDRESS", "Only this resource or module, what it waits for and what waits for it",
             [focus](const std::string& address) { focus().address = address; });
        number("--hops", "N", "With --focus: at most N edges away", 0, 1e9, true, [focus](double hops) {
            focus().hops = static_cast<std::size_t>(hops);
        })->needs("--focus");
        choice("--follow", {"both", "needs", "dependents"}, "With --focus: which side", [focus](std::size_t index) {
            focus().side = static_cast<Focus::Side>(index);
        })->needs("--focus");
        choice("--fold", {"auto", "none", "all"}, "Modules and instances; auto folds above 150 resources",
               [&](std::size_t index) { view.folding = static_cast<Folding>(index); });
        flag("--direct-edges", view.directEdgesOnly, "Leave out the edges that follow from others");
    }

    void addPicture() {
        Arguments& to = to_;
        flag("--operations", to.view.operations, "Draw operations in place of resources");
        addFilters();
        choice("--theme", {"light", "dark"}, "The colours", [&](std::size_t index) { to.dark = index == 1; });
        if (command_ == Command::Window) {
            text("--example", "NAME", "Open a bundled example, such as region",
                 [&](const std::string& name) { to.example = name; });
            return;
        }
        text("-o,--output", "FILE", "Ends in .svg, .png, .pdf, .dot or .mmd", [&](const std::string& path) {
            to.output = path;
        })->required();
        choice("--view", {"graph", "timeline", "capacity"}, "What to draw; capacity is the four scenarios",
               [&](std::size_t index) { to.subject = static_cast<Subject>(index); });
        text("--pool", "NAME", "The pool of --view capacity; the worst by default",
             [&](const std::string& name) { to.pool = name; });
        number("--round", "N", "Show the state at the end of a round, counted from 0", 0, 1e9, true,
               [&](double round) { to.round = static_cast<std::size_t>(round); });
        flag("--series", to.series, "Write a numbered file for the start and for each round")->excludes("--round");
        number("--scale", "F", "Pixels for each point of a PNG; 2 by default", 0.05, 16, false,
               [&](double scale) { to.scale = scale; });
    }

    Command command_;
    CLI::App& app_;
    Arguments& to_;
    std::string group_;
};

std::string overview() {
    std::string text = "Watch an infrastructure change before you run it.\n\nWith no subcommand, the window opens. "
                       "These need no display, and each has its own --help:\n";
    for (const Subcommand& subcommand : subcommands)
        text += fmt::format("  {:<10}{}\n", subcommand.name, subcommand.summary);
    return text;
}

/// Otherwise a slip in a subcommand would open a window on a file that does not exist.
void refuseMistypedSubcommand(const std::string& word) {
    std::vector<std::string> names;
    for (const Subcommand& subcommand : subcommands)
        names.emplace_back(subcommand.name);
    std::error_code error;
    if (const std::string hint = didYouMean(word, names); !hint.empty() && !std::filesystem::exists(word, error))
        throw CLI::ValidationError(fmt::format("{} is neither a subcommand nor a file. {}", word, hint));
}

} // namespace

Arguments parseArguments(std::vector<std::string> words, Diagnostics& diagnostics) {
    Arguments arguments;
    const bool wantsJson = has(words, "--json");
    const Subcommand* chosen = std::ranges::find(subcommands, words.empty() ? "" : words[0], &Subcommand::name);
    const bool isWindow = chosen == std::end(subcommands);
    CLI::App app(isWindow ? overview() : std::string(chosen->summary), isWindow ? "rehearse" : "rehearse " + words[0]);
    app.get_formatter()->column_width(36);
    app.set_version_flag("--version", "rehearse " REHEARSE_VERSION);
    arguments.command = isWindow ? Command::Window : chosen->command;
    Options(arguments.command, app, arguments).declare();
    try {
        if (isWindow && !words.empty())
            refuseMistypedSubcommand(words[0]);
        std::ranges::reverse(words);
        words.resize(words.size() - (isWindow ? 0 : 1));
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
