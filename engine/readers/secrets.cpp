#include "engine/readers/secrets.h"

#include "engine/base/containers.h"
#include "engine/base/text.h"

namespace rehearse {

void Secrets::addText(const std::string& text) {
    if (text.empty())
        return;
    const std::string start = text.substr(0, 4);
    byStart_[start].insert(text);
    startLengths_.insert(start.size());
}

void Secrets::add(Json value) {
    if (value.isText()) {
        // A copy inside a JSON document, such as a policy, is escaped.
        const std::string escaped = quote(value.text());
        addText(value.string());
        addText(escaped.substr(1, escaped.size() - 2));
    } else if (value.number()) {
        addText(formatNumber(*value.number()));
    }
    for (const Json& item : value.items())
        add(item);
    for (const auto& [key, member] : value.members())
        add(member);
}

void Secrets::addMarked(Json value, Json marks) {
    if (marks.isTrue())
        return add(value);
    for (const auto& [key, inner] : marks.members())
        addMarked(value[key], inner);
    if (const std::vector<Json> inner = marks.items(); !inner.empty()) {
        const std::vector<Json> items = value.items();
        for (std::size_t i = 0; i < std::min(items.size(), inner.size()); ++i)
            addMarked(items[i], inner[i]);
    }
}

std::string Secrets::maskedText(const std::string& text) const {
    std::string result;
    std::size_t hiddenUntil = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool wasHidden = at < hiddenUntil;
        for (const std::size_t length : startLengths_)
            if (const std::set<std::string>* secrets = lookUp(byStart_, text.substr(at, length)))
                for (const std::string& secret : *secrets)
                    if (text.compare(at, secret.size(), secret) == 0)
                        hiddenUntil = std::max(hiddenUntil, at + secret.size());
        if (at >= hiddenUntil)
            result += text[at];
        else if (!wasHidden)
            result += *mask().text();
    }
    return result;
}

Value Secrets::masked(const Value& value, Json marks) const {
    if (marks.isTrue() && !value.isNull() && !value.unknown())
        return mask();
    if (byStart_.empty() && !marks.isObject() && !marks.isArray())
        return value;
    if (value.text() || value.number()) {
        std::string text = maskedText(value.asText());
        return text == value.asText() ? value : Value(std::move(text));
    }
    if (value.list()) {
        const std::vector<Json> inner = marks.items();
        Value::List items;
        for (const Value& item : *value.list())
            items.push_back(masked(item, items.size() < inner.size() ? inner[items.size()] : Json()));
        return Value(std::move(items));
    }
    if (value.map()) {
        Value::Map entries;
        for (const auto& [key, entry] : *value.map())
            entries.emplace_back(maskedText(key), masked(entry, marks[key]));
        return Value(std::move(entries));
    }
    return value;
}

} // namespace rehearse
