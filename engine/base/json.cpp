#include "engine/base/json.h"

#include "engine/base/digest.h"
#include "engine/base/limits.h"

#include "engine/base/text.h"
#include <bit>
#include <cmath>
#include <simdjson.h>

namespace rehearse {

using simdjson::dom::element;

struct JsonAccess {
    static Json wrap(element value) {
        Json json;
        json.element_ = std::bit_cast<decltype(json.element_)>(value);
        json.present_ = true;
        return json;
    }
    static element unwrap(const Json& json) { return std::bit_cast<element>(json.element_); }
};

namespace {

/// Starts a string that stands for an integer beyond 64 bits, which Terraform can write and simdjson refuses.
constexpr std::string_view wideMark("\0#", 2);

std::string withWideIntegersAsStrings(std::string_view text) {
    constexpr std::size_t digitsThatAlwaysFit = 18;
    std::string result;
    bool inString = false;
    for (std::size_t at = 0; at < text.size();) {
        std::size_t end = at + (inString && text[at] == '\\' ? 2 : 1);
        inString = inString != (text[at] == '"');
        if (!inString && (text[at] == '-' || (text[at] >= '0' && text[at] <= '9')))
            end = std::min(text.find_first_not_of("0123456789.eE+-", at), text.size());
        const std::string_view token = text.substr(at, end - at);
        if (token.size() > digitsThatAlwaysFit && isDigits(token.substr(1)))
            result.append("\"\\u0000#").append(token).append("\"");
        else
            result.append(token);
        at = end;
    }
    return result;
}

/// Empty for anything but such a string.
std::string_view wideDigitsOf(element value) {
    std::string_view text;
    const bool isWide = value.get(text) == simdjson::SUCCESS && text.starts_with(wideMark);
    return isWide ? text.substr(wideMark.size()) : std::string_view();
}

Value valueOfInteger(const std::string& digits) {
    constexpr double firstInexact = 9007199254740992.0;
    const double rounded = parseNumber(digits).value_or(firstInexact);
    return std::abs(rounded) < firstInexact ? Value(rounded) : Value::ofDigits(digits);
}

std::uint64_t digestOf(element value) {
    Digest digest;
    if (simdjson::dom::object object; value.get(object) == simdjson::SUCCESS) {
        std::uint64_t sum = 0; // Whatever their order.
        for (const auto member : object) {
            Digest entry;
            entry.add(member.key);
            entry.add(digestOf(member.value));
            sum += entry.value();
        }
        digest.add("{");
        digest.add(sum);
    } else if (simdjson::dom::array array; value.get(array) == simdjson::SUCCESS) {
        digest.add("[");
        for (const element item : array)
            digest.add(digestOf(item));
    } else if (!wideDigitsOf(value).empty()) {
        digest.add(std::bit_cast<std::uint64_t>(parseNumber(wideDigitsOf(value)).value_or(0)));
    } else if (std::string_view text; value.get(text) == simdjson::SUCCESS) {
        digest.add("\"");
        digest.add(text);
    } else if (double number = 0; value.get(number) == simdjson::SUCCESS) {
        digest.add(std::bit_cast<std::uint64_t>(number));
    } else if (bool flag = false; value.get(flag) == simdjson::SUCCESS) {
        digest.add(flag ? "true" : "false");
    }
    return digest.value();
}

bool hasTrueInside(element value) {
    if (value.is_bool())
        return value.get_bool().value_unsafe();
    if (value.is_array()) {
        const simdjson::dom::array items = value.get_array().value_unsafe();
        for (const element item : items)
            if (hasTrueInside(item))
                return true;
    } else if (value.is_object()) {
        const simdjson::dom::object members = value.get_object().value_unsafe();
        for (const auto member : members)
            if (hasTrueInside(member.value))
                return true;
    }
    return false;
}

Value valueOf(element value);

Value valueOfArray(simdjson::dom::array items) {
    Value::List list;
    list.reserve(items.size());
    for (const element item : items)
        list.push_back(valueOf(item));
    return Value(std::move(list));
}

Value valueOfObject(simdjson::dom::object members) {
    Value::Map map;
    map.reserve(members.size());
    for (const auto member : members)
        map.emplace_back(member.key, valueOf(member.value));
    return Value(std::move(map));
}

Value valueOf(element value) {
    using Type = simdjson::dom::element_type;
    switch (value.type()) {
    case Type::INT64:
        return valueOfInteger(std::to_string(value.get_int64().value_unsafe()));
    case Type::UINT64:
        return valueOfInteger(std::to_string(value.get_uint64().value_unsafe()));
    case Type::STRING:
        if (!wideDigitsOf(value).empty())
            return valueOfInteger(std::string(wideDigitsOf(value)));
        return Value(std::string(value.get_string().value_unsafe()));
    case Type::ARRAY:
        return valueOfArray(value.get_array().value_unsafe());
    case Type::OBJECT:
        return valueOfObject(value.get_object().value_unsafe());
    case Type::BOOL:
        return Value(value.get_bool().value_unsafe());
    case Type::NULL_VALUE:
        return {};
    default:
        return Value(value.get_double().value_unsafe());
    }
}

} // namespace

Json Json::operator[](std::string_view key) const {
    element member;
    return present_ && JsonAccess::unwrap(*this)[key].get(member) == simdjson::SUCCESS ? JsonAccess::wrap(member)
                                                                                       : Json();
}

bool Json::isNull() const {
    return !present_ || JsonAccess::unwrap(*this).is_null();
}
bool Json::isArray() const {
    return present_ && JsonAccess::unwrap(*this).is_array();
}
bool Json::isObject() const {
    return present_ && JsonAccess::unwrap(*this).is_object();
}
bool Json::isText() const {
    return present_ && JsonAccess::unwrap(*this).is_string() && wideDigitsOf(JsonAccess::unwrap(*this)).empty();
}

bool Json::isTrue() const {
    bool flag = false;
    return present_ && JsonAccess::unwrap(*this).get(flag) == simdjson::SUCCESS && flag;
}

bool Json::holdsTrue() const {
    return present_ && hasTrueInside(JsonAccess::unwrap(*this));
}

std::string_view Json::text() const {
    return isText() ? JsonAccess::unwrap(*this).get_string().value_unsafe() : std::string_view();
}

std::optional<double> Json::number() const {
    if (present_ && !wideDigitsOf(JsonAccess::unwrap(*this)).empty())
        return parseNumber(wideDigitsOf(JsonAccess::unwrap(*this)));
    double number = 0;
    return present_ && JsonAccess::unwrap(*this).get(number) == simdjson::SUCCESS ? std::optional(number)
                                                                                  : std::nullopt;
}

std::vector<Json> Json::items() const {
    std::vector<Json> items;
    if (simdjson::dom::array array; present_ && JsonAccess::unwrap(*this).get(array) == simdjson::SUCCESS)
        for (const element item : array)
            items.push_back(JsonAccess::wrap(item));
    return items;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
    std::vector<std::pair<std::string_view, Json>> members;
    if (simdjson::dom::object object; present_ && JsonAccess::unwrap(*this).get(object) == simdjson::SUCCESS) {
        members.reserve(object.size());
        for (const auto member : object)
            members.emplace_back(member.key, JsonAccess::wrap(member.value));
    }
    return members;
}

Value Json::toValue() const {
    if (!present_)
        return {};
    return valueOf(JsonAccess::unwrap(*this));
}

std::uint64_t Json::digest() const {
    return present_ ? digestOf(JsonAccess::unwrap(*this)) : Digest().value();
}

std::optional<JsonDocument> JsonDocument::parse(std::string_view text) {
    simdjson::dom::parser parser;
    auto document = std::make_shared<simdjson::dom::document>();
    element root;
    const auto attempt = [&](std::string_view json) {
        const simdjson::error_code error = parser.allocate(json.size(), limits::nesting + 1);
        return error != simdjson::SUCCESS ? error
                                          : parser.parse_into_document(*document, json.data(), json.size()).get(root);
    };
    simdjson::error_code error = attempt(text);
    if (error == simdjson::MEMALLOC)
        throw std::bad_alloc();
    if (error != simdjson::SUCCESS && error != simdjson::TAPE_ERROR) // Versions differ in what they call this fault.
        error = attempt(withWideIntegersAsStrings(text));
    if (error != simdjson::SUCCESS)
        return std::nullopt;
    JsonDocument parsed;
    parsed.storage_ = std::move(document);
    parsed.root_ = JsonAccess::wrap(root);
    return parsed;
}

bool isValidUtf8(std::string_view bytes) {
    return simdjson::validate_utf8(bytes.data(), bytes.size());
}

} // namespace rehearse
