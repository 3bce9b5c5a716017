#include "engine/share/without_values.h"

#include "engine/base/text.h"

#include <filesystem>
#include <fmt/format.h>
#include <re2/re2.h>

namespace rehearse {

std::string lineWithoutValues(const std::string& line) {
    static const RE2 onlyStructure(R"(.[\s\]\[{}(),]*|.\s*\w+(\s+"[\w-]+")*\s*\{\s*)");
    static const RE2 truthValue(R"(.\s*(\w+\s*\{\s*)?\w+\s*=\s*(true|false)[\s}]*)");
    static const RE2 addresses(
        R"(.\s*(from|to|depends_on)\s*=\s*\[?(\s*[a-zA-Z_][\w-]*(\.[\w-]+|\[(\d+|"[^"]*")\])+,?)*\s*\]?)");
    static const RE2 upToValue(R"((.\s*(?:[\w-]+\s*=\s*)?).*)");
    if (RE2::FullMatch(line, onlyStructure) || RE2::FullMatch(line, truthValue) || RE2::FullMatch(line, addresses))
        return line;
    std::string start;
    RE2::FullMatch(line, upToValue, &start);
    return start + "…";
}

std::string originWithoutValues(const Loaded& loaded, const Origin& origin) {
    constexpr std::string_view sign = " = ";
    const std::size_t signAt = origin.text.find(sign);
    // The readers of an input that hides its values have left them out already.
    if (loaded.model.traits.hidesValues || signAt == std::string::npos || !origin.where)
        return origin.text;
    const std::string name = origin.text.substr(0, signAt);
    const std::string value = origin.text.substr(signAt + sign.size());
    const std::string reference(loaded.sources.textOf(*origin.where));
    if (value == reference || value == "[" + reference + "]")
        return origin.text;
    const bool isTheWholeSetting = contains(reference, "=");
    if (isTheWholeSetting)
        return name + " = …";
    return fmt::format("{} = … {} …", name, reference);
}

std::string placeWithoutFolder(const Sources& sources, SourceRange where) {
    const Place place = sources.locate(where);
    return fmt::format("{}:{}", std::filesystem::path(place.path).filename().string(), place.line);
}

} // namespace rehearse
