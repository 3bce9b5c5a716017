#pragma once

#include "engine/graph/requirements.h"
#include "engine/input/input.h"
#include "engine/model/apply_log.h"
#include "engine/model/step_list.h"
#include "engine/model/world.h"

#include <memory>

namespace rehearse {

/// Which files to read, and how.
struct Request {
    std::vector<std::string> inputs{};
    /// Records to lay over the input.
    std::vector<std::string> with{};
    /// The starting point: a saved state, an older record, or for a plan the raw state. Nothing if empty.
    std::string from{};
    /// For a Terraform plan: its source folder, its `graph` output, the log of its apply, and a log to learn durations
    /// from.
    std::string source{};
    std::string graph{};
    std::string log{};
    std::string timings{};
    std::optional<std::string> environment{};
    bool destroy = false;
    bool mergeDuplicates = false;
    bool untyped = false;
    /// All is as the input wants it already.
    bool inSync = false;
    /// A step list to run beside a record.
    std::string script{};
    /// Where an earlier run left the world, and where its script did. These take the place of `from`.
    std::shared_ptr<const World> world{};
    std::shared_ptr<const World> scriptWorld{};
    Buffers buffers{};
};

/// An input as far as it could be read, with its graph. It never changes, so any number of rehearsals share it.
struct Loaded {
    Sources sources{};
    Model model{};
    Graph graph{};
    Requirements requirements{};
    /// What really happened, to be replayed in place of a simulation.
    std::optional<ApplyLog> log{};
    std::optional<StepList> script{};
    /// Where the script starts, if not where the record does.
    std::shared_ptr<const World> scriptWorld{};
    Diagnostics diagnostics{};
};

std::shared_ptr<const Loaded> load(const Request& request);

/// The resource that a diagnostic names, or in whose block it lies; else `noNode`.
NodeId resourceAtFault(const Loaded& loaded, const Diagnostic& diagnostic);
NodeId resourceAt(const Model& model, FileId file, std::uint32_t offset);

} // namespace rehearse
