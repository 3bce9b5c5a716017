#include "engine/input/decode.h"

#include "engine/base/encoding.h"
#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/input/gzip.h"

#include <algorithm>

namespace rehearse {
namespace {

struct Utf16Order {
    const char* encoding;
    std::string_view mark;
    /// Which of the two bytes of an ASCII character is zero.
    std::size_t zeroByte;
};
constexpr std::size_t utf16UnitSize = 2;
constexpr Utf16Order utf16Orders[] = {
    {.encoding = "UTF-16BE", .mark = "\xFE\xFF", .zeroByte = 0},
    {.encoding = "UTF-16LE", .mark = "\xFF\xFE", .zeroByte = 1},
};

/// With a BOM, or without one where every other byte of the start is zero.
bool isUtf16(std::string_view bytes, const Utf16Order& order) {
    constexpr std::size_t tellingBytes = 6;
    if (bytes.starts_with(order.mark))
        return true;
    if (bytes.size() < tellingBytes)
        return false;
    for (std::size_t at = 0; at < tellingBytes; ++at) {
        const bool isZero = bytes[at] == '\0';
        const bool shouldBeZero = at % utf16UnitSize == order.zeroByte;
        if (isZero != shouldBeZero)
            return false;
    }
    return true;
}

std::string convertedIfUtf16(std::string bytes) {
    for (const Utf16Order& order : utf16Orders)
        if (isUtf16(bytes, order))
            return toUtf8(bytes, order.encoding, utf16UnitSize);
    return bytes;
}

std::string decodeText(std::string bytes, std::optional<std::size_t>* firstStray) {
    std::string text = convertedIfUtf16(std::move(bytes));
    if (text.starts_with(utf8Mark))
        text.erase(0, utf8Mark.size());
    if (isBinary(text))
        return text;
    // With CR alone as the line end, a comment at the top would swallow the whole file.
    if (!contains(text, "\n"))
        std::ranges::replace(text, '\r', '\n');
    if (isValidUtf8(text))
        return text;
    constexpr const char* ofWindows = "WINDOWS-1252";
    const std::string mended = toUtf8(text, "UTF-8");
    if (firstStray)
        *firstStray = toUtf8({text.begin(), std::ranges::mismatch(text, mended).in1}, ofWindows).size();
    return toUtf8(text, ofWindows);
}

constexpr std::string_view terminalCodeStart = "\x1B[";

/// Numbers follow the start of a code, and then one character that ends it.
std::size_t endOfTerminalCode(std::string_view text, std::size_t start) {
    const std::size_t last = text.find_first_not_of("0123456789;?", start + terminalCodeStart.size());
    if (last == std::string_view::npos)
        return text.size();
    const bool endsACode = text[last] >= '@' && text[last] <= '~';
    if (!endsACode) // A code that is cut off must not take what follows with it.
        return last;
    return last + 1;
}

} // namespace

bool isBinary(std::string_view decoded) {
    constexpr std::size_t tellingBytes = 8192;
    return decoded.substr(0, tellingBytes).find('\0') != std::string_view::npos;
}

std::optional<std::string> decode(std::string bytes, const std::string& path, Diagnostics& diagnostics,
                                  std::optional<std::size_t>* firstStray) {
    if (isGzip(bytes)) {
        std::optional<std::string> unpacked = gunzip(bytes, path, diagnostics);
        if (!unpacked)
            return std::nullopt;
        bytes = std::move(*unpacked);
    }
    return decodeText(std::move(bytes), firstStray);
}

std::string withoutTerminalCodes(std::string text) {
    // What is kept moves forward within the text, which may be large.
    std::size_t kept = std::min(text.find(terminalCodeStart), text.size());
    std::size_t at = kept;
    while (at < text.size()) {
        if (std::string_view(text).substr(at).starts_with(terminalCodeStart)) {
            at = endOfTerminalCode(text, at);
            continue;
        }
        text[kept] = text[at];
        ++kept;
        ++at;
    }
    text.resize(kept);
    return text;
}

} // namespace rehearse
