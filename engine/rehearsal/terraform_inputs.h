#pragma once

#include "engine/input/input.h"
#include "engine/model/apply_log.h"
#include "engine/model/model.h"

namespace rehearse {

/// The files of one Terraform or OpenTofu change, by what they are. Any may be absent.
struct TerraformInputs {
    /// Each may hold several. More than one in all are shown side by side.
    std::vector<Input> plans{};
    std::vector<FileId> source{};
    std::optional<Input> graph{};
    std::optional<Input> state{};
    std::optional<ApplyLog> log{};
};

/// The plan leads, and the others complete it. Without one the log leads, then the state, the source or the graph.
Model readTerraform(const TerraformInputs& files, bool destroy, Sources& sources, const Buffers& buffers,
                    Diagnostics& diagnostics);

} // namespace rehearse
