#include "engine/base/json_writer.h"

namespace rehearse {
namespace {

// The outer levels get a line an entry, which suits diff and grep.
constexpr std::size_t linedDepth = 2;
constexpr std::size_t spacesPerLevel = 2;

} // namespace

void JsonWriter::key(std::string_view name) {
    token(quote(name));
    text_ += ": ";
    isAfterKey_ = true;
}

void JsonWriter::value(const Value& content) {
    if (content.list()) {
        value(*content.list());
    } else if (content.map()) {
        object([&] {
            for (const auto& [name, entry] : *content.map())
                field(name, entry);
        });
    } else if (content.unknown()) {
        value(std::nullopt);
    } else {
        token(content.display());
    }
}

void JsonWriter::open(char bracket) {
    token({&bracket, 1});
    ++depth_;
    isFirstEntry_ = true;
}

void JsonWriter::close(char bracket) {
    const bool spansLines = givesEachEntryALine() && !isFirstEntry_;
    --depth_;
    if (spansLines)
        startLine();
    text_ += bracket;
    isFirstEntry_ = false;
}

void JsonWriter::token(std::string_view text) {
    if (!isAfterKey_ && depth_ > 0)
        startEntry();
    text_ += text;
    isFirstEntry_ = false;
    isAfterKey_ = false;
}

void JsonWriter::startEntry() {
    constexpr std::size_t partSize = 1 << 16;
    if (sink_ && text_.size() >= partSize) {
        sink_(text_);
        text_.clear();
    }
    if (!isFirstEntry_)
        text_ += ',';
    if (givesEachEntryALine())
        startLine();
    else if (!isFirstEntry_)
        text_ += ' ';
}

void JsonWriter::startLine() {
    text_ += '\n';
    text_.append(spacesPerLevel * depth_, ' ');
}

bool JsonWriter::givesEachEntryALine() const {
    return depth_ <= linedDepth;
}

} // namespace rehearse
