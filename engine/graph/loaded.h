#pragma once

#include "engine/graph/requirements.h"
#include "engine/model/apply_log.h"
#include "engine/model/step_list.h"
#include "engine/model/world.h"

#include <functional>
#include <memory>

namespace rehearse {

/// An input as far as it could be read, with its graph. It never changes, so any number of rehearsals share it.
struct Loaded {
    Model model{};
    Sources sources{};
    /// What really happened, to be replayed in place of a simulation.
    std::optional<ApplyLog> log{};
    std::optional<StepList> script{};
    /// Where the script starts, if not where the record does.
    std::shared_ptr<const World> scriptWorld{};
    bool ignoresTypes = false;
    /// Those around the JSON of the input.
    std::size_t skippedLines = 0;
    /// Reads the same texts with their types ignored, or heeded if they were ignored. Null where there are none.
    std::function<std::shared_ptr<const Loaded>()> readWithOtherTyping{};

    Diagnostics diagnostics{};

    // What `check` adds.
    Graph graph{};
    Requirements requirements{};
};

/// Finds the graph and the pools of a model, and what is wrong with them. It reads no file, so a model that was made in
/// memory can be rehearsed: `simulate(check({model}), options)`.
std::shared_ptr<const Loaded> check(Loaded unchecked);

/// The resource that a diagnostic names, or in whose block it lies; else `none`.
ResourceId resourceAtFault(const Loaded& loaded, const Diagnostic& diagnostic);
ResourceId resourceAt(const Model& model, FileId file, std::uint32_t offset);

} // namespace rehearse
