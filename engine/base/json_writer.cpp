#include "engine/base/json_writer.h"

namespace rehearse {
namespace {

// The outer levels get a line an entry, which suits diff and grep.
constexpr std::size_t linedDepth = 2;

} // namespace

void JsonWriter::key(std::string_view name) {
    token(quote(name));
    text_ += ": ";
    afterKey_ = true;
}

void JsonWriter::value(const Value& content) {
    if (content.list())
        value(*content.list());
    else if (content.map())
        object([&] {
            for (const auto& [name, entry] : *content.map())
                field(name, entry);
        });
    else
        token(content.unknown() ? "null" : content.display());
}

void JsonWriter::open(char bracket) {
    token({&bracket, 1});
    ++depth_;
    first_ = true;
}

void JsonWriter::close(char bracket) {
    if (depth_-- <= linedDepth && !first_)
        text_.append("\n").append(2 * depth_, ' ');
    text_ += bracket;
    first_ = false;
}

void JsonWriter::token(std::string_view text) {
    if (!afterKey_ && depth_ > 0) {
        text_ += first_ ? "" : ",";
        if (depth_ <= linedDepth)
            text_.append("\n").append(2 * depth_, ' ');
        else if (!first_)
            text_ += ' ';
    }
    text_ += text;
    first_ = afterKey_ = false;
}

} // namespace rehearse
