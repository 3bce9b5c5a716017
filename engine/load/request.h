#pragma once

#include "engine/model/world.h"
#include "engine/readers/inputs.h"

#include <memory>

namespace rehearse {

/// Which files to read, and how.
struct Request {
    std::vector<std::string> inputs{};
    /// Records to lay over the input.
    std::vector<std::string> with{};
    /// The user's own tables of facts.
    std::vector<std::string> facts{};
    /// The starting point: a saved state, an older record, or for a plan the raw state. Nothing if empty.
    std::string from{};
    /// For a Terraform plan: its source folder, its `graph` output, the log of its apply, and a log to learn durations
    /// from.
    std::string source{};
    std::string graph{};
    std::string log{};
    std::string timings{};
    std::optional<std::string> environment{};
    Evaluating evaluating{};
    bool destroy = false;
    bool mergeDuplicates = false;
    bool untyped = false;
    /// All is as the input wants it already.
    bool inSync = false;
    /// With `inSync`, the texts of the records as they run, where they may have been edited since.
    Buffers running{};
    /// Those are the files as they were last saved.
    bool runsAsSaved = false;
    /// A step list to run beside a record.
    std::string script{};
    /// Where an earlier run left the world, and where its script did. These take the place of `from`.
    std::shared_ptr<const World> world{};
    std::shared_ptr<const World> scriptWorld{};
    Buffers buffers{};
};

} // namespace rehearse
