#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/json.h"

#include <map>
#include <optional>
#include <string>

namespace rehearse {

enum class Format { Record, Plan };

/// A file that has been decoded, unwrapped and recognised.
struct Input {
    Format format = Format::Record;
    FileId file = 0;
    /// For the formats that are JSON.
    std::vector<JsonDocument> documents{};
};

/// Texts that stand in for files, by path: standard input once read, and edits not yet saved.
using Buffers = std::map<std::string, std::string>;

/// The one front door for every reader. A folder gives each of its records.
class Inputs {
public:
    Inputs(Sources& sources, const Buffers& buffers, Diagnostics& diagnostics)
        : sources_(sources), buffers_(buffers), diagnostics_(diagnostics) {}

    /// Nothing where it cannot be read, which has been reported.
    std::vector<Input> open(const std::string& path);

private:
    std::optional<std::string> readText(const std::string& path);
    std::optional<Input> openFile(const std::string& path);
    std::optional<Input> openJson(const std::string& path, std::string text, std::size_t start);
    std::nullopt_t refuse(const std::string& path, std::string_view what, std::string hint);

    Sources& sources_;
    const Buffers& buffers_;
    Diagnostics& diagnostics_;
};

/// The files directly in a folder whose names end so, in any letter case, sorted.
std::vector<std::string> filesIn(const std::string& folder, std::initializer_list<std::string_view> endings);

} // namespace rehearse
