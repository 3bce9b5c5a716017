#pragma once

#include "app/cli/arguments.h"
#include "engine/base/json_writer.h"
#include "engine/layout/placement.h"

namespace rehearse {

/// What a subcommand prints, and its exit status.
struct Answer {
    std::string output{};
    std::string errors{};
    int status = 0;
    bool errorsFirst = false;
    /// What it was about. Freeing a large input takes time, which a program that is ending can save.
    std::vector<std::shared_ptr<const void>> leftToFree{};
};

struct Terminal {
    bool colourOnOutput = false;
    bool colourOnErrors = false;
    /// Takes the start of a long output while the rest is made. Without it, the answer has it all.
    TextSink output{};
    /// Hears what is being done, and how much of that is done. May be null.
    std::function<void(std::string_view doing, std::optional<double> done)> progress{};

    void tell(std::string_view doing, std::optional<double> done = {}) const;
    /// For work that reports by itself.
    KeepGoing progressOf(std::string_view doing) const;
};

/// The exit status of a call that is wrong, or whose files cannot be read or written.
constexpr int wrongCallStatus = 2;
bool isWrongCall(const Diagnostics& diagnostics);

/// The arguments must name a subcommand. One that `needsFonts` needs a QGuiApplication to exist.
Answer runCommand(const Arguments& arguments, const Terminal& terminal = {});

/// For a call that got no further than its diagnostics.
Answer refusal(const Diagnostics& diagnostics, bool json, const Terminal& terminal = {});

} // namespace rehearse
