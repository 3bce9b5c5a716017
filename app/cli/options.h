#pragma once

#include "app/cli/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace rehearse {

struct NumberRange {
    double least = 0;
    double most = 0;
    bool isWhole = false;
};

constexpr NumberRange anyCount{.most = 1e9, .isWhole = true};

/// Throws CLI::ValidationError if the text is no such number.
double numberWithin(const std::string& option, std::string_view text, NumberRange range);

/// Declares the options of one subcommand, or of the window. `what` is the word that --help shows for a value.
class Options {
public:
    using Take = std::function<void(const std::string&)>;

    Options(CLI::App& app, Arguments& arguments) : app_(app), arguments_(arguments) {}

    /// Where the values go.
    Arguments& arguments() { return arguments_; }
    /// The heading in --help of those that follow.
    void beginGroup(std::string title) { group_ = std::move(title); }

    /// A word with no option before it, which must be there.
    void positional(const std::string& name, std::string& target, const std::string& help);
    /// The request's inputs.
    CLI::Option* inputs(const std::string& name, const std::string& what, const std::string& help);
    CLI::Option* flag(const std::string& name, bool& target, const std::string& help);
    CLI::Option* flag(const std::string& name, const std::string& help, const std::function<void()>& take);
    CLI::Option* text(const std::string& name, const std::string& what, const std::string& help, const Take& take);
    CLI::Option* text(const std::string& name, const std::string& what, const std::string& help, std::string& target);
    CLI::Option* repeated(const std::string& name, const std::string& what, const std::string& help, const Take& take);
    /// It repeats, and each value is taken in its turn among those of all such options.
    void inOrder(const std::string& name, const std::string& what, const std::string& help, const Take& take);
    CLI::Option* number(const std::string& name, const std::string& what, const std::string& help, NumberRange range,
                        const std::function<void(double)>& take);
    /// `take` gets the index of the choice.
    CLI::Option* choice(const std::string& name, const std::vector<std::string>& choices, const std::string& help,
                        const std::function<void(std::size_t)>& take);

private:
    CLI::App& app_;
    Arguments& arguments_;
    std::string group_;
};

} // namespace rehearse
