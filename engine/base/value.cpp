#include "engine/base/value.h"

#include "engine/base/digest.h"
#include "engine/base/text.h"

#include <algorithm>
#include <limits>

namespace rehearse {

Value::Value(std::string text) : weight_(text.size() + 2) {
    content_ = std::make_shared<const std::string>(std::move(text));
}

Value::Value(List items) {
    for (const Value& item : items)
        absorb(item);
    content_ = std::make_shared<const List>(std::move(items));
}

Value::Value(Map entries) {
    if (!std::ranges::is_sorted(entries, {}, &Map::value_type::first))
        std::ranges::stable_sort(entries, {}, &Map::value_type::first);
    for (const auto& [key, value] : entries) {
        absorb(value);
        weight_ += key.size();
    }
    content_ = std::make_shared<const Map>(std::move(entries));
}

Value::Value(Unknown unknown) : weight_(unknown.formula.size() + 2), holdsUnknown_(true) {
    content_ = std::make_shared<const Unknown>(std::move(unknown));
}

Value Value::ofDigits(std::string digits) {
    Value value;
    const double rounded = parseNumber(digits).value_or(std::numeric_limits<double>::max());
    value.content_ = std::make_shared<const Wide>(Wide{rounded, std::move(digits)});
    return value;
}

void Value::absorb(const Value& part) {
    weight_ += part.weight_;
    depth_ = std::max(depth_, part.depth_ + 1);
    holdsUnknown_ = holdsUnknown_ || part.holdsUnknown_;
    hasSensitivePart_ = hasSensitivePart_ || part.holdsSensitive();
}

Value Value::withShape(Shape shape) const {
    Value shaped = *this;
    shaped.shape_ = shape;
    return shaped;
}

Value Value::withSensitivity(bool isSensitive) const {
    Value marked = *this;
    marked.isSensitive_ = isSensitive;
    return marked;
}

const Value* Value::find(std::string_view key) const {
    if (!map())
        return nullptr;
    const auto entry = std::ranges::lower_bound(*map(), key, {}, &Map::value_type::first);
    return entry != map()->end() && entry->first == key ? &entry->second : nullptr;
}

Value Value::shownAs(Value mask) const {
    mask.hiddenFingerprint_ = fingerprint();
    return mask;
}

std::uint64_t Value::fingerprint() const {
    if (hiddenFingerprint_ != 0)
        return hiddenFingerprint_;
    Digest digest;
    digest.add(kindName());
    if (list()) {
        for (const Value& item : *list())
            digest.add(item.fingerprint());
    } else if (map()) {
        for (const auto& [key, entry] : *map()) {
            digest.add(key.size());
            digest.add(key);
            digest.add(entry.fingerprint());
        }
    } else {
        digest.add(asText());
    }
    return std::max<std::uint64_t>(digest.value(), 1);
}

std::vector<std::string> Value::reads() const {
    std::vector<std::string> addresses;
    collectReads(addresses);
    std::ranges::sort(addresses);
    addresses.erase(std::unique(addresses.begin(), addresses.end()), addresses.end());
    return addresses;
}

void Value::collectReads(std::vector<std::string>& addresses) const {
    if (!holdsUnknown_)
        return;
    if (unknown())
        addresses.insert(addresses.end(), unknown()->reads.begin(), unknown()->reads.end());
    if (list())
        for (const Value& item : *list())
            item.collectReads(addresses);
    if (map())
        for (const auto& entry : *map())
            entry.second.collectReads(addresses);
}

std::string_view Value::kindName() const {
    if (flag())
        return "a bool";
    if (number())
        return "a number";
    if (text())
        return "a string";
    if (list())
        return "a list";
    if (map())
        return "a map";
    if (unknown())
        return "known only after apply";
    return "null";
}

std::string Value::display() const {
    if (flag())
        return *flag() ? "true" : "false";
    if (shared<Wide>())
        return shared<Wide>()->digits;
    if (number())
        return formatNumber(*number());
    if (text())
        return quote(*text());
    if (unknown()) {
        const std::string& formula = unknown()->formula;
        const bool onePath = formula.starts_with("${") && formula.find('}') == formula.size() - 1;
        if (formula.empty())
            return "(known after apply)";
        if (onePath)
            return formula.substr(2, formula.size() - 3);
        return quote(formula);
    }
    std::vector<std::string> parts;
    if (list()) {
        for (const Value& item : *list())
            parts.push_back(item.display());
        return "[" + join(parts, ", ") + "]";
    }
    if (map()) {
        for (const auto& [key, value] : *map())
            parts.push_back(key + " = " + value.display());
        return parts.empty() ? "{}" : "{ " + join(parts, ", ") + " }";
    }
    return "null";
}

std::string Value::asText() const {
    if (text())
        return *text();
    if (unknown())
        return unknown()->formula;
    return display();
}

bool Value::operator==(const Value& other) const {
    if (hiddenFingerprint_ != 0 || other.hiddenFingerprint_ != 0)
        return hiddenFingerprint_ == other.hiddenFingerprint_;
    if (content_ == other.content_)
        return true;
    if (content_.index() != other.content_.index())
        return false;
    if (shared<Wide>())
        return display() == other.display();
    return (text() && *text() == *other.text()) || (list() && *list() == *other.list()) ||
           (map() && *map() == *other.map()) || (unknown() && *unknown() == *other.unknown());
}

} // namespace rehearse
