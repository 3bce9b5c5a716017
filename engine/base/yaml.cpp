#include "engine/base/yaml.h"

#include <map>
#include <yaml-cpp/yaml.h>

namespace rehearse {
namespace {

constexpr std::size_t deepestYaml = 40;

class YamlReader {
public:
    explicit YamlReader(const YamlRules& rules) : rules_(rules) {}

    Value read(const YAML::Node& node, std::size_t depth) {
        if (++nodesRead_ > rules_.mostNodes || depth > deepestYaml)
            throw YAML::Exception(node.Mark(), "too large");
        if (node.IsScalar())
            return readScalar(node);
        if (node.IsSequence())
            return readList(node, depth);
        return node.IsMap() ? readMap(node, depth) : Value();
    }

private:
    using Entries = std::map<std::string, Value>;

    Value readScalar(const YAML::Node& node) const {
        const bool isPlain = node.Tag() == "?";
        if (isPlain && rules_.readPlainScalar)
            return rules_.readPlainScalar(node.Scalar());
        return Value(node.Scalar());
    }

    Value readList(const YAML::Node& node, std::size_t depth) {
        Value::List items;
        for (const YAML::Node& item : node)
            items.push_back(read(item, depth + 1));
        return Value(std::move(items));
    }

    Value readMap(const YAML::Node& node, std::size_t depth) {
        Entries entries;
        for (const auto& entry : node) {
            const std::string key = entry.first.IsScalar() ? readScalar(entry.first).asText() : "null";
            const Value value = read(entry.second, depth + 1);
            if (key == "<<" && rules_.readPlainScalar)
                mergeInto(entries, value);
            else
                entries[key] = value;
        }
        return Value(Value::Map(entries.begin(), entries.end()));
    }

    static void mergeInto(Entries& entries, const Value& more) {
        if (more.map())
            entries.insert(more.map()->begin(), more.map()->end());
        if (more.list())
            for (const Value& item : *more.list())
                mergeInto(entries, item);
    }

    const YamlRules& rules_;
    std::size_t nodesRead_ = 0;
};

} // namespace

std::optional<Value> parseYaml(const std::string& text, const YamlRules& rules) {
    const std::size_t startOfContent = text.find_first_of(":[");
    if (text.find("\n---", startOfContent) != std::string::npos) // Only the first document would be read.
        return std::nullopt;
    try {
        return YamlReader(rules).read(YAML::Load(text), 0);
    } catch (const YAML::Exception&) {
        return std::nullopt;
    }
}

} // namespace rehearse
