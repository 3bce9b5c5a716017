#pragma once

#include "app/export/picture.h"
#include "engine/load/load.h"
#include "engine/rehearsal/rehearsal.h"
#include "engine/review/gate.h"

namespace rehearse {

struct Subcommand;

struct Arguments {
    /// Null opens the window.
    const Subcommand* subcommand = nullptr;
    Request request{};
    ApplyOptions apply{};
    ViewOptions view{};
    Gate gate{};

    bool json = false;
    bool strict = false;
    bool dot = false;
    bool markdown = false;
    bool layout = false;
    bool junctions = false;
    bool showValues = false;
    bool scenarios = false;
    bool sweep = false;
    std::optional<double> mostDowntime{};
    std::string saveState{};

    std::string output{};
    Page page{};
    bool isShapeGiven = false;
    bool animate = false;
    /// Nothing unless --view is given.
    std::optional<bool> drawsTheChange{};
    std::string size{};
    std::optional<Choice> choice{};
    std::optional<std::size_t> round{};
    bool series = false;
    bool isOneFile = false;
    std::optional<double> scale{};
    std::optional<bool> dark{};
    std::string pool{};
    std::string example{};

    /// Help or the version: print it and do nothing else.
    std::string answer{};
};

/// A wrong call is reported. `json` is right even then.
Arguments parseArguments(std::vector<std::string> words, Diagnostics& diagnostics);

} // namespace rehearse
