#pragma once

#include "engine/base/text.h"
#include "engine/base/value.h"

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rehearse {

/// Takes the next part of a text.
using TextSink = std::function<void(std::string_view part)>;

/// Writes JSON in the order given, so that the same input gives the same bytes.
/// A value is a scalar, a vector, an optional, a Value, or a function that writes one.
class JsonWriter {
public:
    /// A sink gets the text as it grows, and `finish` then gives only the rest.
    explicit JsonWriter(TextSink sink = {}) : sink_(std::move(sink)) {}

    template <std::invocable Members>
    void object(const Members& members) {
        nest('{', '}', members);
    }
    template <std::invocable Items>
    void array(const Items& items) {
        nest('[', ']', items);
    }

    template <class T>
    void field(std::string_view name, const T& content) {
        key(name);
        value(content);
    }
    template <std::invocable Members>
    void object(std::string_view name, const Members& members) {
        key(name);
        object(members);
    }
    /// An array with one object for each item.
    template <class Range, class Members>
    void objects(std::string_view name, const Range& items, const Members& members) {
        key(name);
        array([&] {
            for (const auto& item : items)
                object([&] { members(item); });
        });
    }
    void key(std::string_view name);

    void value(std::string_view text) { token(quote(text)); }
    void value(const char* text) { token(quote(text)); }
    void value(bool flag) { token(flag ? "true" : "false"); }
    void value(double number) { token(formatNumber(number)); }
    void value(std::nullopt_t) { token("null"); }
    /// Parts known only after apply are written as null.
    void value(const Value& content);
    template <std::integral Number>
    void value(Number number) {
        token(std::to_string(number));
    }
    template <class T>
    void value(const std::optional<T>& content) {
        if (content)
            value(*content);
        else
            value(std::nullopt);
    }
    template <class T>
    void value(const std::vector<T>& items) {
        array([&] {
            for (const T& item : items)
                value(item);
        });
    }

    std::string finish() { return std::move(text_) + '\n'; }

private:
    template <class Inside>
    void nest(char opener, char closer, const Inside& inside) {
        open(opener);
        inside();
        close(closer);
    }
    void open(char bracket);
    void close(char bracket);
    void token(std::string_view text);
    void startEntry();
    void startLine();
    bool givesEachEntryALine() const;

    TextSink sink_;
    std::string text_;
    std::size_t depth_ = 0;
    bool isFirstEntry_ = true;
    bool isAfterKey_ = false;
};

} // namespace rehearse
