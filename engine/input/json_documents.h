#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/json.h"

namespace rehearse {

/// The JSON in a file that may hold log lines too.
struct JsonDocuments {
    /// Each once, since a CI wrapper prints its command's output twice.
    std::vector<JsonDocument> whole{};
    /// Members of objects whose start the file does not hold.
    std::vector<std::string_view> remnants{};
    /// The lines that hold none of the JSON.
    std::vector<std::string_view> skippedLines{};
};

/// Of the file from `start` on. Nothing if one cannot be parsed, which is reported where a place can be named.
std::optional<JsonDocuments> parseJsonDocuments(const Sources& sources, FileId file, std::size_t start,
                                                Diagnostics& diagnostics);

} // namespace rehearse
