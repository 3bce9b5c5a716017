#include "engine/input/json_documents.h"

#include "engine/input/unwrap.h"
#include "engine/syntax/json_parser.h"

#include <set>

namespace rehearse {
namespace {

/// The fast parser gives no place, so ours looks for it.
void reportFaultIn(std::string_view object, const Sources& sources, FileId file, Diagnostics& diagnostics) {
    const auto begin = static_cast<std::uint32_t>(object.data() - sources[file].text.data());
    const auto end = begin + static_cast<std::uint32_t>(object.size());
    syntax::parseJson(sources, {file, begin, end}, diagnostics);
}

} // namespace

std::optional<JsonDocuments> parseJsonDocuments(const Sources& sources, FileId file, std::size_t start,
                                                Diagnostics& diagnostics) {
    const std::string_view text = sources[file].text;
    if (!followsAKey(text, start)) {
        std::optional<JsonDocument> onlyOne = JsonDocument::parse(text.substr(start));
        if (onlyOne)
            return JsonDocuments{.whole = {std::move(*onlyOne)},
                                 .skippedLines = findLinesAround(text, {text.substr(start)})};
    }

    const std::vector<std::string_view> objects = splitJsonObjects(text, start);
    JsonDocuments found{.skippedLines = findLinesAround(text, objects)};
    std::set<std::string_view> seen;
    for (const std::string_view object : objects) {
        if (isMemberOfAnother(text, object)) {
            found.remnants.push_back(object);
            continue;
        }
        const bool isNew = seen.insert(object).second;
        if (!isNew)
            continue;
        std::optional<JsonDocument> document = JsonDocument::parse(object);
        if (!document) {
            reportFaultIn(object, sources, file, diagnostics);
            return std::nullopt;
        }
        found.whole.push_back(std::move(*document));
    }
    return found;
}

} // namespace rehearse
