#include "engine/readers/secrets.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"
#include "engine/eval/hcl/functions.h"
#include <absl/strings/ascii.h>
#include <fmt/format.h>

namespace rehearse {
namespace {

constexpr std::string_view maskWord = "(sensitive)";
constexpr std::size_t indexedStartLength = 4;

std::string urlEncoded(std::string_view text) {
    std::string encoded;
    for (const char c : text) {
        if (absl::ascii_isalnum(static_cast<unsigned char>(c)) || contains("-_.~", {&c, 1}))
            encoded += c;
        else
            encoded += c == ' ' ? "+" : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

/// How a copy reads after the functions that people put secrets through. Base64 is not among them.
std::set<std::string> spellingsOf(const std::string& secret) {
    constexpr std::size_t shortestTellingLine = 8;
    std::set<std::string> plain{secret, std::string(trimmed(secret))};
    for (const std::string_view line : split(secret, '\n'))
        if (trimmed(line).size() >= shortestTellingLine)
            plain.emplace(trimmed(line));
    std::set<std::string> all = plain;
    for (const std::string& text : plain) {
        for (const std::string& quoted : {quote(text), hcl::encodeAsJson(Value(text))})
            all.insert(quoted.substr(1, quoted.size() - 2));
        all.insert(urlEncoded(text));
    }
    return all;
}

/// The length of the longest of them with which the text starts, or 0.
std::size_t longestStartAmong(const std::set<std::string, std::less<>>& sorted, std::string_view text) {
    // It sorts just before the text. If another lies there, it can be no longer than what that shares with the text.
    for (auto after = sorted.upper_bound(text); after != sorted.begin(); after = sorted.upper_bound(text)) {
        const std::string& nearest = *std::prev(after);
        if (text.starts_with(nearest))
            return nearest.size();
        text = {text.begin(), std::ranges::mismatch(text, nearest).in1};
    }
    return 0;
}

} // namespace

Value Secrets::maskOf(const Value& hidden) {
    return hidden.shownAs(Value(std::string(maskWord)));
}

void Secrets::addText(const std::string& text) {
    if (text.empty())
        return;
    const std::string start = text.substr(0, indexedStartLength);
    byStart_[start].insert(text);
    startLengths_.insert(start.size());
    startsASecret_[static_cast<unsigned char>(text[0])] = true;
}

void Secrets::add(const Value& value) {
    if (value.text()) {
        for (const std::string& spelling : spellingsOf(*value.text()))
            addText(spelling);
    } else if (value.number()) {
        addText(value.display());
    } else if (value.list()) {
        for (const Value& item : *value.list())
            add(item);
    } else if (value.map()) {
        for (const auto& [key, entry] : *value.map())
            add(entry);
    }
}

void Secrets::addMarked(Json value, Json marks) {
    if (!marks.holdsTrue())
        return;
    if (marks.isTrue()) {
        add(value);
        return;
    }
    for (const auto& [key, memberMarks] : marks.members())
        addMarked(value[key], memberMarks);
    const std::vector<Json> itemMarks = marks.items();
    const std::vector<Json> items = value.items();
    for (std::size_t i = 0; i < std::min(items.size(), itemMarks.size()); ++i)
        addMarked(items[i], itemMarks[i]);
}

std::size_t Secrets::secretAtStart(std::string_view text) const {
    std::size_t longest = 0;
    for (const std::size_t length : startLengths_) {
        if (const SortedTexts* candidates = lookUp(byStart_, std::string(text.substr(0, length))))
            longest = std::max(longest, longestStartAmong(*candidates, text));
    }
    return longest;
}

std::optional<std::string> Secrets::maskText(std::string_view text) const {
    std::string shown;
    std::size_t hiddenUntil = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!startsASecret_[static_cast<unsigned char>(text[at])])
            continue;
        const std::size_t length = secretAtStart(text.substr(at));
        if (length == 0)
            continue;
        const bool overlapsTheLast = at < hiddenUntil;
        if (!overlapsTheLast)
            shown.append(text.substr(hiddenUntil, at - hiddenUntil)).append(maskWord);
        hiddenUntil = std::max(hiddenUntil, at + length);
    }
    if (hiddenUntil == 0)
        return std::nullopt;
    return shown.append(text.substr(hiddenUntil));
}

std::optional<Value> Secrets::maskList(const Value& list, Json marks) const {
    const Value::List& items = *list.list();
    std::vector<Json> itemMarks = marks.items();
    itemMarks.resize(items.size());
    Value::List shown;
    for (std::size_t i = 0; i < items.size(); ++i) {
        std::optional<Value> item = maskValue(items[i], itemMarks[i]);
        if (!item)
            continue;
        if (shown.empty())
            shown = items;
        shown[i] = std::move(*item);
    }
    if (shown.empty())
        return std::nullopt;
    return Value(std::move(shown));
}

std::optional<Value> Secrets::maskMap(const Value& map, Json marks) const {
    const Value::Map& entries = *map.map();
    Value::Map shown;
    bool hidesAKey = false;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto& [key, value] = entries[i];
        const std::optional<std::string> shownKey = maskText(key);
        const std::optional<Value> shownValue = maskValue(value, marks[key]);
        if (!shownKey && !shownValue)
            continue;
        if (shown.empty())
            shown = entries;
        shown[i] = {shownKey.value_or(key), shownValue.value_or(value)};
        hidesAKey = hidesAKey || shownKey.has_value();
    }
    if (shown.empty())
        return std::nullopt;
    if (hidesAKey)
        return map.shownAs(Value(std::move(shown)));
    return Value(std::move(shown));
}

std::optional<Value> Secrets::maskValue(const Value& value, Json marks) const {
    if (value.isNull() || value.unknown())
        return std::nullopt;
    if (marks.isTrue() || (hidesEveryString_ && value.text() && !value.text()->empty()))
        return maskOf(value);
    if (value.list())
        return maskList(value, marks);
    if (value.map())
        return maskMap(value, marks);

    std::optional<std::string> shown;
    if (value.text())
        shown = maskText(*value.text());
    else if (value.number())
        shown = maskText(value.display());
    if (!shown)
        return std::nullopt;
    return value.shownAs(Value(std::move(*shown)));
}

Value Secrets::masked(const Value& value, Json marks) const {
    if (marks.holdsTrue())
        return maskValue(value, marks).value_or(value);
    if (byStart_.empty() && !hidesEveryString_)
        return value;
    return maskValue(value, {}).value_or(value);
}

} // namespace rehearse
