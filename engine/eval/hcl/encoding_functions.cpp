#include "engine/base/containers.h"
#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/base/yaml.h"
#include "engine/eval/hcl/functions.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>
#include <re2/re2.h>

namespace rehearse::hcl {
namespace {

Value decodeJson(const Arguments& call) {
    const std::optional<JsonDocument> document = JsonDocument::parse(call.text(0));
    if (!document)
        throw Refusal{"a `jsondecode` of what is not JSON"};
    return document->root().toValue();
}

/// The engines follow YAML 1.1 for what is true and false.
Value readYamlScalar(const std::string& text) {
    static const RE2 yes("y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE");
    static const RE2 no("n|N|no|No|NO|off|Off|OFF|false|False|FALSE");
    static const RE2 decimal(R"(\+?(-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?))");
    static const RE2 special(R"([-+]?(0[xob][0-9a-fA-F_]+|0\d+|\d+_[\d_]*|\.inf)|\d{4}-\d\d?-\d\d?([Tt ].*)?)");
    if (RE2::FullMatch(text, yes) || RE2::FullMatch(text, no))
        return Value(RE2::FullMatch(text, yes));
    if (RE2::FullMatch(text, special))
        return unknownBecauseOf("a date or an unusual number in YAML");
    std::string digits;
    const std::optional<double> number = RE2::FullMatch(text, decimal, &digits) ? parseNumber(digits) : std::nullopt;
    return number ? Value(*number) : Value(text);
}

Value decodeYaml(const Arguments& call) {
    const std::optional<Value> value =
        parseYaml(call.text(0), {.mostNodes = 200'000, .readPlainScalar = readYamlScalar});
    if (!value)
        return unknownBecauseOf("YAML that Rehearse cannot read");
    return *value;
}

std::vector<std::string> readCsvRow(re2::StringPiece& rest) {
    static const RE2 field(R"re((?:"((?:[^"]|"")*)"|([^,"\r\n]*))(,|\r?\n[\r\n]*|\z))re");
    std::vector<std::string> row;
    for (std::string quoted, plain, end = ","; end == ",";) {
        if (!RE2::Consume(&rest, field, &quoted, &plain, &end))
            throw Refusal{"a `csvdecode` of what is not CSV"};
        row.push_back(plain + absl::StrReplaceAll(quoted, {{"\"\"", "\""}, {"\r\n", "\n"}}));
    }
    return row;
}

Value decodeCsv(const Arguments& call) {
    const std::string text = call.text(0);
    re2::StringPiece rest(text);
    const std::vector<std::string> names = readCsvRow(rest);
    Value::List objects;
    double weight = 0;
    while (!rest.empty()) {
        const std::vector<std::string> row = readCsvRow(rest);
        if (row.size() != names.size())
            throw Refusal{"a `csvdecode` of rows of different lengths"};
        Entries entries;
        for (std::size_t i = 0; i < row.size(); ++i)
            entries[names[i]] = Value(row[i]);
        weight += static_cast<double>(objects.emplace_back(makeMap(entries)).weight());
        call.willMake(weight);
    }
    return Value(std::move(objects)).withShape(Shape::Uniform);
}

Value decodeBase64(const Arguments& call) {
    std::string text;
    if (call.text(0).size() % 4 != 0 || !absl::Base64Unescape(call.text(0), &text) || !isValidUtf8(text))
        throw Refusal{"a `base64decode` of what is not text in Base64"};
    return Value(std::move(text));
}

} // namespace

std::string encodeAsJson(const Value& value) {
    if (value.text())
        return absl::StrReplaceAll(quote(*value.text()), {{"<", "\\u003c"}, {">", "\\u003e"}, {"&", "\\u0026"}});
    std::vector<std::string> parts;
    if (value.list()) {
        for (const Value& item : *value.list())
            parts.push_back(encodeAsJson(item));
        return "[" + join(parts, ",") + "]";
    }
    if (value.map()) {
        for (const auto& [key, entry] : *value.map())
            parts.push_back(encodeAsJson(Value(key)) + ":" + encodeAsJson(entry));
        return "{" + join(parts, ",") + "}";
    }
    return value.unknown() ? "null" : value.display();
}

Functions encodingFunctions() {
    static constexpr Function table[] = {
        {"jsondecode", 1, 1, decodeJson},
        {"jsonencode", 1, 1, [](const Arguments& call) { return Value(encodeAsJson(call[0])); }},
        {"yamldecode", 1, 1, decodeYaml},
        {"csvdecode", 1, 1, decodeCsv},
        {"base64decode", 1, 1, decodeBase64},
        {"base64encode", 1, 1, [](const Arguments& call) { return Value(absl::Base64Escape(call.text(0))); }},
    };
    return table;
}

} // namespace rehearse::hcl
