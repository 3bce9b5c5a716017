#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/json.h"

#include <map>
#include <optional>
#include <string>

namespace rehearse {

enum class Format { Record, TerraformSource, Plan, State, Dot, ApplyLog, Catalog, SavedState, StepList };

/// A file that has been decoded, unwrapped and recognised.
struct Input {
    Format format = Format::Record;
    FileId file = 0;
    /// For the formats that are JSON.
    std::vector<JsonDocument> documents{};
};

/// Texts that stand in for files, by path: standard input once read, and edits not yet saved.
using Buffers = std::map<std::string, std::string>;

/// The one front door for every reader. What cannot be read is reported and left out.
class Inputs {
public:
    Inputs(Sources& sources, const Buffers& buffers, Diagnostics& diagnostics)
        : sources_(sources), buffers_(buffers), diagnostics_(diagnostics) {}

    const Sources& sources() const { return sources_; }

    /// A file, or the records and the Terraform source directly in a folder.
    std::vector<Input> open(const std::string& path);
    /// The same for a file that should be a log, and so may have nothing of an apply in it yet.
    std::vector<Input> openLog(const std::string& path);
    /// Empty, with no report, where there is no such source.
    std::vector<FileId> openTerraformFolder(const std::string& folder);
    std::string textIfPresent(const std::string& path);

private:
    std::optional<std::string> readText(const std::string& path);
    std::optional<Input> openFile(const std::string& path, bool expectsLog = false);
    std::optional<Input> openJson(const std::string& path, std::string text, std::size_t start);
    std::nullopt_t refuse(const std::string& path, std::string_view what, std::string hint);

    Sources& sources_;
    const Buffers& buffers_;
    Diagnostics& diagnostics_;
};

} // namespace rehearse
