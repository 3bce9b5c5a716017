#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/json.h"
#include "engine/model/apply_log.h"
#include "engine/model/model.h"

namespace rehearse {

class Inputs;
struct Reader;

/// A file that has been decoded, unwrapped and recognised.
struct Input {
    const Reader* reader = nullptr;
    FileId file = 0;
    /// For the formats that are JSON.
    std::vector<JsonDocument> documents{};
    /// For a unit of Terragrunt, or its plan: its path below the folder that was opened.
    std::string unit{};
    /// Those around its JSON.
    std::size_t skippedLines = 0;
};

/// Whether and how the instances of Terraform source are worked out.
struct Evaluating {
    /// `NAME=VALUE`, or the path of a file of such.
    struct Variables {
        std::string text{};
        bool isFile = false;
        bool operator==(const Variables&) const = default;
    };

    /// Nothing if nobody has said.
    std::optional<bool> isWanted{};
    /// The later win.
    std::vector<Variables> variables{};
    std::string workspace{};
    /// A block with no instance is a vertex too, with nothing to do.
    bool showsAbsent = false;

    /// In place of any earlier value that was given for it by name.
    void set(const std::string& name, const std::string& value) {
        std::erase_if(variables,
                      [&](const Variables& given) { return !given.isFile && given.text.starts_with(name + "="); });
        variables.push_back({name + "=" + value});
    }

    bool isOn() const { return isWanted.value_or(!variables.empty() || !workspace.empty()); }
};

struct ReadOptions {
    bool destroy = false;
    /// All is as the input wants it already.
    bool inSync = false;
    /// The user's own. May be null.
    const Facts* facts = nullptr;
    Evaluating evaluating{};
};

/// What a reader is given: the files of one call that are its own, and the way to any further files.
struct Reading {
    const std::vector<Input>& files;
    const ReadOptions& options;
    Inputs& inputs;
    Diagnostics& diagnostics;
};

/// One of several inputs that each bring their own changes.
struct Side {
    struct Need {
        std::size_t side = 0;
        EdgeKind kind = EdgeKind::Recorded;
        Origin origin{};
    };

    /// What stands before each of its addresses.
    std::string name{};
    Model model{};
    Diagnostics diagnostics{};
    /// For a unit: the others that it depends on.
    std::vector<Need> needs{};
};

/// How several sides are applied.
enum class SideOrder {
    /// At once, as if they were one.
    None,
    /// Each is a unit, which starts when those that it depends on are done.
    Forwards,
    /// The same for a destroy, where it starts when those that depend on it are done.
    Backwards,
};

/// What a reader gives.
struct Contents {
    Model model{};
    /// In place of the model, where the files hold several that are to be shown side by side.
    std::vector<Side> sides{};
    SideOrder sideOrder = SideOrder::None;
    /// What really happened, if the files tell.
    std::optional<ApplyLog> log{};
};

} // namespace rehearse
