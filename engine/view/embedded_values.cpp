#include "engine/view/embedded_values.h"

#include "engine/base/json.h"
#include "engine/base/yaml.h"

namespace rehearse {

std::optional<Value> readEmbeddedJson(const std::string& text) {
    const std::optional<JsonDocument> document = JsonDocument::parse(text);
    if (!document || (!document->root().isObject() && !document->root().isArray()))
        return std::nullopt;
    return document->root().toValue();
}

std::optional<Value> readEmbeddedYaml(const std::string& text) {
    if (text.starts_with("#!")) // A script can pass for a map.
        return std::nullopt;
    std::optional<Value> value = parseYaml(text, {.mostNodes = 20'000});
    if (value && !value->map() && !value->list())
        return std::nullopt;
    return value;
}

} // namespace rehearse
